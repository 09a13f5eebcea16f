//! Asks the player questions, and reads the answers line by line.

use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Write};
use std::ops::RangeInclusive;

use crate::cli::output;
use crate::diagnostic::Diagnostic;
use crate::text::LineReader;

/// A longer line is skipped, and the question is asked again.
const MAX_ANSWER_BYTES: usize = 4096;

/// A longer line is taken for an endless stream, and ends the dialogue.
const MAX_SKIPPED_MIB: usize = 64;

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

/// What has come in answer to a question.
enum Typed {
    Line(String),
    TooLong,
    EndOfInput,
}

/// The input and the output of a dialogue.
pub(crate) struct Console<'a> {
    input: LineReader<&'a mut dyn Read>,
    output: &'a mut dyn Write,
    echo: Echo,
}

impl<'a> Console<'a> {
    pub(crate) fn new(input: &'a mut dyn Read, output: &'a mut dyn Write, echo: Echo) -> Self {
        Self {
            input: LineReader::new(input, MAX_ANSWER_BYTES),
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
            match self.prompt(question)? {
                Typed::EndOfInput => return Err(Halt::Closed),
                Typed::TooLong => self.say("That line is too long.")?,
                Typed::Line(line) if line.contains(char::REPLACEMENT_CHARACTER) => {
                    self.say("That is not valid UTF-8 text.")?;
                }
                Typed::Line(line) => match parse(line.trim()) {
                    Ok(value) => return Ok(value),
                    Err(reason) => self.say(reason)?,
                },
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

    /// Shows a question once, and returns what was typed.
    fn prompt(&mut self, question: &str) -> Result<Typed, Halt> {
        self.write(&format!("{question} "))?;
        let typed = self.read_line().map_err(|error| {
            let failure = Diagnostic::new(format!("cannot read the input: {error}"));
            Halt::Broken(failure.remedy("Give one answer a line."))
        })?;
        if matches!(typed, Typed::EndOfInput) || self.echo == Echo::Off {
            // No newline of the player's has ended the line of the question.
            self.write("\n")?;
        }
        Ok(typed)
    }

    fn read_line(&mut self) -> io::Result<Typed> {
        match self.input.next_line()? {
            None => Ok(Typed::EndOfInput),
            Some(line) if line.is_cut => self.skip_rest_of_line().map(|()| Typed::TooLong),
            Some(line) => Ok(Typed::Line(line.text.into_owned())),
        }
    }

    fn skip_rest_of_line(&mut self) -> io::Result<()> {
        for _ in 0..MAX_SKIPPED_MIB * 1024 * 1024 / MAX_ANSWER_BYTES {
            if self.input.next_line()?.is_none_or(|piece| !piece.is_cut) {
                return Ok(());
            }
        }
        let cause = format!("a line is longer than the limit of {MAX_SKIPPED_MIB} MiB");
        Err(io::Error::other(cause))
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
    match answer.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(ask_for_number(range)),
    }
}

/// The reply to an answer that is no number in `range`.
pub(super) fn ask_for_number(range: &RangeInclusive<usize>) -> String {
    let lowest = range.start();
    let highest = range.end();
    if lowest == highest {
        format!("Please type {lowest}.")
    } else {
        format!("Please type a number from {lowest} to {highest}.")
    }
}
