//! statistics.txt: writing ours, and reading anybody's.

mod cells;
mod census;
mod clean;
mod error;
mod head;
mod layout;
mod read;
mod source;
#[cfg(test)]
mod tests;
mod titles;
mod write;

pub(crate) use cells::WinCode;
pub(crate) use census::Rows;
pub(crate) use error::ReadError;
pub(crate) use read::{ReadOptions, read_rows};
pub(crate) use source::Source;
pub(crate) use write::{RowWriter, are_own_rows, row_bytes, to_csv};
