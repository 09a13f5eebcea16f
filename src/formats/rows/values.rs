//! Reads the value in one cell: a number, a field, a result or a text.

use super::limits::MAX_FIELD;

/// What programs and spreadsheets write where a value is missing.
const MISSING: [&str; 13] = [
    "", "nan", "-nan", "na", "n/a", "<na>", "null", "none", "inf", "-inf", "infinity", "#n/a",
    "#nv",
];

const TRUE: [&str; 2] = ["true", "wahr"];
const FALSE: [&str; 2] = ["false", "falsch"];

/// Reads a finite number, which may have a decimal point or a decimal comma.
pub(in crate::formats) fn number(cell: &str) -> Option<f64> {
    let number: f64 = match cell.split_once(',') {
        None => cell.parse().ok()?,
        // A comma at either end separates cells. Only one between digits is a decimal comma.
        Some(("", _) | (_, "")) => return None,
        Some((whole, fraction)) => format!("{whole}.{fraction}").parse().ok()?,
    };
    number.is_finite().then_some(number)
}

/// Reads a number, or a truth value as 1 or 0.
pub(super) fn number_or_truth(cell: &str) -> Option<f64> {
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

/// Reads a whole number that is a field of some board.
pub(super) fn field_number(cell: &str) -> Option<usize> {
    let number = number(cell)?;
    let is_field = number.fract() == 0.0 && (0.0..=MAX_FIELD as f64).contains(&number);
    is_field.then_some(number as usize)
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
pub(super) fn is_marked_missing(cell: &str) -> bool {
    !cell.is_empty() && is_missing(cell)
}

/// Whether the cell is text that could stand for a result, such as `draw`, `O wins` or `0-1`.
pub(super) fn is_text(cell: &str) -> bool {
    // A separator in front shows that the line was split at the wrong places.
    let is_split_wrongly = cell.starts_with([',', ';', '|']);
    !is_missing(cell) && !is_split_wrongly && number_or_truth(cell).is_none()
}

fn is_one_of(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}
