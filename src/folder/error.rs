//! Why the files of a run are not in place.

use std::path::{Path, PathBuf};

use super::settings::Conflict;
use crate::cancellation::Cancelled;
use crate::chart_options::ChartError;
use crate::diagnostic::Diagnostic;
use crate::experiment::{Results, RunError};
use crate::storage::FileError;
use crate::text::{printable_path, size};

/// Why [`Folder::run`](crate::Folder::run) did not finish. Earlier files stay whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    /// The games were not played, or the run was stopped.
    #[error(transparent)]
    Run(#[from] RunError),
    /// A file could not be written.
    #[error(transparent)]
    Write(WriteError),
    /// The run in the folder cannot be resumed.
    #[error(transparent)]
    Resume(ResumeError),
}

/// The run in a folder has other settings, is damaged, or is being played by another process. It
/// was left as it is.
#[derive(Debug, thiserror::Error)]
#[error("cannot go on with {}: {cause}", printable_path(path))]
pub struct ResumeError {
    path: PathBuf,
    pub(crate) cause: ResumeCause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ResumeCause {
    #[error(transparent)]
    Conflict(Box<Conflict>),
    #[error(transparent)]
    Unreadable(Diagnostic),
    #[error("the file with its rows so far, {}, is missing or damaged", printable_path(.0))]
    Spool(PathBuf),
    #[error("another run is going on with it right now")]
    InUse,
    #[error("the bots do not play its games again, so one of them has changed")]
    OtherGames,
    #[cfg(feature = "cli")]
    #[error("it holds several unfinished shards")]
    SeveralShards,
    #[error(
        "an engine cannot play its games again, and their moves are kept only while a run is unfinished"
    )]
    NoMoves,
}

impl ResumeCause {
    /// The error for the run whose file is at `path`.
    pub(super) fn at(self, path: &Path) -> FolderError {
        FolderError::Resume(ResumeError {
            path: path.to_owned(),
            cause: self,
        })
    }
}

/// A file could not be written. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct WriteError {
    pub(crate) cause: WriteCause,
    results: Option<Box<Results>>,
}

impl WriteError {
    /// The results, if all games were played before the write failed.
    pub fn results(&self) -> Option<&Results> {
        self.results.as_deref()
    }
}

impl FolderError {
    /// The same error, with the `results` attached if it is a failed write.
    pub(super) fn with_results(self, results: Results) -> Self {
        match self {
            Self::Write(error) => Self::Write(WriteError {
                results: Some(Box::new(results)),
                ..error
            }),
            Self::Run(_) | Self::Resume(_) => self,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteCause {
    #[error(transparent)]
    File(FileError),
    #[error("the rows need {}: {error}", size(*bytes))]
    NoRoom { bytes: u64, error: FileError },
    #[error("{} reads back differently", printable_path(.0))]
    ReadBack(PathBuf),
    #[error("cannot write {}: the moves of some of the engine's games are lost", printable_path(.0))]
    LostMoves(PathBuf),
    #[error("another run has gone on with {}, so this one writes no files", printable_path(.0))]
    ContinuedElsewhere(PathBuf),
    #[error(transparent)]
    Chart(ChartError),
}

impl From<WriteCause> for FolderError {
    fn from(cause: WriteCause) -> Self {
        Self::Write(WriteError {
            cause,
            results: None,
        })
    }
}

impl From<Cancelled> for FolderError {
    fn from(_: Cancelled) -> Self {
        Self::Run(RunError::Stopped)
    }
}

impl From<FileError> for FolderError {
    fn from(error: FileError) -> Self {
        WriteCause::File(error).into()
    }
}
