//! Why a table could not be read: the line and the cause.

use std::io;
use std::path::Path;

use super::problem::Problem;
use crate::diagnostic::Diagnostic;
use crate::storage::FileError;
use crate::text::{excerpt, printable_path};

#[derive(Debug)]
pub(crate) enum ReadError {
    Io(io::Error),
    Content(Box<Refusal>),
}

/// A problem, and the line that has it if one line is to blame.
#[derive(Debug)]
pub(crate) struct Refusal {
    line: Option<u64>,
    /// The start of the line, escaped and in quotes.
    quote: Option<String>,
    problem: Problem,
}

impl ReadError {
    /// Blames a line for `problem`, and quotes its `text` unless that is empty.
    pub(in crate::formats) fn at_line(number: u64, text: &str, problem: Problem) -> Self {
        Self::Content(Box::new(Refusal {
            line: Some(number),
            quote: (!text.is_empty()).then(|| excerpt(text)),
            problem,
        }))
    }

    /// Words it for the file `name`, with the remedy.
    pub(crate) fn in_file(self, name: &Path) -> Diagnostic {
        let refusal = match self {
            Self::Io(cause) => return FileError::reading(name, cause).into(),
            Self::Content(refusal) => refusal,
        };
        let mut message = printable_path(name);
        if let Some(line) = refusal.line {
            message += &format!(", line {line}");
        }
        message += &format!(": {}", refusal.problem);
        if let Some(quote) = &refusal.quote {
            message += &format!("\n  The line reads {quote}.");
        }
        Diagnostic::new(message).remedy(refusal.problem.remedy())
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
