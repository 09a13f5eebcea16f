//! Checks that a column which was taken for row numbers really numbers the rows.

use super::values;

/// What the cells of that column have shown so far.
#[derive(Default)]
pub(super) struct RowNumbers {
    previous: Option<f64>,
    /// Whether some cell was not a number above the one before it.
    stopped_ascending: bool,
    /// Whether some number can be neither a field nor a result.
    outgrew_fields: bool,
}

impl RowNumbers {
    /// Takes in the column's cell of the next row.
    pub(super) fn note(&mut self, cell: &str) {
        let number = values::number(cell);
        let ascends = match (self.previous, number) {
            (Some(previous), Some(number)) => number > previous,
            (None, Some(_)) => true,
            (_, None) => false,
        };
        if !ascends {
            self.stopped_ascending = true;
        }
        if number.is_some_and(|number| number > 1.0) && values::field_number(cell).is_none() {
            self.outgrew_fields = true;
        }
        self.previous = number;
    }

    /// Whether the column numbers the rows.
    ///
    /// Small numbers that ascend could also be fields with one game each. So they count only if the
    /// `fields_look_right` in the column that was taken for the fields.
    pub(super) fn are_confirmed(&self, fields_look_right: bool) -> bool {
        self.outgrew_fields || (!self.stopped_ascending && fields_look_right)
    }
}
