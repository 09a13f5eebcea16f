//! Why a file of rows is refused: the line and the cause.

use std::{fmt, io};

use super::limits::{HIGHEST_FIELD, LONGEST_LINE, LONGEST_TITLE, MAX_TITLES};
use crate::rules::Board;
use crate::text::excerpt;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("there are no rows")]
    NoRows,
    #[error("there are no rows in the first {MAX_TITLES} lines of text")]
    ManyTitles,
    #[error("the title is longer than the limit of {} KiB", LONGEST_TITLE >> 10)]
    LongTitle,
    #[error("the file is binary, not text")]
    Binary,
    #[error("the line is not UTF-8 text")]
    Undecodable,
    #[error("the line is longer than the limit of {} MiB", LONGEST_LINE >> 20)]
    LongLine,
    #[error("there is only one column")]
    OneColumn,
    #[error("it is not certain which column is the start field and which X's result{0}")]
    WhichColumns(String),
    #[error("the columns that were asked for do not hold a start field and a result{0}")]
    NoSuchColumns(String),
    #[error("the values stand in braces")]
    Braces,
    #[error("all {0} numbers are on one line")]
    OneLine(usize),
    #[error("the line has {0} values, so the file seems to be transposed")]
    Transposed(usize),
    #[error("this is not a field followed by a result")]
    NotARow,
    #[error("the {0} is missing")]
    Missing(&'static str),
    #[error("there are {found} values, where the other rows have {expected}")]
    ExtraValues { found: usize, expected: usize },
    #[error("the field {0} is not a whole number from 0 to {HIGHEST_FIELD}")]
    NotAField(String),
    #[error("the result {0} is not 0 or 1")]
    NotAResult(String),
    #[error("the result is {0}, but only 0 and 1 are expected")]
    WordResult(String),
    #[error("the result is {}, but only 0 and 1 are expected", short(*.0))]
    OtherResult(f64),
    #[error("the column of results holds many different values, where only 0 and 1 are expected")]
    ManyResults,
    #[error("the columns seem to be swapped: the first looks like results, the second like fields")]
    Swapped,
    #[error("field {field} is not on the {board} board")]
    OffTheBoard { field: usize, board: Board },
    #[error(
        "field {field} is not on the 3x3 board, and the fields up to {highest} do not fill a larger one"
    )]
    UnknownBoard { field: usize, highest: usize },
}

fn short(value: f64) -> String {
    if value.abs() < 1e9 {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

#[derive(Debug)]
pub(crate) enum ReadError {
    Io(io::Error),
    Content(Box<Refusal>),
}

#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) line: Option<u64>,
    quote: Option<String>,
    pub(crate) problem: Problem,
}

impl ReadError {
    pub(super) fn at_line(number: u64, text: &str, problem: Problem) -> Self {
        let quote = (!text.is_empty()).then(|| excerpt(text));
        Self::Content(Box::new(Refusal {
            line: Some(number),
            quote,
            problem,
        }))
    }
}

impl From<Problem> for ReadError {
    fn from(problem: Problem) -> Self {
        Self::Content(Box::new(Refusal {
            line: None,
            quote: None,
            problem,
        }))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Reads on from the name of the file.
impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, ", line {line}")?;
        }
        write!(formatter, ": {}", self.problem)?;
        self.quote
            .iter()
            .try_for_each(|quote| write!(formatter, "\n  The line reads {quote}."))
    }
}
