//! Checks the choice of columns, which was made from the head, against the values of all rows.

use super::layout::Layout;
use super::row_numbers::RowNumbers;
use crate::formats::table::Problem;
use crate::formats::table::values::MAX_DISTINCT_RESULTS;

/// What the columns have held so far.
#[derive(Default)]
pub(super) struct ColumnCheck {
    row_numbers: RowNumbers,
    /// The different numbers in the column of results. The list ends once there are too many.
    distinct_results: Vec<f64>,
}

impl ColumnCheck {
    /// Takes in the next line. `result_value` is its result, if that is a number.
    pub(super) fn note(&mut self, row_number: Option<&str>, result_value: Option<f64>) {
        if let Some(cell) = row_number {
            self.row_numbers.note(cell);
        }
        if let Some(value) = result_value
            && !self.has_many_results()
            && !self.distinct_results.contains(&value)
        {
            self.distinct_results.push(value);
        }
    }

    /// How many different numbers the column of results is known to hold.
    pub(super) fn result_count(&self) -> usize {
        self.distinct_results.len()
    }

    /// Whether the column of results holds more different values than games have results.
    pub(super) fn has_many_results(&self) -> bool {
        self.distinct_results.len() > MAX_DISTINCT_RESULTS
    }

    /// Finds the cause behind a bad field or result. That is the `problem` of its own line, unless
    /// the other lines show that the whole column is the wrong one.
    pub(super) fn cause_of(
        &self,
        problem: Problem,
        layout: &Layout,
        highest_field: usize,
    ) -> Problem {
        let fields_look_like_results = highest_field <= 1;
        let fields_look_right = !fields_look_like_results;
        let columns_look_right = fields_look_right
            && !self.has_many_results()
            && self.confirms_row_numbers(layout, fields_look_right);

        if layout.is_guessed && !columns_look_right {
            Problem::WhichColumns(layout.preview.clone())
        } else if self.has_many_results() && fields_look_like_results {
            Problem::Swapped
        } else if self.has_many_results() && matches!(problem, Problem::OtherResult(_)) {
            Problem::ManyResults
        } else {
            problem
        }
    }

    /// Finds what is wrong with the columns of a file in which every row could be read.
    pub(super) fn problem_of_whole_file(
        &self,
        layout: &Layout,
        highest_field: usize,
        fills_board: bool,
    ) -> Option<Problem> {
        // A file that was read without an error may have the three results 0, 1 and 2.
        let fields_look_like_results = highest_field <= 2;
        let columns_look_right =
            (fills_board || !fields_look_like_results) && !self.has_many_results();
        let has_row_numbers = self.confirms_row_numbers(layout, fills_board);

        if (layout.is_guessed && !columns_look_right) || !has_row_numbers {
            Some(Problem::WhichColumns(layout.preview.clone()))
        } else if self.has_many_results() && fields_look_like_results {
            Some(Problem::Swapped)
        } else {
            None
        }
    }

    /// Whether the file has row numbers where the layout expects them, if it expects any.
    fn confirms_row_numbers(&self, layout: &Layout, fields_look_right: bool) -> bool {
        layout.columns.row_number.is_none() || self.row_numbers.are_confirmed(fields_look_right)
    }
}
