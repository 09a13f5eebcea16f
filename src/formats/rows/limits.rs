//! The most that a file of rows may hold.

use crate::rules::Board;

/// The highest field number in a file. It is reached when 15x15 is numbered from 1.
pub(super) const MAX_FIELD: usize = Board::LARGEST.field_count();

pub(super) const MAX_LINE_BYTES: usize = 1024 * 1024;
pub(super) const MAX_TITLE_BYTES: usize = 4096;

/// The most lines of text above the first row. Comments and blank lines do not count.
pub(in crate::formats) const MAX_TITLES: usize = 100;
