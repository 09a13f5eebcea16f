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
#[cfg(feature = "cli")]
mod shards;
mod spool;
mod stored_run;

#[cfg(feature = "cli")]
pub(crate) use backup::BackupReason;
#[cfg(feature = "cli")]
pub(crate) use chart_file::write_chart;
pub use error::{FolderError, ResumeError, WriteError};
#[cfg(feature = "cli")]
pub(crate) use error::{ResumeCause, WriteCause};
#[cfg(feature = "cli")]
pub(crate) use note::Note;
pub use options::Folder;
#[cfg(feature = "cli")]
pub(crate) use paths::summaries_beside;
#[cfg(feature = "cli")]
pub(crate) use publish::{Publisher, keep_as_backup};
#[cfg(feature = "cli")]
pub(crate) use run::FinishedRun;
#[cfg(feature = "cli")]
pub(crate) use settings::Conflict;
#[cfg(feature = "cli")]
pub(crate) use shards::{merge, shards_in};
