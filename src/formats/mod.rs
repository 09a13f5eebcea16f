//! Rows, summaries, shards, progress and odds, to and from bytes.

#[cfg(feature = "cli")]
pub(crate) mod comparison;
mod encode;
#[cfg(feature = "cli")]
pub(crate) mod input;
#[cfg(feature = "cli")]
pub(crate) mod move_log;
#[cfg(feature = "cli")]
pub(crate) mod odds;
#[cfg(feature = "cli")]
pub(crate) mod odds_reader;
pub(crate) mod own_rows;
pub(crate) mod progress;
#[cfg(feature = "cli")]
pub(crate) mod proofs;
pub(crate) mod question;
#[cfg(feature = "cli")]
pub(crate) mod rows;
pub(crate) mod summary;

#[cfg(feature = "cli")]
pub(crate) use encode::{FORMAT_VERSION, inert, to_csv, to_json};
