//! The output folder: drafts, reading back, whose file is whose, backups, publishing, progress.

mod error;
mod files;
mod keeper;
mod moves;
mod note;
mod ownership;
#[cfg(feature = "chart")]
mod picture;
mod publish;
mod resume;
mod rows;
mod run;
mod shards;
mod spool;

pub use error::{FolderError, ResumeError, WriteError};
pub(crate) use error::{ResumeCause, WriteCause};
pub use files::Folder;
pub(crate) use note::{Kept, Note};
#[cfg(feature = "chart")]
pub(crate) use picture::ChartFile;
pub(crate) use publish::Publisher;
pub(crate) use resume::Earlier;
pub(crate) use shards::{ShardsError, merge};
