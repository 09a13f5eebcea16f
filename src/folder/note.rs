//! What the user should know, though nothing went wrong.

use std::path::PathBuf;

use super::backup::BackupReason;
use crate::sim::Shard;
use crate::storage::FileError;

#[derive(Debug)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the program words notes")
)]
pub(crate) enum Note {
    /// The rows will take so much room that the user may not want them.
    LargeRows { bytes: u64 },
    /// An earlier file was moved out of the way.
    BackedUp {
        reason: BackupReason,
        path: PathBuf,
        backup: PathBuf,
    },
    /// This file of an earlier run stands beside the new summary, and does not belong to it.
    Stale(PathBuf),
    /// This progress file is of another run, which the new one does not resume.
    Unfinished(PathBuf),
    /// The folder holds no run, so a new one starts.
    NothingToResume,
    /// The run goes on, and need not play this many games again.
    Resuming { games: u64 },
    /// This file does not hold the rows of the finished run, which therefore goes on without rows.
    OtherRows(PathBuf),
    /// The run has ended early, and its progress is kept.
    Resumable {
        progress: PathBuf,
        shard: Option<Shard>,
        has_engine: bool,
    },
    /// The run cannot keep its progress, and goes on all the same.
    NoProgress(FileError),
    /// The chart's font lacks these characters.
    MissingCharacters(String),
    /// The chart had room for only a part of each of these texts.
    CutTexts(Vec<String>),
}
