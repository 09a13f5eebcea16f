//! Prints results to standard output, and errors, warnings and notes to standard error.
//!
//! Unlike `println!`, nothing here panics if the output cannot be written.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};

use crate::diagnostic::Diagnostic;

/// Prints a result. A closed pipe is no failure, since its reader has all that it wanted.
pub(super) fn print(text: &str) -> Result<(), Diagnostic> {
    match write_and_flush(&mut anstream::stdout().lock(), text) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(write_failure(&error)),
    }
}

pub(super) fn write_and_flush(output: &mut dyn Write, text: &str) -> io::Result<()> {
    output.write_all(text.as_bytes())?;
    output.flush()
}

/// The failure to report when standard output cannot be written.
pub(super) fn write_failure(error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write the output: {error}"))
        .remedy("Check where it is redirected to.")
}

pub(super) fn error(message: impl Display) {
    print_labelled("error", AnsiColor::Red, message);
}

pub(super) fn warning(message: impl Display) {
    print_labelled("warning", AnsiColor::Yellow, message);
}

pub(super) fn note(message: impl Display) {
    print_labelled("note", AnsiColor::Cyan, message);
}

fn print_labelled(label: &str, colour: AnsiColor, message: impl Display) {
    let style: Style = colour.on_default().bold();
    let line = format!("{style}{label}:{style:#} {message}\n");
    // There is nowhere left to report that standard error is broken.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
