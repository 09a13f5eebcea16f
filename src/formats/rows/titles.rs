//! Tells titles, headers and footers from damaged rows.

use super::cells;
use super::census::Rows;
use super::layout::{self, Columns, Layout};
use super::options::ReadOptions;

/// Letters in a row that make a word, where fewer may be a mistyped number.
const SHORTEST_WORD: usize = 3;

/// How much a line that cannot be read as a row looks like one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    /// `field result`, `Total: 900 games`.
    Text,
    /// `O l`, but also `x y`.
    Faint,
    /// `abc 1`, but also `Run 1`.
    Strong,
    /// `0 abc`, but also `100 games`: it depends on whether the board has this field.
    StartsWith(usize),
    /// `0 x`, `NaN 1`.
    Row,
}

impl Likeness {
    pub(super) fn of(line: &str, layout: &mut Layout) -> Self {
        let columns = layout.columns;
        let cells = layout.splitter.split(line);
        let cell = |column: usize| cells.get(column).copied().unwrap_or("");
        // `1.` begins a heading.
        let field = layout::field_number(cell(columns.field))
            .filter(|_| !cell(columns.field).ends_with('.'));
        let has_result =
            cells::result(cell(columns.result)).is_some_and(|value| value == 0.0 || value == 1.0);
        let (fits_a_row, has_word) = (cells.len() <= columns.count, has_word(line));

        let all_missing = cells.iter().all(|cell| cells::is_missing(cell));
        let in_other_layout = layout::has_only_numbers(line);
        // A larger one may be the count of the rows.
        let lone_digit =
            cells.len() == 1 && cells::number(cell(0)).is_some_and(|number| number < 10.0);
        let garbled_field = fits_a_row && (!has_word || cells::is_missing(cell(columns.field)));
        // Words in front of a row, or a header that lacks its newline.
        let ends_as_row = cells.last_chunk().is_some_and(|[field, result]| {
            let field = field.trim_start_matches(|character: char| !character.is_ascii_digit());
            Columns::PLAIN
                .read(&[field, result], &ReadOptions::default())
                .is_ok()
        });
        if all_missing
            || in_other_layout
            || lone_digit
            || (has_result && (field.is_some() || garbled_field))
        {
            Self::Row
        } else if let Some(field) = field.filter(|_| fits_a_row) {
            Self::StartsWith(field)
        } else if (fits_a_row && has_result) || ends_as_row {
            Self::Strong
        } else if has_word {
            Self::Text
        } else {
            Self::Faint
        }
    }

    /// Decides by what the counts lack without the line.
    pub(super) fn is_damaged_row(self, rows: &Rows) -> bool {
        let games = || rows.tallies.iter().map(|tally| tally.games());
        let most = games().max().unwrap_or(0);
        let lacking: u64 = games().map(|games| most - games).sum();
        match self {
            Self::Text => false,
            Self::Faint => lacking == 1,
            Self::Strong => lacking > 0,
            Self::StartsWith(field) => lacking > 0 || field < rows.board.field_count(),
            Self::Row => true,
        }
    }
}

fn has_word(line: &str) -> bool {
    // What could not be decoded was most likely a letter with an accent.
    let mut words = line
        .split(|character: char| !character.is_alphabetic() && !"#\u{fffd}".contains(character));
    // In scripts such as Chinese, whose letters take three bytes, one letter is a word.
    words.any(|word| {
        word.chars().count() >= SHORTEST_WORD && !word.starts_with('#') && !cells::is_missing(word)
    }) || line
        .chars()
        .any(|character| character.is_alphabetic() && character.len_utf8() > 2)
}
