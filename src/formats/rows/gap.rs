//! Text below the first row: a title above further rows, or a footer.

use super::error::Problem;
use super::limits::MAX_TITLES;
use super::lines::Line;

/// Lines of text that follow a row.
pub(super) struct Gap {
    pub(super) first: Line<'static>,
    /// Why the first line is no row.
    pub(super) problem: Problem,
    length: usize,
    /// Whether each line [is a numbered title](is_numbered_title).
    pub(super) has_only_numbered_titles: bool,
}

impl Gap {
    /// Begins an empty gap at the line `first`.
    pub(super) fn new(first: Line<'static>, problem: Problem) -> Self {
        Self {
            first,
            problem,
            length: 0,
            has_only_numbered_titles: true,
        }
    }

    pub(super) fn add_line(&mut self, text: &str, titles: &[Line<'_>]) {
        self.length += 1;
        self.has_only_numbered_titles &= is_numbered_title(text, titles);
    }

    /// Whether it is longer than the text above the rows may be.
    pub(super) fn is_too_long(&self) -> bool {
        self.length > MAX_TITLES
    }
}

/// Whether a line is one of the `titles` but for its digits, as `Run 2` is like `Run 1`.
pub(super) fn is_numbered_title(text: &str, titles: &[Line<'_>]) -> bool {
    let is_no_digit = |byte: &u8| !byte.is_ascii_digit();
    titles.iter().any(|title| {
        let title = title.text.bytes().filter(is_no_digit);
        title.eq(text.bytes().filter(is_no_digit))
    })
}
