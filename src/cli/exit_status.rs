//! The exit statuses other than 0.

use std::process::ExitCode;

use crate::diagnostic::Diagnostic;

pub(super) const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;
pub(super) const DOES_NOT_FIT: u8 = 3;

/// The status of a command that ends with this `error`.
pub(super) fn of(error: &Diagnostic) -> ExitCode {
    if error.is_wrong_usage {
        WRONG_USAGE.into()
    } else {
        FAILED.into()
    }
}
