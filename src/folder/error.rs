//! Why the files of a run are not in place.

use std::path::PathBuf;

use crate::bots::BotError;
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
            Self::Write(error) => {
                Self::Write(WriteError { results: Some(Box::new(results.clone())), ..error })
            }
            Self::Run(_) => self,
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
        Self::Write(WriteError { cause, results: None })
    }
}

impl From<FileError> for FolderError {
    fn from(error: FileError) -> Self {
        WriteCause::File(error).into()
    }
}

impl From<BotError> for FolderError {
    fn from(error: BotError) -> Self {
        Self::Run(error.into())
    }
}
