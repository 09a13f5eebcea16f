//! Why the files of a run are not in place.

use std::path::{Path, PathBuf};

use crate::experiment::{Conflict, Results, RunError};
use crate::formats::progress::ProgressError;
use crate::formats::summary::SummaryError;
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

/// The run in a folder has other settings, or its progress is damaged. It was left as it is.
#[derive(Debug, thiserror::Error)]
#[error("cannot go on with {}: {cause}", printable_path(path))]
pub struct ResumeError {
    path: PathBuf,
    pub(crate) cause: ResumeCause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ResumeCause {
    #[error(transparent)]
    Conflict(Conflict),
    #[error(transparent)]
    Progress(ProgressError),
    #[error(transparent)]
    Summary(SummaryError),
    #[error(transparent)]
    File(FileError),
    #[error("the file with its rows so far, {}, is missing or damaged", printable_path(.0))]
    Spool(PathBuf),
    #[error("it holds several unfinished shards")]
    SeveralShards,
    #[error("the moves of its engine were not kept, and cannot be played again")]
    NoMoves,
}

impl ResumeCause {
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
    pub(super) fn after(self, results: &Results) -> Self {
        match self {
            Self::Write(error) => Self::Write(WriteError {
                results: Some(Box::new(results.clone())),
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
    #[error("{} reads back differently\n  Check the disk, or choose another.", printable_path(.0))]
    ReadBack(PathBuf),
    #[cfg(feature = "chart")]
    #[error(transparent)]
    Chart(crate::chart::ChartError),
}

impl From<WriteCause> for FolderError {
    fn from(cause: WriteCause) -> Self {
        Self::Write(WriteError {
            cause,
            results: None,
        })
    }
}

impl From<FileError> for FolderError {
    fn from(error: FileError) -> Self {
        WriteCause::File(error).into()
    }
}
