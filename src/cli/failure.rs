//! Why a command ends early, and with which exit status.

use std::fmt;
use std::process::ExitCode;

use crate::accounts::StoreError;
use crate::bot::BotError;
use crate::chart::ChartError;
use crate::game::{LoadError, SaveError};
use crate::report::{MergeError, NeedsDraws};
use crate::solve::{ExactError, TooLarge};
use crate::storage::FileError;

const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;
pub(super) const DOES_NOT_FIT: u8 = 3;

/// A cause, and on the lines after it a remedy.
#[derive(Debug)]
pub(crate) struct Failure {
    message: String,
    status: u8,
}

impl Failure {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), status: FAILED }
    }

    pub(super) fn usage(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), status: WRONG_USAGE }
    }

    pub(super) fn status(&self) -> ExitCode {
        self.status.into()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

macro_rules! fails_with_its_own_message {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )*};
}

fails_with_its_own_message!(
    BotError, ChartError, FileError, LoadError, MergeError, NeedsDraws, SaveError, StoreError
);

impl From<TooLarge> for Failure {
    fn from(_: TooLarge) -> Self {
        Self::usage("the perfect bot exists only up to 4x4\n  Use the hard bot, or a smaller --size.")
    }
}

impl From<ExactError> for Failure {
    fn from(error: ExactError) -> Self {
        match error {
            ExactError::TooLarge => TooLarge.into(),
            ExactError::Bot(error) => error.into(),
        }
    }
}
