//! Reading anybody's statistics.txt.

mod cells;
mod census;
mod clean;
mod error;
mod head;
mod header;
mod index;
mod layout;
mod limits;
mod names;
mod options;
mod order;
mod read;
mod source;
mod titles;

pub(crate) use cells::ResultCode;
pub(crate) use census::Warning;
pub(crate) use error::{Problem, ReadError, Refusal};
pub(crate) use options::{ColumnChoice, ReadOptions};
pub(crate) use order::RowOrder;
pub(crate) use read::read_rows;
