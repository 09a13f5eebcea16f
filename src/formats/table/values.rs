//! Reads the values in cells: numbers, fields, results and words.

use crate::rules::Board;

/// The highest field number in a file. It is reached when 15x15 is numbered from 1.
pub(in crate::formats) const MAX_FIELD: usize = Board::LARGEST.field_count();

/// Results are win, draw and loss, with one to spare. A column with more holds something else.
pub(in crate::formats) const MAX_DISTINCT_RESULTS: usize = 4;

pub(super) const BRACKETS: [char; 4] = ['[', ']', '(', ')'];

/// The full-width forms `！` to `～` are the ASCII characters `!` to `~`, moved up by this much.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
const UNICODE_MINUS: char = '\u{2212}';

/// What programs and spreadsheets write where a value is missing.
const MISSING: [&str; 13] = [
    "", "nan", "-nan", "na", "n/a", "<na>", "null", "none", "inf", "-inf", "infinity", "#n/a",
    "#nv",
];

const TRUE: [&str; 2] = ["true", "wahr"];
const FALSE: [&str; 2] = ["false", "falsch"];

/// The cells up to the last that is not empty.
pub(in crate::formats) fn filled<'a, 'b>(cells: &'a [&'b str]) -> &'a [&'b str] {
    let last = cells.iter().rposition(|cell| !cell.is_empty());
    &cells[..last.map_or(0, |last| last + 1)]
}

/// The cell in a column. A record that is too short has an empty one there.
pub(in crate::formats) fn cell_at<'a>(cells: &[&'a str], column: usize) -> &'a str {
    cells.get(column).copied().unwrap_or("")
}

/// Reads a finite number, which may have a decimal point or a decimal comma.
pub(in crate::formats) fn number(cell: &str) -> Option<f64> {
    // Most cells are small whole numbers, which parse much faster as such.
    if let Ok(whole) = cell.parse::<i32>() {
        return Some(whole.into());
    }
    let number: f64 = match cell.split_once(',') {
        None => cell.parse().ok()?,
        // A comma at either end separates cells. Only one between digits is a decimal comma.
        Some(("", _) | (_, "")) => return None,
        Some((whole, fraction)) => format!("{whole}.{fraction}").parse().ok()?,
    };
    number.is_finite().then_some(number)
}

/// Reads a number, or a truth value as 1 or 0.
pub(in crate::formats) fn number_or_truth(cell: &str) -> Option<f64> {
    if let Some(number) = number(cell) {
        Some(number)
    } else if is_one_of(cell, &TRUE) {
        Some(1.0)
    } else if is_one_of(cell, &FALSE) {
        Some(0.0)
    } else {
        None
    }
}

pub(in crate::formats) fn whole_number(cell: &str) -> Option<i64> {
    let number = number(cell)?;
    let whole = number as i64;
    (whole as f64 == number).then_some(whole)
}

/// Reads a whole number that is a field of some board.
pub(in crate::formats) fn field_number(cell: &str) -> Option<usize> {
    let number = usize::try_from(whole_number(cell)?).ok()?;
    (number <= MAX_FIELD).then_some(number)
}

/// Whether the cell holds two whole numbers, such as `(0, 2)`.
pub(in crate::formats) fn is_pair(cell: &str) -> bool {
    !cell.ends_with(',')
        && words(cell).count() == 2
        && words(cell).all(|word| word.parse::<u8>().is_ok())
}

/// Whether the cell is empty, or says that there is no value.
pub(in crate::formats) fn is_missing(cell: &str) -> bool {
    // Spreadsheets write `#DIV/0!`, `#NAME?` and their like, in many languages.
    let is_spreadsheet_error =
        cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase);
    let is_question_marks = cell.chars().all(|character| character == '?');
    is_spreadsheet_error || is_question_marks || is_one_of(cell, &MISSING)
}

/// Whether the cell has a mark for a missing value, such as `NaN` or `?`.
pub(in crate::formats) fn is_marked_missing(cell: &str) -> bool {
    !cell.is_empty() && is_missing(cell)
}

/// Whether the cell is text that could stand for a result, such as `draw`, `O wins` or `0-1`.
pub(in crate::formats) fn is_text(cell: &str) -> bool {
    // A separator in front shows that the line was split at the wrong places.
    let is_split_wrongly = cell.starts_with([',', ';', '|']);
    !is_missing(cell) && !is_split_wrongly && number_or_truth(cell).is_none()
}

/// The parts of a text between blanks, brackets, quotes and the usual separators.
pub(in crate::formats) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let separates = |sign: char| {
        sign.is_whitespace()
            || matches!(sign, ',' | ';' | '|' | ':' | '{' | '}' | '"' | '\'')
            || BRACKETS.contains(&sign)
    };
    text.split(separates).filter(|word| !word.is_empty())
}

/// The cell without blanks and quotes around it. `csv` leaves a quote that follows a blank.
pub(super) fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|sign: char| sign.is_whitespace() || sign == '"' || sign == '\'')
}

/// A text in lower case, without brackets and with single blanks. That lets what the user types be
/// compared with what stands in a file.
pub(super) fn comparable(text: &str) -> String {
    let narrow: String = text.chars().map(to_ascii).collect();
    let text = narrow.replace(BRACKETS, "").to_lowercase();
    let words: Vec<&str> = trimmed(&text).split_whitespace().collect();
    words.join(" ")
}

/// Gives the ASCII twin of a character, or the character itself if it has none.
pub(super) fn to_ascii(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        UNICODE_MINUS => '-',
        _ => character,
    }
}

/// Whether the text comes from bytes that were not valid in the file's encoding.
pub(in crate::formats) fn is_undecodable(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

fn is_one_of(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}
