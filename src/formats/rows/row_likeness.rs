//! Tells harmless text, such as a title or a footer, from a damaged row.
//!
//! Skipping a damaged row would silently lose a game. Where the line alone leaves a doubt, the
//! counts decide: a lost row leaves its field with fewer games than the others.

use super::board::BoardTallies;
use super::cells::{Separator, Splitter, cell_at};
use super::columns::Columns;
use super::layout::Layout;
use super::options::ReadOptions;
use super::values;

/// This many letters in a row make a word. Fewer may be a mistyped number.
const MIN_WORD_LETTERS: usize = 3;

/// How much a line that cannot be read as a row looks like one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowLikeness {
    /// It is plainly text, such as `field result` or `Total: 900 games`.
    Text,
    /// It has no word and no value, like the mistyped row `O l` or the header `x y`.
    Faint,
    /// It has a result or a missing field, like the damaged row `abc 1` or the title `Run 1`.
    Strong,
    /// It has this field number, like the damaged row `0 abc` or the title `100 games`.
    HasField(usize),
    /// It is plainly a damaged row, such as `0 x` or `NaN 1`.
    Certain,
}

impl RowLikeness {
    pub(super) fn of(line: &str, layout: &mut Layout, options: &ReadOptions) -> Self {
        let columns = layout.columns;
        let cells = layout.splitter.split(line);
        let all_missing = cells.iter().all(|cell| values::is_missing(cell));
        if all_missing || is_lone_digit(&cells) || is_row_with_any_separator(line) {
            return Self::Certain;
        }

        let field_cell = cell_at(&cells, columns.field);
        let field = if field_cell.ends_with('.') {
            // `1.` begins a heading.
            None
        } else {
            values::field_number(field_cell)
        };
        let has_result = values::number_or_truth(cell_at(&cells, columns.result))
            .is_some_and(|value| value == 0.0 || value == 1.0);
        let fits_columns = cells.len() <= columns.count;
        let has_word = has_word(line);
        let has_garbled_field = fits_columns && (!has_word || values::is_missing(field_cell));
        // A code may also be the name of a column, so it counts only where no name stands beside it.
        let has_code = options.is_text_code(cell_at(&cells, columns.result))
            && !field_cell.ends_with(char::is_alphabetic);
        let lacks_field = fits_columns && (has_code || values::is_marked_missing(field_cell));

        if has_result && (field.is_some() || has_garbled_field) {
            Self::Certain
        } else if fits_columns && let Some(field) = field {
            Self::HasField(field)
        } else if (fits_columns && has_result) || lacks_field || ends_with_row(&cells) {
            Self::Strong
        } else if has_word {
            Self::Text
        } else {
            Self::Faint
        }
    }

    /// Decides whether the line is a damaged row, given what the file holds without it.
    pub(super) fn is_damaged_row(self, counted: &BoardTallies) -> bool {
        let missing_games = counted.missing_games();
        match self {
            Self::Text => false,
            Self::Faint => missing_games == 1,
            Self::Strong => missing_games > 0,
            Self::HasField(field) => missing_games > 0 || field < counted.board.field_count(),
            Self::Certain => true,
        }
    }
}

/// Whether the line is one number below 10. A larger one may be the count of the rows.
fn is_lone_digit(cells: &[&str]) -> bool {
    match cells {
        [cell] => values::number(cell).is_some_and(|number| number < 10.0),
        _ => false,
    }
}

/// Whether some separator splits the line into several numbers and nothing else.
fn is_row_with_any_separator(line: &str) -> bool {
    let gives_only_numbers = |separator: Separator| {
        let mut splitter = Splitter::new(separator);
        let cells = splitter.split(line);
        let is_number = |cell: &&str| values::number_or_truth(cell).is_some();
        cells.len() > 1 && cells.iter().all(is_number)
    };
    // The colon is left out, since a time of day would pass for a row.
    Separator::ALL
        .into_iter()
        .filter(|&separator| separator != Separator::COLON)
        .any(gives_only_numbers)
}

/// Whether a row stands at the end of the line, behind words or behind a header without a newline.
fn ends_with_row(cells: &[&str]) -> bool {
    let [.., field, result] = cells else {
        return false;
    };
    let field = field.trim_start_matches(|character: char| !character.is_ascii_digit());
    Columns::PLAIN
        .read(&[field, result], &ReadOptions::default())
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
