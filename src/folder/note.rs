//! What the user should know, though nothing went wrong.

use std::path::PathBuf;

use crate::sim::Shard;
use crate::storage::FileError;

#[derive(Debug)]
pub(crate) enum Note {
    LargeRows {
        bytes: u64,
    },
    Kept {
        why: Kept,
        path: PathBuf,
        backup: PathBuf,
    },
    /// A file of an earlier run that this one does not replace.
    Stale(PathBuf),
    /// The progress file of a run that this one does not resume.
    Unfinished(PathBuf),
    NothingToResume,
    Resuming {
        games: u64,
    },
    /// The run has ended early, and its progress is kept.
    Resumable {
        progress: PathBuf,
        shard: Option<Shard>,
        has_engine: bool,
    },
    NoProgress(FileError),
    /// The chart's font lacks these.
    MissingCharacters(String),
}

/// Why an earlier file is kept as a backup.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kept {
    Foreign,
    /// It is our summary of this many games, far more than the new one has.
    Larger(u64),
    /// It is the progress of another run.
    Unfinished,
    /// It is our summary of games that were slow to play.
    Costly,
}
