//! What the user says about a table.

use std::str::FromStr;

use super::values;
use crate::experiment::Results;
use crate::rules::{Board, Outcome, TypedField};

/// How to read a file. The reader works out by itself whatever is not stated.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) board: Option<Board>,
    /// No board with fewer fields than this one is inferred.
    pub(crate) smallest_board: Option<Board>,
    /// The runs that the file may be of. The first that has its counts tells its question.
    pub(crate) runs: Vec<Results>,
    /// The moves that were made before the start field.
    pub(crate) from: Vec<TypedField>,
    pub(crate) codes: ResultCodes,
    pub(crate) columns: Option<ColumnChoice>,
    /// Whether to follow the order of the rows, which takes longer.
    pub(crate) with_order: bool,
}

/// What stands for the results in a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct ResultCodes {
    /// Without it, 1 is a win and 0 is a draw or a loss.
    pub(crate) win: Option<ResultCode>,
    pub(crate) draw: Option<ResultCode>,
}

impl ResultCodes {
    pub(in crate::formats) fn are_given(&self) -> bool {
        self.win.is_some() || self.draw.is_some()
    }

    /// Whether the same result would stand for a win and for a draw.
    pub(crate) fn are_the_same(&self) -> bool {
        self.draw.as_ref() == Some(self.win_or_default())
    }

    /// Whether 1 stands for a win and 0 for a loss, as in our own files.
    pub(in crate::formats) fn are_plain(&self) -> bool {
        *self.win_or_default() == ResultCode::Number(1.0)
            && self.draw != Some(ResultCode::Number(0.0))
    }

    /// Whether the win code is text, so that any other text is a result too.
    pub(in crate::formats) fn are_text(&self) -> bool {
        matches!(self.win, Some(ResultCode::Text(_)))
    }

    pub(in crate::formats) fn have_number(&self) -> bool {
        let mut codes = self.win.iter().chain(&self.draw);
        codes.any(|code| matches!(code, ResultCode::Number(_)))
    }

    /// Whether a code is text with a blank in it.
    pub(in crate::formats) fn have_blanks(&self) -> bool {
        let mut codes = self.win.iter().chain(&self.draw);
        codes.any(|code| matches!(code, ResultCode::Text(text) if text.contains(' ')))
    }

    /// The outcome whose code a cell holds, if any. `value` is the number in the cell, if it has one.
    pub(in crate::formats) fn outcome_of(&self, cell: &str, value: Option<f64>) -> Option<Outcome> {
        if self.is_draw(cell, value) {
            Some(Outcome::Draw)
        } else if self.is_win(cell, value) {
            Some(Outcome::Win)
        } else {
            None
        }
    }

    /// Whether a cell holds the win code. `value` is the number in the cell, if it has one.
    pub(in crate::formats) fn is_win(&self, cell: &str, value: Option<f64>) -> bool {
        self.win_or_default().matches(cell, value)
    }

    /// Whether a cell holds text that the user has given as a code.
    pub(in crate::formats) fn is_text_code(&self, cell: &str) -> bool {
        self.outcome_of(cell, None).is_some()
    }

    /// Whether a cell holds the draw code. `value` is the number in the cell, if it has one.
    pub(in crate::formats) fn is_draw(&self, cell: &str, value: Option<f64>) -> bool {
        self.draw
            .as_ref()
            .is_some_and(|code| code.matches(cell, value))
    }

    /// Whether the draw code is a number.
    pub(in crate::formats) fn draws_by_number(&self) -> bool {
        matches!(self.draw, Some(ResultCode::Number(_)))
    }

    /// What a row with the result 1 is counted as.
    pub(in crate::formats) fn outcome_of_one(&self) -> Outcome {
        self.outcome_of("1", Some(1.0)).unwrap_or(Outcome::Loss)
    }

    fn win_or_default(&self) -> &ResultCode {
        self.win.as_ref().unwrap_or(&ResultCode::Number(1.0))
    }
}

/// What stands for a win, or for a draw, in a file that has other results than 0 and 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ResultCode {
    Number(f64),
    /// Any other text, in lower case and with single blanks.
    Text(String),
}

impl ResultCode {
    /// Whether a cell holds this code. `value` is the number in the cell, if it has one.
    fn matches(&self, cell: &str, value: Option<f64>) -> bool {
        match self {
            Self::Number(code) => value == Some(*code),
            Self::Text(code) => value.is_none() && values::comparable(cell) == *code,
        }
    }
}

impl FromStr for ResultCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = values::comparable(text);
        if text.is_empty() {
            return Err("give the number or the text that stands for it in the file, such as 1");
        }
        Ok(values::number_or_truth(&text).map_or(Self::Text(text), Self::Number))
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
        let field = values::comparable(field);
        let result = values::comparable(result);
        let is_one_column = |column: &str| !matches!(column, "" | "0") && !column.contains(',');
        if is_one_column(&field) && is_one_column(&result) && field != result {
            Ok(Self { field, result })
        } else {
            Err(EXPECTED)
        }
    }
}
