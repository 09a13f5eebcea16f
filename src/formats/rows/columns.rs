//! Chooses which columns hold the field and the result, and reads a row from those.

use super::cells::{self, cell_at};
use super::column_names::Meaning;
use super::error::{Problem, RowPart};
use super::header::{ColumnPair, Header};
use super::options::ReadOptions;
use super::values;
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

    /// Chooses the columns for a row with these `cells`: as the user asks, or else by their names,
    /// or else by their position. There is no choice where that leaves a doubt.
    pub(super) fn choose(cells: &[&str], header: &Header, options: &ReadOptions) -> Option<Self> {
        if cells.len() < 2 || names_the_wrong_player(header, options) {
            return None;
        }
        if let Some(choice) = &options.columns {
            let pair = header.find_chosen(choice)?;
            return Some(Self::new(header, pair, None));
        }

        let first_filled = cells::empty_cells_at_start(cells);
        if let Some(pair) = header.find_by_meaning() {
            let has_row_numbers = header.lacked_first_name && first_filled == 0;
            return Some(Self::new(header, pair, has_row_numbers.then_some(0)));
        }

        let last_two = ColumnPair {
            field: cells.len() - 2,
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

    /// Reads the cells of a line as a row.
    pub(super) fn read(self, cells: &[&str], options: &ReadOptions) -> Result<Row, Problem> {
        if cells.len() > self.count {
            return Err(Problem::ExtraValues {
                found: cells.len(),
                expected: self.count,
            });
        }

        let field_cell = cell_at(cells, self.field);
        if field_cell.is_empty() {
            return Err(Problem::Missing(RowPart::Field));
        }
        let Some(field) = values::field_number(field_cell) else {
            return Err(Problem::NotAField(field_cell.to_owned()));
        };

        let result_cell = cell_at(cells, self.result);
        if result_cell.is_empty() {
            return Err(Problem::Missing(RowPart::Result));
        }
        let result_value = values::number_or_truth(result_cell);
        let outcome = if options.is_draw(result_cell, result_value) {
            Outcome::Draw
        } else if options.is_win(result_cell, result_value) {
            Outcome::Win
        } else {
            check_loss(result_cell, result_value, options)?;
            Outcome::Loss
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
fn check_loss(cell: &str, value: Option<f64>, options: &ReadOptions) -> Result<(), Problem> {
    match value {
        // 0 is a loss. Once the user has named the win code, so is every other number.
        Some(value) if value == 0.0 || options.win_code.is_some() => Ok(()),
        Some(value) => Err(Problem::OtherResult(value)),
        // The cell marks a missing value, such as `NaN`, or the line was split wrongly.
        None if !values::is_text(cell) => Err(Problem::NotAResult(cell.to_owned())),
        // If the win code is text, any other text is a loss.
        None if options.results_are_text() => Ok(()),
        None => Err(Problem::TextResult(cell.to_owned())),
    }
}

/// Whether the header speaks of X's result where O's is wanted, and the user has chosen no column.
fn names_the_wrong_player(header: &Header, options: &ReadOptions) -> bool {
    let is_o_to_move = options.from.len() % 2 == 1;
    let is_result_of_x = |name: &String| Meaning::of(name) == Meaning::ResultOfX;
    is_o_to_move && options.columns.is_none() && header.names.iter().any(is_result_of_x)
}
