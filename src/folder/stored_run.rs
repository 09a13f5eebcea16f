//! Finds the run in a folder that can be gone on with. It only reads.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::{FolderError, ResumeCause};
use super::paths::{self, Paths};
use super::progress_file::Content;
use crate::experiment::{Outputs, Plan, Results, Stage};
use crate::formats::progress::{self, Checkpoint};
use crate::formats::summary::{self, OpenError, SummaryError};
use crate::sim::Shard;
use crate::storage;

/// An unfinished run, or a finished one.
pub(super) struct StoredRun {
    pub(super) checkpoint: Checkpoint,
    /// Its progress file, or its summary if it is finished.
    pub(super) path: PathBuf,
    /// What its progress file holds, if it is unfinished.
    pub(super) content: Option<Content>,
}

/// The unfinished run or shard in the folder, else the finished one.
pub(super) fn find(paths: &Paths, shard: Option<Shard>) -> Result<Option<StoredRun>, FolderError> {
    let progress = paths.progress(shard);
    if progress.exists() {
        let run = read_unfinished(&progress).map_err(|cause| cause.at(&progress))?;
        return Ok(Some(run));
    }
    let summary = paths.summary(shard);
    read_finished(&summary, shard).map_err(|cause| cause.at(&summary))
}

/// The shard that a user means who names none: the only unfinished one, unless a whole run is
/// unfinished too.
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

fn read_unfinished(path: &Path) -> Result<StoredRun, ResumeCause> {
    let text = storage::read_text(path, progress::MAX_BYTES).map_err(ResumeCause::File)?;
    let checkpoint = Checkpoint::parse(&text).map_err(ResumeCause::Progress)?;
    Ok(StoredRun {
        content: Some(Content::new(path, &checkpoint, text)),
        checkpoint,
        path: path.to_owned(),
    })
}

fn read_finished(path: &Path, shard: Option<Shard>) -> Result<Option<StoredRun>, ResumeCause> {
    let Some(results) = read_summary(path)? else {
        return Ok(None);
    };
    // A summary that `plot` made of rows lacks the settings to play on with.
    let is_of_a_run = results.setup.is_complete() && results.knows_draws;
    if !is_of_a_run || results.share.map(|share| share.shard) != shard {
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

/// The summary at `path`, or None if there is surely none. A file that might be a damaged summary
/// is an error, because a run that started afresh would pass for the one that was asked for.
fn read_summary(path: &Path) -> Result<Option<Results>, ResumeCause> {
    match summary::open(path) {
        Ok(results) => Ok(Some(results)),
        Err(OpenError::File(error)) if error.is_not_found() => Ok(None),
        Err(OpenError::File(error)) => Err(ResumeCause::File(error)),
        Err(OpenError::Content(_, SummaryError::Foreign(_))) => Ok(None),
        Err(OpenError::Content(_, SummaryError::Malformed(_))) => Err(ResumeCause::CutOff),
        Err(OpenError::Content(_, error)) => Err(ResumeCause::Summary(error)),
    }
}
