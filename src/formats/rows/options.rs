//! What the user says about a file of rows.

use std::str::FromStr;

use super::values;
use crate::rules::Board;

/// How to read a file. The reader works out by itself whatever is not stated.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) board: Option<Board>,
    /// The result that stands for a win. Without it, 1 is a win and 0 is none.
    pub(crate) win_code: Option<ResultCode>,
    pub(crate) draw_code: Option<ResultCode>,
    pub(crate) columns: Option<ColumnChoice>,
    /// Whether to follow the order of the rows, which takes longer.
    pub(crate) with_order: bool,
}

impl ReadOptions {
    /// Whether the same result would stand for a win and for a draw.
    pub(crate) fn has_one_code_for_both(&self) -> bool {
        self.draw_code.as_ref() == Some(self.win_code_or_default())
    }

    /// Whether 1 stands for a win and 0 for a loss, as in our own files.
    pub(super) fn has_plain_codes(&self) -> bool {
        *self.win_code_or_default() == ResultCode::Number(1.0)
            && self.draw_code != Some(ResultCode::Number(0.0))
    }

    /// Whether the win code is a word, so that other words are results too.
    pub(super) fn results_are_words(&self) -> bool {
        matches!(self.win_code, Some(ResultCode::Word(_)))
    }

    /// Whether a cell holds the draw code. `value` is the number in the cell, if it has one.
    pub(super) fn is_draw(&self, cell: &str, value: Option<f64>) -> bool {
        self.draw_code
            .as_ref()
            .is_some_and(|code| code.matches(cell, value))
    }

    fn win_code_or_default(&self) -> &ResultCode {
        self.win_code.as_ref().unwrap_or(&ResultCode::Number(1.0))
    }
}

/// What stands for a win, or for a draw, in a file that has other results than 0 and 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ResultCode {
    Number(f64),
    /// A word in lower case.
    Word(String),
}

impl ResultCode {
    /// Whether a cell holds this code. `value` is the number in the cell, if it has one.
    pub(super) fn matches(&self, cell: &str, value: Option<f64>) -> bool {
        match self {
            Self::Number(code) => value == Some(*code),
            Self::Word(code) => cell.to_lowercase() == *code,
        }
    }
}

impl FromStr for ResultCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(number) = values::number_or_truth(text) {
            Ok(Self::Number(number))
        } else if values::is_word(text) {
            Ok(Self::Word(text.to_lowercase()))
        } else {
            Err("give the whole number or the word that stands for it in the file, such as 1")
        }
    }
}

/// The two columns that the user asks for. Each is a name in lower case, or a number from 1.
#[derive(Clone, Debug)]
pub(crate) struct ColumnChoice {
    pub(super) field: String,
    pub(super) result: String,
}

impl FromStr for ColumnChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str =
            "give two different columns, by name or by number from 1, as in start,won or 2,4";

        let (field, result) = text.split_once(',').ok_or(EXPECTED)?;
        let field = field.trim().to_lowercase();
        let result = result.trim().to_lowercase();
        let is_one_column = |column: &str| !matches!(column, "" | "0") && !column.contains(',');
        if is_one_column(&field) && is_one_column(&result) && field != result {
            Ok(Self { field, result })
        } else {
            Err(EXPECTED)
        }
    }
}
