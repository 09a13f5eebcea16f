//! The most that a file of rows may hold.

use crate::rules::Board;

/// Reached when 10x10 is numbered from 1.
pub(super) const HIGHEST_FIELD: usize = Board::LARGEST.field_count();

pub(super) const LONGEST_LINE: usize = 1024 * 1024;
pub(super) const LONGEST_TITLE: usize = 4096;
pub(super) const MAX_TITLES: usize = 100;
