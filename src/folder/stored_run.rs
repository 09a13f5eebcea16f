//! Finds the run in a folder that can be gone on with. It only reads.

#[cfg(feature = "cli")]
use std::fs;
use std::path::{Path, PathBuf};

use super::error::{FolderError, ResumeCause};
use super::paths::Paths;
#[cfg(feature = "cli")]
use super::paths::{self};
use super::progress_file::ProgressText;
use crate::diagnostic::Diagnostic;
use crate::experiment::{Outputs, Plan, Results, Stage};
use crate::formats::document::{self, Document};
use crate::formats::progress::{self, Checkpoint};
use crate::formats::summary;
use crate::sim::Shard;
use crate::storage;

/// An unfinished run, or a finished one.
pub(super) struct StoredRun {
    pub(super) checkpoint: Checkpoint,
    /// Its progress file, or its summary if it is finished.
    pub(super) path: PathBuf,
    /// What its progress file holds, if it is unfinished.
    pub(super) content: Option<ProgressText>,
}

/// The unfinished run or shard in the folder, else the finished one.
pub(super) fn find(paths: &Paths, shard: Option<Shard>) -> Result<Option<StoredRun>, FolderError> {
    let progress = paths.progress(shard);
    if progress.exists() {
        let run = read_unfinished(&progress)
            .map_err(|cause| ResumeCause::Unreadable(cause).at(&progress))?;
        return Ok(Some(run));
    }
    let summary = paths.summary(shard);
    read_finished(&summary, shard).map_err(|cause| ResumeCause::Unreadable(cause).at(&summary))
}

/// The shard that a user means who names none: the only unfinished one, unless a whole run is
/// unfinished too.
#[cfg(feature = "cli")]
pub(super) fn implied_shard(paths: &Paths) -> Result<Option<Shard>, FolderError> {
    if paths.progress(None).exists() {
        return Ok(None);
    }
    let Ok(entries) = fs::read_dir(&paths.folder) else {
        return Ok(None);
    };
    let unfinished: Vec<Shard> = entries
        .flatten()
        .filter_map(|entry| paths::shard_of_progress(&entry.path()))
        .collect();
    match unfinished[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        _ => Err(ResumeCause::SeveralShards.at(&paths.folder)),
    }
}

fn read_unfinished(path: &Path) -> Result<StoredRun, Diagnostic> {
    let text = storage::read_text(path, progress::MAX_BYTES)?;
    let checkpoint = Checkpoint::parse(&text)?;
    Ok(StoredRun {
        content: Some(ProgressText::new(&checkpoint, text)),
        checkpoint,
        path: path.to_owned(),
    })
}

fn read_finished(path: &Path, shard: Option<Shard>) -> Result<Option<StoredRun>, Diagnostic> {
    let Some(results) = read_summary(path)? else {
        return Ok(None);
    };
    if results.share.map(|share| share.shard) != shard {
        return Ok(None);
    }
    let plan = Plan {
        continues: Some(summary::checksum(&results)),
        stage: Stage::finished(results),
        outputs: Outputs::default(),
    };
    Ok(Some(StoredRun {
        checkpoint: Checkpoint {
            plan,
            wins_spool: None,
            moves_spool: None,
        },
        path: path.to_owned(),
        content: None,
    }))
}

/// The run at `path`, or None if there is surely none. A file that might be a damaged summary is an
/// error, because a run that started afresh would pass for the one that was asked for.
fn read_summary(path: &Path) -> Result<Option<Results>, Diagnostic> {
    let json = match document::json_in(path) {
        Err(error) if error.is_not_found() => return Ok(None),
        read => read?,
    };
    match document::parse(&json)? {
        Document::Run(results) => Ok(Some(*results)),
        _ => Ok(None),
    }
}
