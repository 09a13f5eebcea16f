//! Finds the run in a folder that can be gone on with.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::error::{FolderError, ResumeCause};
use super::files::Folder;
use super::keeper::spool_path;
use super::ownership::ROWS;
use super::rows;
use super::spool::Spool;
use crate::cancellation::Cancellation;
use crate::experiment::{RunError, Stage};
use crate::formats::progress::{self, Checkpoint};
use crate::formats::summary::{self, OpenError, SummaryError};
use crate::sim::Shard;
use crate::storage::{self, FileError};

/// An unfinished run, or a finished one.
pub(crate) struct Earlier {
    pub(crate) checkpoint: Checkpoint,
    pub(super) path: PathBuf,
    /// The text of its progress file.
    pub(super) text: Option<String>,
}

impl Folder {
    /// The unfinished run or shard, else the finished one. Without a `shard`, an unfinished shard
    /// is taken if `any_shard` allows it and it is the only one.
    pub(crate) fn earlier(
        &self,
        shard: Option<Shard>,
        any_shard: bool,
    ) -> Result<Option<Earlier>, FolderError> {
        let mut path = self.progress(shard);
        if shard.is_none() && any_shard && !path.exists() {
            match self.unfinished_shards()[..] {
                [] => {}
                [only] => path = self.progress(Some(only)),
                _ => return Err(ResumeCause::SeveralShards.at(&self.path)),
            }
        }
        if path.exists() {
            let text = storage::read_text(&path, progress::MAX_BYTES)
                .map_err(|error| ResumeCause::File(error).at(&path))?;
            let checkpoint =
                Checkpoint::parse(&text).map_err(|error| ResumeCause::Progress(error).at(&path))?;
            return Ok(Some(Earlier {
                checkpoint,
                path,
                text: Some(text),
            }));
        }
        let path = self.summary(shard);
        match summary::open(&path) {
            Ok(results)
                if results.setup.is_complete()
                    && results.knows_draws
                    && results.share.map(|share| share.shard) == shard =>
            {
                let checkpoint = Checkpoint {
                    stage: Stage::finished(results),
                    spool: None,
                    records: None,
                    moves: None,
                    chart: true,
                    chart_options: None,
                };
                Ok(Some(Earlier {
                    checkpoint,
                    path,
                    text: None,
                }))
            }
            Err(OpenError::Content(
                _,
                error @ (SummaryError::Version(_) | SummaryError::Inconsistent(_)),
            )) => Err(ResumeCause::Summary(error).at(&path)),
            _ => Ok(None),
        }
    }

    fn unfinished_shards(&self) -> Vec<Shard> {
        let names = fs::read_dir(&self.path)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name());
        names
            .filter_map(|name| {
                Shard::of_file_name(&format!(
                    "{}.json",
                    name.to_str()?.strip_suffix(".progress")?
                ))
            })
            .collect()
    }

    /// The results of the earlier run's games; None if it has no rows. Those of a finished run
    /// are read into a new spool at `fresh`.
    pub(super) fn spool_of(
        &self,
        earlier: &Earlier,
        fresh: &Path,
        cancellation: &Cancellation<'_>,
    ) -> Result<Option<Spool>, FolderError> {
        let Stage {
            results,
            is_finished,
            ..
        } = &earlier.checkpoint.stage;
        if let Some(number) = earlier.checkpoint.spool {
            let path = spool_path(&earlier.path, number);
            let spool = Spool::open(&path, results.setup.board)
                .ok()
                .filter(|spool| rows::are_spooled(spool, results));
            return spool
                .map(Some)
                .ok_or_else(|| ResumeCause::Spool(path).at(&earlier.path));
        }
        let (true, Ok(file)) = (is_finished, File::open(self.file(ROWS))) else {
            return Ok(None);
        };
        let (spool, mut written) = (Spool::begin(fresh, results.setup.board)?, Ok(()));
        let are_ours = rows::are_ours(&file, results, |field, first, wins| {
            written = spool.write(field, first, wins);
            written.is_ok() && !cancellation.is_requested()
        });
        written.map_err(|cause| FileError::writing(fresh, cause))?;
        if cancellation.is_requested() {
            Err(RunError::Stopped.into())
        } else {
            Ok(are_ours.then_some(spool))
        }
    }
}
