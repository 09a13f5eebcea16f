//! Results to standard output, everything else to standard error. Neither ever panics.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};

use super::failure::Failure;

/// A reader that has gone away is no failure: it has all it wanted.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = anstream::stdout().lock();
    stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
        .err()
        .and_then(failure_of)
        .map_or(Ok(()), Err)
}

/// None for a closed pipe.
pub(super) fn failure_of(error: io::Error) -> Option<Failure> {
    (error.kind() != ErrorKind::BrokenPipe).then(|| {
        Failure::new(format!(
            "cannot write the output: {error}\n  Check where it is redirected to."
        ))
    })
}

pub(super) fn error(message: impl Display) {
    tell("error", AnsiColor::Red, message);
}

pub(super) fn warning(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

pub(super) fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let style: Style = colour.on_default().bold();
    // There is nowhere left to report that standard error is broken.
    let _ =
        anstream::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
}
