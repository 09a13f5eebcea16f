//! Why a file of rows is refused: the line and the cause.

use std::{fmt, io};

use super::column_preview::ColumnPreview;
use super::limits::{MAX_FIELD, MAX_LINE_BYTES, MAX_TITLE_BYTES, MAX_TITLES};
use crate::rules::Board;
use crate::text::excerpt;

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// What is wrong with the content of a file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("there are no rows")]
    NoRows,
    #[error("there are no rows in the first {MAX_TITLES} lines of text")]
    ManyTitles,
    #[error("the title is longer than the limit of {} KiB", MAX_TITLE_BYTES / KIB)]
    LongTitle,
    #[error("the file is binary, not text")]
    Binary,
    #[error("the file is a zip or an office document, not text")]
    Zip,
    #[error("the line is not UTF-8 text")]
    Undecodable,
    #[error("the line is longer than the limit of {} MiB", MAX_LINE_BYTES / MIB)]
    LongLine,
    #[error("there is only one column")]
    OneColumn,
    #[error("it is not certain which column is the start field and which X's result{0}")]
    WhichColumns(ColumnPreview),
    #[error("the columns that were asked for do not hold a start field and a result{0}")]
    NoSuchColumns(ColumnPreview),
    #[error("no field has a result twice, so column {0} seems to count the games of each row")]
    Counted(String),
    #[error("column {0} seems to count the games of each row")]
    MaybeCounted(String),
    #[error("the values stand in braces")]
    Braces,
    #[error("all {0} numbers are on one line")]
    OneLine(usize),
    #[error("the line has {0} values, so the file seems to be transposed")]
    Transposed(usize),
    #[error("this is not a field followed by a result")]
    NotARow,
    #[error("the {0} is missing")]
    Missing(RowPart),
    #[error("there are {found} values, where the other rows have {expected}")]
    ExtraValues { found: usize, expected: usize },
    #[error("the field {} is not a whole number from 0 to {MAX_FIELD}", excerpt(.0))]
    NotAField(String),
    #[error("the result {} is not 0 or 1", excerpt(.0))]
    NotAResult(String),
    #[error("the result is {}, but only 0 and 1 are expected", excerpt(.0))]
    TextResult(String),
    #[error("the result is {}, but only 0 and 1 are expected", short_number(*.0))]
    OtherResult(f64),
    #[error("the column of results holds many different values, where only 0 and 1 are expected")]
    ManyResults,
    #[error("no other row has this result, so it may be a garbled win")]
    OddResult,
    #[error("no row has the result that was given for a win, though there are several others")]
    UnusedWinCode,
    #[error("the columns seem to be swapped: the first looks like results, the second like fields")]
    Swapped,
    #[error("field {field} is not on the {board} board")]
    OffTheBoard { field: usize, board: Board },
    #[error(
        "field {field} is not on the 3x3 board, and the fields up to {highest} do not fill a larger one"
    )]
    UnknownBoard { field: usize, highest: usize },
}

/// Writes a number, with an exponent if it would be long without one.
fn short_number(value: f64) -> String {
    if value.abs() < 1e9 {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// One of the two values that every row needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowPart {
    Field,
    Result,
}

impl fmt::Display for RowPart {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Field => "field",
            Self::Result => "result",
        })
    }
}

/// A problem, and the line that has it if one line is to blame.
///
/// Its text is made to follow the name of the file, as in `a.txt, line 3: the result is missing`.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) line: Option<u64>,
    /// The start of the line, escaped and in quotes.
    quote: Option<String>,
    pub(crate) problem: Problem,
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, ", line {line}")?;
        }
        write!(formatter, ": {}", self.problem)?;
        if let Some(quote) = &self.quote {
            write!(formatter, "\n  The line reads {quote}.")?;
        }
        Ok(())
    }
}

/// Why a file of rows could not be read.
#[derive(Debug)]
pub(crate) enum ReadError {
    Io(io::Error),
    Content(Box<Refusal>),
}

impl ReadError {
    /// Blames a line for `problem`, and quotes its `text` unless that is empty.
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
