//! Our documents, rows, logs and progress files, to and from bytes.

#[cfg(feature = "cli")]
pub(crate) mod comparison;
mod damage;
pub(crate) mod document;
mod encode;
#[cfg(feature = "cli")]
pub(crate) mod input;
#[cfg(feature = "cli")]
pub(crate) mod move_log;
#[cfg(feature = "cli")]
mod odds;
pub(crate) mod own_rows;
pub(crate) mod progress;
#[cfg(feature = "cli")]
mod proofs;
pub(crate) mod question;
#[cfg(feature = "cli")]
pub(crate) mod rows;
#[cfg(all(test, feature = "cli"))]
mod spelling_tests;
pub(crate) mod summary;
#[cfg(feature = "cli")]
pub(crate) mod table;
#[cfg(all(test, feature = "cli"))]
mod table_tests;
#[cfg(all(test, feature = "cli"))]
mod test_tables;
#[cfg(feature = "cli")]
pub(crate) mod written;
#[cfg(all(test, feature = "cli"))]
mod written_table_tests;

#[cfg(feature = "cli")]
pub(crate) use encode::{REPORT_VERSION, inert, to_csv, to_json};
