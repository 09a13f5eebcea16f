//! The name of an account.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use crate::text;

const MAX_CHARACTERS: usize = 32;

/// Visible text in composed form, so that two spellings of `é` are one name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NameError {
    #[error("A name has 1 to {MAX_CHARACTERS} characters.")]
    Length,
    #[error("A name cannot hold control characters.")]
    Control,
}

impl Name {
    pub(crate) fn new(typed: &str) -> Result<Self, NameError> {
        let name: String = typed.trim().nfc().collect();
        let characters = name.chars().count().min(typed.trim().chars().count());
        if name.chars().any(text::is_control) {
            Err(NameError::Control)
        } else if name.width() == 0 || characters > MAX_CHARACTERS {
            Err(NameError::Length)
        } else {
            Ok(Self(name))
        }
    }
}

/// Escaped, since a stored name is loaded as it is: stricter rules must not lock anybody out.
impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::printable(&self.0).fmt(formatter)
    }
}
