//! Why a log of moves is refused.

use std::{fmt, io};

use crate::formats::rows::{ReadError, Refusal};
use crate::rules::Rules;
use crate::text::excerpt;

/// What is wrong with the content of a log.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LogProblem {
    #[error("there are no games")]
    NoGames,
    #[error("these are rows of a start field and a result, not the moves of games")]
    Rows,
    #[error("this is JSON, not the moves of games")]
    Json,
    #[error("{} is neither a field nor win, draw or loss in front of the fields", excerpt(.0))]
    NotAField(String),
    #[error("the game has no opening on the board")]
    NoOpening,
    #[error("the game does not begin with the moves that were given")]
    OtherPosition,
    #[error("the line has no result, and its moves are no whole game of {0}")]
    NoResult(Rules),
}

/// Why a log cannot be read. Its text is made to follow the name of the file.
#[derive(Debug)]
pub(crate) enum LogError {
    Io(io::Error),
    /// The file cannot be read as lines of text.
    Text(Box<Refusal>),
    Content {
        /// The line that is to blame, if there is one.
        line: Option<u64>,
        problem: LogProblem,
    },
}

impl LogError {
    pub(super) fn at_line(line: u64, problem: LogProblem) -> Self {
        Self::Content {
            line: Some(line),
            problem,
        }
    }
}

impl fmt::Display for LogError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => write!(formatter, ": {cause}"),
            Self::Text(refusal) => refusal.fmt(formatter),
            Self::Content { line, problem } => {
                if let Some(line) = line {
                    write!(formatter, ", line {line}")?;
                }
                write!(formatter, ": {problem}")
            }
        }
    }
}

impl From<LogProblem> for LogError {
    fn from(problem: LogProblem) -> Self {
        Self::Content {
            line: None,
            problem,
        }
    }
}

impl From<ReadError> for LogError {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io(cause) => Self::Io(cause),
            ReadError::Content(refusal) => Self::Text(refusal),
        }
    }
}
