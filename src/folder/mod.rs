//! The output folder of a run.
//!
//! `run` is the place to start reading. It settles what to play (`stored_run`, `settings`,
//! `recovery`), keeps the games on the disk while it plays (`journal`), and then writes the files
//! (`run_files`, `publish`, `backup`).

mod backup;
#[cfg(feature = "chart")]
mod chart_file;
mod error;
mod journal;
mod moves;
mod named_files;
mod note;
mod options;
mod paths;
mod progress_file;
mod publish;
mod recovery;
#[cfg(test)]
mod resume_tests;
mod rows;
mod run;
mod run_files;
mod same_bots;
mod settings;
mod shards;
mod spool;
mod stored_run;

pub(crate) use crate::chart_options::ChartFile;
pub(crate) use backup::BackupReason;
#[cfg(feature = "chart")]
pub(crate) use chart_file::write_chart;
pub use error::{FolderError, ResumeError, WriteError};
pub(crate) use error::{ResumeCause, WriteCause};
pub(crate) use note::Note;
pub use options::Folder;
pub(crate) use paths::summaries_beside;
pub(crate) use publish::{Publisher, keep_as_backup};
pub(crate) use run::FinishedRun;
pub(crate) use settings::Conflict;
pub(crate) use shards::{ShardsError, merge, shards_in};
