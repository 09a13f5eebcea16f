//! Whether a column that was taken to number the rows does so.

use super::cells;
use super::layout::field_number;

/// What the cells so far say.
#[derive(Default)]
pub(super) struct RowNumbers {
    last: Option<f64>,
    /// Some number was not above the one before it.
    stepped_back: bool,
    /// Some cell can be neither a field nor a result.
    outgrew_fields: bool,
}

impl RowNumbers {
    pub(super) fn note(&mut self, cell: &str) {
        let number = cells::number(cell);
        self.stepped_back |= number <= self.last;
        self.outgrew_fields |= number > Some(1.0) && field_number(cell).is_none();
        self.last = number;
    }

    /// Small numbers that ascend could be fields with a game each, unless the `fields_look_right`
    /// in the column that was taken for them.
    pub(super) fn are_certain(&self, fields_look_right: bool) -> bool {
        self.outgrew_fields || (!self.stepped_back && fields_look_right)
    }
}
