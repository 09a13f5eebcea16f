//! Asks the player questions, and reads the answers line by line.

use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::ops::RangeInclusive;

use crate::cli::output;
use crate::diagnostic::Diagnostic;

/// A longer line is skipped, and the question is asked again.
const MAX_ANSWER_BYTES: usize = 4096;

/// A longer line is taken for an endless stream, and ends the dialogue.
const MAX_SKIPPED_MIB: u64 = 64;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Why a dialogue ends early.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The input has run out, or nobody reads the output.
    Closed,
    /// The input or the output cannot be used.
    Broken(Diagnostic),
    /// Something else went wrong. A menu can report it and go on.
    Failed(Diagnostic),
}

impl<E: Into<Diagnostic>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// Whether what the player types shows among the output, as it does on a terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Echo {
    On,
    Off,
}

/// The input and the output of a dialogue.
pub(crate) struct Console<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    echo: Echo,
}

impl<'a> Console<'a> {
    pub(crate) fn new(input: &'a mut dyn BufRead, output: &'a mut dyn Write, echo: Echo) -> Self {
        Self {
            input,
            output,
            echo,
        }
    }

    /// Prints `text` and a newline.
    pub(in crate::cli) fn say(&mut self, text: impl Display) -> Result<(), Halt> {
        self.write(&format!("{text}\n"))
    }

    /// Asks a question until `parse` accepts the answer. Each error of `parse` is shown to the
    /// player as the reason for asking again.
    pub(super) fn ask<T, E: Display>(
        &mut self,
        question: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Halt> {
        loop {
            let line = self.prompt(question)?;
            if line.len() > MAX_ANSWER_BYTES {
                self.say("That line is too long.")?;
                continue;
            }
            let Ok(answer) = str::from_utf8(&line) else {
                self.say("That is not valid UTF-8 text.")?;
                continue;
            };
            match parse(answer.trim_start_matches(BYTE_ORDER_MARK).trim()) {
                Ok(value) => return Ok(value),
                Err(reason) => self.say(reason)?,
            }
        }
    }

    pub(super) fn ask_number(
        &mut self,
        question: &str,
        range: RangeInclusive<usize>,
    ) -> Result<usize, Halt> {
        self.ask(question, |answer| parse_number(answer, &range))
    }

    pub(super) fn ask_yes_or_no(&mut self, question: &str) -> Result<bool, Halt> {
        self.ask(&format!("{question} (y/n)"), |answer| {
            match answer.to_lowercase().as_str() {
                "y" | "yes" => Ok(true),
                "n" | "no" => Ok(false),
                _ => Err("Please type y or n."),
            }
        })
    }

    /// Shows a question once, and returns the line that was typed.
    fn prompt(&mut self, question: &str) -> Result<Vec<u8>, Halt> {
        self.write(&format!("{question} "))?;
        let line = self.read_line().map_err(|error| {
            let failure = Diagnostic::new(format!("cannot read the input: {error}"));
            Halt::Broken(failure.remedy("Give one answer a line."))
        })?;
        let input_has_ended = line.is_empty();
        if input_has_ended || self.echo == Echo::Off {
            // No newline of the player's has ended the line of the question.
            self.write("\n")?;
        }
        if input_has_ended {
            return Err(Halt::Closed);
        }
        Ok(line)
    }

    /// Reads the next line, which is empty at the end of the input. Of a line that is too long
    /// it returns one byte more than the limit, and skips the rest.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        let mut limited = (&mut self.input).take(MAX_ANSWER_BYTES as u64 + 1);
        limited.read_until(b'\n', &mut line)?;
        if line.len() > MAX_ANSWER_BYTES && !line.ends_with(b"\n") {
            self.skip_rest_of_line()?;
        }
        Ok(line)
    }

    fn skip_rest_of_line(&mut self) -> io::Result<()> {
        let mut limited = (&mut self.input).take(MAX_SKIPPED_MIB * 1024 * 1024);
        limited.skip_until(b'\n')?;
        if limited.limit() == 0 {
            let cause = format!("a line is longer than the limit of {MAX_SKIPPED_MIB} MiB");
            return Err(io::Error::other(cause));
        }
        Ok(())
    }

    fn write(&mut self, text: &str) -> Result<(), Halt> {
        match output::write_and_flush(self.output, text) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Halt::Closed),
            Err(error) => Err(Halt::Broken(output::write_failure(&error))),
        }
    }
}

/// Reads an answer as a number within `range`. The error asks the player for such a number.
pub(super) fn parse_number(answer: &str, range: &RangeInclusive<usize>) -> Result<usize, String> {
    let lowest = range.start();
    let highest = range.end();
    match answer.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ if lowest == highest => Err(format!("Please type {lowest}.")),
        _ => Err(format!("Please type a number from {lowest} to {highest}.")),
    }
}
