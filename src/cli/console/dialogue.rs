//! Questions and answers.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use crate::cli::failure::Failure;
use crate::cli::output;

const LONGEST_ANSWER: usize = 4096;

/// A longer line is not somebody's slip but an endless stream.
const LONGEST_SKIPPED: u64 = 64 * 1024 * 1024;

/// Why a dialogue ends before its time.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The input has run out, or nobody reads the output.
    Ended,
    /// The input or output cannot be used.
    Broken(Failure),
    /// Something else went wrong, and a menu can go on.
    Failed(Failure),
}

impl<E: Into<Failure>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

pub(crate) struct Console<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    /// Whether a terminal shows the newline that ends an answer.
    echoed: bool,
}

impl<'a> Console<'a> {
    pub(crate) fn new(input: &'a mut dyn BufRead, output: &'a mut dyn Write, echoed: bool) -> Self {
        Self {
            input,
            output,
            echoed,
        }
    }

    pub(in crate::cli) fn say(&mut self, text: impl Display) -> Result<(), Halt> {
        self.write(&format!("{text}\n"))
    }

    /// Asks until `understand` takes the answer; what it gives instead is shown as the reason.
    pub(super) fn ask<T>(
        &mut self,
        question: &str,
        mut understand: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<T, Halt> {
        loop {
            self.write(&format!("{question} "))?;
            let line = self.read_line().map_err(|error| {
                Halt::Broken(Failure::new(format!(
                    "cannot read the input: {error}\n  Give one answer a line."
                )))
            })?;
            if line.is_empty() || !self.echoed {
                self.write("\n")?;
            }
            let understood = match str::from_utf8(&line) {
                _ if line.is_empty() => return Err(Halt::Ended),
                _ if line.len() > LONGEST_ANSWER => Err("That line is too long.".to_owned()),
                Ok(answer) => understand(answer.trim_start_matches('\u{feff}').trim()),
                Err(_) => Err("That is not valid UTF-8 text.".to_owned()),
            };
            match understood {
                Ok(answer) => return Ok(answer),
                Err(reason) => self.say(reason)?,
            }
        }
    }

    pub(super) fn ask_number(
        &mut self,
        question: &str,
        lowest: usize,
        highest: usize,
    ) -> Result<usize, Halt> {
        self.ask(question, |answer| number_within(answer, lowest, highest))
    }

    /// The next line, cut off just past the limit. Empty at the end of the input.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        (&mut self.input)
            .take(LONGEST_ANSWER as u64 + 1)
            .read_until(b'\n', &mut line)?;
        if line.len() > LONGEST_ANSWER
            && !line.ends_with(b"\n")
            && (&mut self.input).take(LONGEST_SKIPPED).skip_until(b'\n')? as u64 == LONGEST_SKIPPED
        {
            return Err(io::Error::other(format!(
                "a line is longer than the limit of {} MiB",
                LONGEST_SKIPPED >> 20
            )));
        }
        Ok(line)
    }

    fn write(&mut self, text: &str) -> Result<(), Halt> {
        let written = self
            .output
            .write_all(text.as_bytes())
            .and_then(|()| self.output.flush());
        written.map_err(|error| output::failure_of(error).map_or(Halt::Ended, Halt::Broken))
    }
}

pub(super) fn number_within(answer: &str, lowest: usize, highest: usize) -> Result<usize, String> {
    answer
        .parse()
        .ok()
        .filter(|number| (lowest..=highest).contains(number))
        .ok_or_else(|| {
            if lowest == highest {
                format!("Please type {lowest}.")
            } else {
                format!("Please type a number from {lowest} to {highest}.")
            }
        })
}
