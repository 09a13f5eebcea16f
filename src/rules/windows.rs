//! Lists the windows of a board. A *window* is a stretch of neighbouring fields on a line that is
//! just long enough to win.
//!
//! Its *flanks* are the fields just before and after it. A player has won exactly if it has all
//! fields of some window and none of that window's flanks. Where longer runs win too, a window has
//! no flanks.

use super::board::Board;
use super::field::{Field, FieldSet};
use super::variant::Rules;

/// The most windows that a board can have, which 15x15 has with lines of 1.
pub(crate) const MAX_WINDOWS: usize = 4 * Board::LARGEST.field_count();

/// The number of a window, below [`MAX_WINDOWS`].
pub(crate) type Window = usize;

/// All windows of a board, and which of them each field touches.
pub(crate) struct Windows {
    /// The fields of each window.
    fields: Vec<FieldSet>,
    /// For each field, the windows that it is part of.
    through: Vec<Vec<Window>>,
    /// For each field, the windows whose run a mark on it would make too long.
    flanked_by: Vec<Vec<Window>>,
}

impl Windows {
    pub(crate) fn new(rules: Rules) -> Self {
        let field_count = rules.board().field_count();
        let mut windows = Self {
            fields: Vec::new(),
            through: vec![Vec::new(); field_count],
            flanked_by: vec![Vec::new(); field_count],
        };
        for line in rules.whole_lines() {
            let line: Vec<Field> = line.iter().collect();
            for start in 0..=line.len() - rules.win() {
                windows.add(rules, &line, start);
            }
        }
        windows
    }

    /// Adds the window that begins at `line[start]`.
    fn add(&mut self, rules: Rules, line: &[Field], start: usize) {
        let window = self.count();
        let (before, rest) = line.split_at(start);
        let (inside, after) = rest.split_at(rules.win());

        self.fields.push(inside.iter().copied().collect());
        for field in inside {
            self.through[field.index()].push(window);
        }

        // Where longer runs win too, a mark beside a window does it no harm.
        if rules.at_least() {
            return;
        }
        if let Some(field) = before.last() {
            self.flanked_by[field.index()].push(window);
        }
        if let Some(field) = after.first() {
            self.flanked_by[field.index()].push(window);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.fields.len()
    }

    #[inline]
    pub(crate) fn fields(&self, window: Window) -> FieldSet {
        self.fields[window]
    }

    /// The windows that `field` is part of.
    #[inline]
    pub(crate) fn through(&self, field: Field) -> &[Window] {
        &self.through[field.index()]
    }

    /// The windows whose run a mark on `field` would make too long to win.
    #[inline]
    pub(crate) fn flanked_by(&self, field: Field) -> &[Window] {
        &self.flanked_by[field.index()]
    }
}
