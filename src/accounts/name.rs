//! The name of an account.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use crate::text;

const MAX_CHARACTERS: usize = 32;

/// The name of an account. It is kept in Unicode's composed form (NFC), so that the two ways to
/// spell `é` give the same name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Name(String);

/// Why a text cannot be a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NameError {
    #[error("A name has 1 to {MAX_CHARACTERS} characters.")]
    Length,
    #[error("A name cannot hold control characters.")]
    Control,
}

impl Name {
    pub(crate) fn new(typed: &str) -> Result<Self, NameError> {
        let typed = typed.trim();
        let composed: String = typed.nfc().collect();
        if composed.chars().any(text::is_control) {
            return Err(NameError::Control);
        }
        // NFC makes a few characters longer, which is not held against the player.
        let length = composed.chars().count().min(typed.chars().count());
        let is_invisible = composed.width() == 0;
        if is_invisible || length > MAX_CHARACTERS {
            return Err(NameError::Length);
        }
        Ok(Self(composed))
    }
}

/// Shows the name with any control characters escaped. A name from the file may have some: it is
/// loaded unchecked, so that stricter rules for names never lock anybody out.
impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::printable(&self.0).fmt(formatter)
    }
}
