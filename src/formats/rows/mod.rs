//! Reads a table whose records are *rows*: one game each, with its start field and its result.
//!
//! 1. The head of the table decides the `layout`, or else gets an explanation (`no_rows`).
//! 2. `read` adds every row to the `counts` of its field. Rows as plain as `4 1` take the
//!    `fast_path`.
//! 3. The whole file is judged at the end: which `board` it is, whether the columns were the right
//!    ones (`column_check`), whether each row was one game (`counted`), and whether a skipped line was
//!    a damaged row (`suspects`).

mod board;
mod column_check;
mod columns;
mod counted;
mod counts;
mod fast_path;
mod layout;
mod no_rows;
mod order;
mod read;
mod result_words;
mod row_numbers;
mod suspects;

pub(crate) use order::RowOrder;
pub(super) use read::{Rows, read_rows};
