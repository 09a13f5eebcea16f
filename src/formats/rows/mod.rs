//! Reading anybody's statistics.txt.

mod cells;
mod census;
mod clean;
mod error;
mod head;
mod layout;
mod limits;
mod read;
mod source;
mod titles;

pub(crate) use cells::WinCode;
pub(crate) use census::Warning;
pub(crate) use error::{Problem, ReadError, Refusal};
pub(crate) use read::{ReadOptions, read_rows};
