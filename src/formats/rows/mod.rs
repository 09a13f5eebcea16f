//! Reads a statistics.txt that any program may have written, in constant memory.
//!
//! A *row* is a line that stands for one game, with a start field and its result. A *title* is
//! any other line of text above rows, and a *header* is a title or a comment that names the
//! columns. A *footer* is text below the rows.
//!
//! A file is read in three steps:
//!
//! 1. `first_row` finds the first row and decides the `layout` there: the separator, and which
//!    columns hold the field and the result.
//! 2. `read` adds every row to the `counts` of its field. Rows as plain as `4 1` take the
//!    `fast_path`.
//! 3. What only the whole file can tell is decided at the end: which `board` it is, whether the
//!    columns were the right ones (`column_check`), whether each row was one game (`counted`), and
//!    whether a skipped line was a damaged row (`row_likeness`).

mod board;
pub(super) mod cells;
mod column_check;
mod column_names;
mod column_preview;
mod columns;
pub(super) mod content;
mod counted;
mod counts;
mod error;
mod fast_path;
mod first_row;
mod gap;
mod header;
mod layout;
pub(super) mod limits;
pub(super) mod lines;
mod no_rows;
mod options;
mod order;
mod preamble;
mod read;
mod remedies;
mod result_words;
mod row_likeness;
mod row_numbers;
pub(super) mod values;
mod warning;

pub(crate) use error::{Problem, ReadError, Refusal};
pub(crate) use options::{ColumnChoice, ReadOptions, ResultCode};
pub(crate) use order::RowOrder;
pub(crate) use read::{Rows, read_rows};
pub(crate) use warning::Warning;
