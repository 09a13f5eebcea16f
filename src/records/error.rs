//! Why a file of rows is refused: the line, the cause and the remedy.

use std::{fmt, io};

use super::head::{LONGEST_TITLE, MOST_TITLES};
use super::layout::HIGHEST_FIELD;
use super::source::LONGEST_LINE;
use crate::rules::Board;
use crate::text::excerpt;

const ROW_SHAPE: &str = "Write one game a line: the start field, a space, and 1 if X won, else 0.";
const MEND_LINE: &str = "Correct or delete the line. If it is a remark, put # in front of it.";

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("there are no rows")]
    NoRows,
    #[error("there are no rows in the first {MOST_TITLES} lines of text")]
    ManyTitles,
    #[error("the title is longer than the limit of {} KiB", LONGEST_TITLE >> 10)]
    LongTitle,
    #[error("the file is binary, not text")]
    Binary,
    #[error("the line is longer than the limit of {} MiB", LONGEST_LINE >> 20)]
    LongLine,
    #[error("there is only one column")]
    OneColumn,
    #[error("there are {0} columns, and no header says which two are the field and the result")]
    UnnamedColumns(usize),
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
    #[error("the second column holds many different values, where only 0 and 1 are expected")]
    ManyResults,
    #[error("the columns seem to be swapped: the first looks like results, the second like fields")]
    Swapped,
    #[error("there are three columns, but the first does not number the rows")]
    NoIndex,
    #[error("field {field} is not on the {board} board")]
    OffTheBoard { field: usize, board: Board },
    #[error("field {field} is not on the 3x3 board, and the fields up to {highest} do not fill a larger one")]
    UnknownBoard { field: usize, highest: usize },
}

fn short(value: f64) -> String {
    if value.abs() < 1e9 { value.to_string() } else { format!("{value:e}") }
}

impl Problem {
    fn remedy(&self) -> &'static str {
        match self {
            Self::NoRows | Self::ManyTitles | Self::LongLine | Self::OneColumn | Self::NotARow => ROW_SHAPE,
            Self::ManyResults => {
                "Write one game a line, not totals per field. With fprintf in Octave or MATLAB, pass A', not A."
            }
            Self::ExtraValues { .. } => {
                "Remove the extra values. If the line is a remark, put # in front of it."
            }
            Self::LongTitle => "Shorten it, or put # in front of it.",
            Self::Binary => {
                "Write it as text (fprintf, not fwrite), or export it from the spreadsheet as CSV."
            }
            Self::OneLine(_) => "End every game with a newline: the start field, a space, the result, \\n.",
            Self::Transposed(_) => {
                "Write one game a line, in two columns; in Octave, MATLAB or numpy, transpose first."
            }
            Self::UnnamedColumns(_) | Self::NoIndex => {
                "Keep only the field and the result, or add a header that names them `field` and `result`."
            }
            Self::Missing(_) => "The line is cut off or has an empty cell. Complete it or delete it.",
            Self::NotAField(_) | Self::NotAResult(_) => MEND_LINE,
            Self::WordResult(_) => {
                "If results are words, pass the one that means X won as --win-code. Else correct the line."
            }
            Self::OtherResult(_) => {
                "If it stands for a draw or a loss, pass --win-code 1 to count only 1 as a win."
            }
            Self::Swapped => "Write the start field first and the result second.",
            Self::OffTheBoard { .. } => "Correct the line, or pass the right --size.",
            Self::UnknownBoard { .. } => "Correct the line, or give the board with --size N.",
        }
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
        Self::Content(Box::new(Refusal { line: Some(number), quote, problem }))
    }
}

impl From<Problem> for ReadError {
    fn from(problem: Problem) -> Self {
        Self::Content(Box::new(Refusal { line: None, quote: None, problem }))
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
        writeln!(formatter, ": {}", self.problem)?;
        if let Some(quote) = &self.quote {
            writeln!(formatter, "  The line reads {quote}.")?;
        }
        write!(formatter, "  {}", self.problem.remedy())
    }
}
