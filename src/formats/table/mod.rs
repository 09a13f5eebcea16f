//! Reads a table that any program may have written, in constant memory. Rows and logs are both
//! readings of it.
//!
//! 1. A [`TextSource`] is a file that has turned out to be text. Its first lines are its [`Head`].
//! 2. Each [`Dialect`] that the head may have gives a [`SplitHead`], which is a *sample* of records.
//!    A reader chooses the dialect, the [`Header`] and the columns by which most of them are games.
//! 3. The [`TableReader`] gives all records of the file in that dialect. Those that are no games are
//!    [`Asides`]: a *title* stands above games, and a *footer* below them.

mod asides;
mod dialect;
mod head;
mod header;
mod names;
mod options;
mod preview;
mod problem;
mod records;
mod refusal;
mod source;
pub(super) mod values;
mod warning;

pub(super) use asides::{Asides, Gap};
pub(super) use dialect::Dialect;
pub(super) use head::{Head, SplitHead};
pub(super) use header::{ColumnPair, Header};
pub(super) use names::{Meaning, MovesName};
pub(crate) use options::{ColumnChoice, ReadOptions, ResultCode, ResultCodes};
pub(super) use preview::{ColumnPreview, column_label};
pub(crate) use problem::Problem;
pub(super) use problem::{GamePart, MAX_TITLE_BYTES, MAX_TITLES};
pub(super) use records::{TableReader, TableRecord};
pub(crate) use refusal::ReadError;
pub(super) use source::{HARNESS_SIGNATURE, TextSource};
pub(super) use values::{cell_at, filled};
pub(crate) use warning::Warning;
