//! Tells harmless text, such as a title or a footer, from a damaged row.
//!
//! Skipping a damaged row would silently lose a game. Where the line alone leaves a doubt, the
//! counts decide: a lost row leaves its field with fewer games than the others.

use super::board::BoardTallies;
use super::columns::Columns;
use crate::formats::table::{ReadError, ResultCodes, TableRecord, cell_at, filled, values};
use crate::rules::Board;

/// This many letters in a row make a word. Fewer may be a mistyped number.
const MIN_WORD_LETTERS: usize = 3;

/// How much a record that cannot be read as a row looks like one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowLikeness {
    /// It is plainly text, such as `field result` or `Total: 900 games`.
    Text,
    /// It has no word and no value, like the mistyped row `O l` or the header `x y`.
    Faint,
    /// It has a result or a missing field, like the damaged row `abc 1` or the title `Run 1`.
    Strong,
    /// It has this field of a large board, like the damaged row `12 abc` or the title `100 games`.
    HasField(usize),
    /// It is plainly a damaged row, such as `0 x` or `NaN 1`.
    Certain,
}

impl RowLikeness {
    pub(super) fn of(record: &TableRecord, columns: Columns, codes: &ResultCodes) -> Self {
        let cells = record.cells(columns.count);
        let cells = filled(&cells);
        if is_bare_of_text(record, cells) {
            return Self::Certain;
        }

        let field_cell = cell_at(cells, columns.field);
        let result_cell = cell_at(cells, columns.result);
        // `1.` begins a heading.
        let field = values::field_number(field_cell).filter(|_| !field_cell.ends_with('.'));
        let has_result = matches!(values::number_or_truth(result_cell), Some(0.0 | 1.0));
        if field.is_some() && (has_result || codes.is_text_code(result_cell)) {
            return Self::Certain;
        }
        let has_word = has_word(&record.text);
        if cells.len() <= columns.count {
            // A code may also be the name of a column, so it counts only where no name stands beside it.
            let has_code =
                codes.is_text_code(result_cell) && !field_cell.ends_with(char::is_alphabetic);
            match field {
                Some(field) if field < Board::CLASSIC.field_count() => return Self::Certain,
                Some(field) => return Self::HasField(field),
                None if has_result && !has_word => return Self::Certain,
                None if has_result && values::is_missing(field_cell) => return Self::Certain,
                None if has_result || has_code => return Self::Strong,
                None if values::is_marked_missing(field_cell) => return Self::Strong,
                None => {}
            }
        }
        if ends_with_row(cells) {
            Self::Strong
        } else if has_word {
            Self::Text
        } else {
            Self::Faint
        }
    }
}

/// The errors for the skipped lines that look most like rows.
#[derive(Default)]
pub(super) struct Suspects {
    faint: Option<ReadError>,
    strong: Option<ReadError>,
    lowest_field: Option<(usize, ReadError)>,
}

impl Suspects {
    /// Takes in a line above the first row. A damaged row stands below the true titles, so the last
    /// line is the first to suspect.
    pub(super) fn add_title(&mut self, likeness: RowLikeness, error: ReadError) {
        match likeness {
            RowLikeness::Text => {}
            RowLikeness::Faint => self.faint = Some(error),
            RowLikeness::Strong | RowLikeness::Certain => self.strong = Some(error),
            RowLikeness::HasField(field) => self.add_with_field(field, error),
        }
    }

    pub(super) fn add_with_field(&mut self, field: usize, error: ReadError) {
        if self
            .lowest_field
            .as_ref()
            .is_none_or(|&(lowest, _)| field < lowest)
        {
            self.lowest_field = Some((field, error));
        }
    }

    /// Takes in text below a row. It may have taken the place of rows, however it looks.
    pub(super) fn add_gap(&mut self, error: ReadError) {
        self.strong.get_or_insert(error);
    }

    /// Fails if a line was a damaged row, given what the file holds without these lines. If the file
    /// `states_its_games`, none are missing.
    pub(super) fn judge(
        self,
        counted: &BoardTallies,
        states_its_games: bool,
    ) -> Result<(), ReadError> {
        let missing_games = if states_its_games {
            0
        } else {
            counted.missing_games()
        };
        let is_row = |field: usize| missing_games > 0 || field < counted.board.field_count();
        let with_field = self.lowest_field.filter(|&(field, _)| is_row(field));
        let damaged = with_field
            .map(|(_, error)| error)
            .or(self.strong.filter(|_| missing_games > 0))
            .or(self.faint.filter(|_| missing_games == 1));
        damaged.map_or(Ok(()), Err)
    }
}

/// Whether a record has only missing values, only a digit, or only numbers by any separator. A
/// larger number alone may be the count of the rows.
fn is_bare_of_text(record: &TableRecord, cells: &[&str]) -> bool {
    let is_digit = |cell: &str| values::number(cell).is_some_and(|number| number < 10.0);
    let is_number = |word: &str| values::number_or_truth(word).is_some();
    let mut words = values::words(&record.text);
    // A time of day would pass for a row.
    let has_only_numbers =
        words.clone().count() > 1 && words.all(is_number) && !record.text.contains(':');
    cells.iter().all(|cell| values::is_missing(cell))
        || matches!(cells, [only] if is_digit(only))
        || has_only_numbers
}

/// Whether a row stands at the end of the line, behind words or behind a header without a newline.
fn ends_with_row(cells: &[&str]) -> bool {
    let [.., field, result] = cells else {
        return false;
    };
    let field = field.trim_start_matches(|character: char| !character.is_ascii_digit());
    Columns::PLAIN
        .read(&[field, result], &ResultCodes::default())
        .is_ok()
}

/// Whether the line has a word in it, as a title has and a mistyped row such as `O 1` has not.
fn has_word(line: &str) -> bool {
    // What could not be decoded was most likely a letter with an accent. `#` is kept with the
    // letters behind it, so that a spreadsheet's `#VALUE!` is not taken for a word.
    let is_part_of_word = |character: char| {
        character.is_alphabetic() || matches!(character, '#' | char::REPLACEMENT_CHARACTER)
    };
    let is_word = |letters: &str| {
        letters.chars().count() >= MIN_WORD_LETTERS
            && !letters.starts_with('#')
            && !values::is_missing(letters)
    };
    // In scripts such as Chinese, whose letters take three bytes, one letter is a word.
    let is_word_by_itself = |character: char| character.is_alphabetic() && character.len_utf8() > 2;

    let mut runs_of_letters = line.split(|character| !is_part_of_word(character));
    runs_of_letters.any(is_word) || line.chars().any(is_word_by_itself)
}
