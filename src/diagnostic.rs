//! What is wrong, and what the user can do about it.

use std::error::Error;
use std::fmt;
#[cfg(feature = "cli")]
use std::path::Path;

#[cfg(feature = "cli")]
use crate::text::printable_path;

/// An error, a warning or a note as the user gets to read it: a message, and on the lines after it
/// the remedy. An error that a caller must tell from others is an enum, and becomes this in the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    message: String,
    remedies: Vec<String>,
    /// Whether the command itself is wrong, which has an exit status of its own.
    pub(crate) is_wrong_usage: bool,
}

impl Diagnostic {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            remedies: Vec::new(),
            is_wrong_usage: false,
        }
    }

    /// The command itself is wrong.
    #[cfg(feature = "cli")]
    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self {
            is_wrong_usage: true,
            ..Self::new(message)
        }
    }

    /// Adds a line that says what to do.
    pub(crate) fn remedy(mut self, remedy: impl fmt::Display) -> Self {
        self.remedies.push(remedy.to_string());
        self
    }

    /// Names the file that the message is about.
    #[cfg(feature = "cli")]
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self {
            message: format!("{}: {}", printable_path(path), self.message),
            ..self
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)?;
        for remedy in &self.remedies {
            write!(formatter, "\n  {remedy}")?;
        }
        Ok(())
    }
}

impl Error for Diagnostic {}
