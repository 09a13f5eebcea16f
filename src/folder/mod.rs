//! The output folder: drafts, reading back, whose file is whose, backups, publishing.

mod error;
mod ownership;
#[cfg(feature = "chart")]
mod picture;
mod publish;
mod run;
mod shards;

pub(crate) use error::WriteCause;
pub use error::{FolderError, WriteError};
pub(crate) use ownership::Kept;
#[cfg(feature = "chart")]
pub(crate) use picture::ChartFile;
pub(crate) use publish::{Note, Publisher};
pub use run::Folder;
pub(crate) use shards::{ShardsError, merge};
