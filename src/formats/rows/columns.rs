//! Chooses which columns hold the field and the result, and reads a row from those.

use crate::formats::table::{
    ColumnPair, GamePart, Header, Problem, ReadOptions, ResultCodes, cell_at, filled, values,
};
use crate::rules::Outcome;

/// The game that one line stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Row {
    /// The field number as it is written, which may count from 0 or from 1.
    pub(super) field: usize,
    /// How the game ended for the player who took the field. Without a draw code, every game that
    /// is not won counts as lost.
    pub(super) outcome: Outcome,
    /// The result as it is written, unless it is text.
    pub(super) result_value: Option<f64>,
}

/// What the columns of a file hold. They are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    /// The most cells that a row may have.
    pub(super) count: usize,
    pub(super) field: usize,
    pub(super) result: usize,
    /// A column that was taken for row numbers. The other two are chosen rightly only if the whole
    /// file bears that out.
    pub(super) row_number: Option<usize>,
}

impl Columns {
    /// A field followed by a result, and nothing else.
    pub(super) const PLAIN: Self = Self {
        count: 2,
        field: 0,
        result: 1,
        row_number: None,
    };

    /// Chooses the columns for a row with these filled `cells`: as the user asks, or else by their
    /// names, or else by their position. There is no choice where that leaves a doubt. The names of a
    /// header that `is_shifted` are right only if the first column numbers the rows.
    pub(super) fn choose(
        cells: &[&str],
        header: &Header,
        is_shifted: bool,
        options: &ReadOptions,
    ) -> Option<Self> {
        let first_filled = cells.iter().position(|cell| !cell.is_empty())?;
        let row_number = (is_shifted && first_filled == 0).then_some(0);
        if let Some(choice) = &options.columns {
            let pair = header.find_chosen(choice)?;
            let row_number = row_number.filter(|_| header.has_names_of(choice));
            return Some(Self::new(header, pair, row_number));
        }

        let is_o_to_move = options.from.len() % 2 == 1;
        if is_o_to_move && header.names_result_of_x() {
            return None;
        }
        if let Some(pair) = header.find_by_meaning() {
            return Some(Self::new(header, pair, row_number));
        }

        let last_two = ColumnPair {
            field: cells.len().checked_sub(2)?,
            result: cells.len() - 1,
        };
        if !header.allows(last_two) {
            return None;
        }
        match cells[first_filled..] {
            [_, _] => Some(Self::new(header, last_two, None)),
            [first, _, _] if values::number(first).is_some() => {
                Some(Self::new(header, last_two, Some(first_filled)))
            }
            _ => None,
        }
    }

    fn new(header: &Header, pair: ColumnPair, row_number: Option<usize>) -> Self {
        Self {
            count: header.names.len(),
            field: pair.field,
            result: pair.result,
            row_number,
        }
    }

    /// Reads the cells of a record as a row.
    pub(super) fn read(self, cells: &[&str], codes: &ResultCodes) -> Result<Row, Problem> {
        let cells = filled(cells);
        if cells.len() > self.count {
            return Err(Problem::ExtraValues {
                found: cells.len(),
                expected: self.count,
            });
        }

        let field_cell = cell_at(cells, self.field);
        if field_cell.is_empty() {
            return Err(Problem::Missing(GamePart::Field));
        }
        let Some(field) = values::field_number(field_cell) else {
            if values::is_pair(field_cell) && values::number(field_cell).is_none() {
                return Err(Problem::Pairs);
            }
            return Err(Problem::NotAField(field_cell.to_owned()));
        };

        let result_cell = cell_at(cells, self.result);
        if result_cell.is_empty() {
            return Err(Problem::Missing(GamePart::Result));
        }
        if values::is_undecodable(result_cell) {
            return Err(Problem::Undecodable);
        }
        let result_value = values::number_or_truth(result_cell);
        let outcome = match codes.outcome_of(result_cell, result_value) {
            Some(outcome) => outcome,
            None => {
                check_loss(result_cell, result_value, codes)?;
                Outcome::Loss
            }
        };

        Ok(Row {
            field,
            outcome,
            result_value,
        })
    }
}

/// Checks that a cell which holds neither the win code nor the draw code may be counted as a loss.
/// `value` is the number in the `cell`, if it has one.
fn check_loss(cell: &str, value: Option<f64>, codes: &ResultCodes) -> Result<(), Problem> {
    match value {
        // 0 is a loss. Once the user has named the win code, so is every other number.
        Some(value) if value == 0.0 || codes.win.is_some() => Ok(()),
        Some(value) => Err(Problem::OtherResult(value)),
        // The cell marks a missing value, such as `NaN`, or the line was split wrongly.
        None if !values::is_text(cell) => Err(Problem::NotAResult(cell.to_owned())),
        // If the win code is text, any other text is a loss.
        None if codes.are_text() => Ok(()),
        None => Err(Problem::TextResult(cell.to_owned())),
    }
}
