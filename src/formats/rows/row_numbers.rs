//! Checks that a column which was taken for row numbers really numbers the rows.

use crate::formats::table::values;
use crate::rules::Board;

/// A column that ends above this is more likely to number the games of each field than to hold the
/// fields of a large board.
const MAX_USUAL_FIELD: usize = 100;

/// What the cells of that column have shown so far.
#[derive(Default)]
pub(super) struct RowNumbers {
    previous: Option<f64>,
    /// Whether some cell was not a number above the one before it.
    stopped_ascending: bool,
    /// Whether some number can be neither a field nor a result.
    outgrew_fields: bool,
    /// The highest number that could be a field.
    highest_field: usize,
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
        match values::field_number(cell) {
            Some(field) => self.highest_field = self.highest_field.max(field),
            None => self.outgrew_fields |= number.is_some_and(|number| number > 1.0),
        }
        self.previous = number;
    }

    pub(super) fn has_any(&self) -> bool {
        self.previous.is_some()
    }

    /// Whether the column numbers the rows.
    ///
    /// Small numbers that ascend could also be fields with one game each. So they count only if the
    /// `fields_look_right` in the column that was taken for the fields.
    pub(super) fn are_confirmed(&self, fields_look_right: bool) -> bool {
        self.outgrew_fields
            || self.ends_where_no_large_board_does()
            || (!self.stopped_ascending && fields_look_right)
    }

    fn ends_where_no_large_board_does(&self) -> bool {
        // The fields may be numbered from 0 or from 1.
        let field_counts = [self.highest_field, self.highest_field + 1];
        let is_field_count = |count: usize| {
            (1..=Board::MAX_SIDE)
                .any(|rows| count.is_multiple_of(rows) && count / rows <= Board::MAX_SIDE)
        };
        self.highest_field > MAX_USUAL_FIELD && !field_counts.into_iter().any(is_field_count)
    }
}
