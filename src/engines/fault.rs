//! What an engine can do wrong, and the message that tells the user of it.

use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

use crate::rules::Field;
use crate::text::{excerpt, printable};

/// A message quotes at most this much of a line that the engine wrote.
const MAX_QUOTED_CHARACTERS: usize = 200;

/// Why an engine gave no move.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineError {
    #[error("{0}")]
    Failed(Box<EngineFailure>),
    /// The wait for the move was cancelled, through no fault of the engine.
    #[error("the engine was stopped")]
    Stopped,
}

/// A fault of an engine, with all that the user needs to find its cause.
#[derive(Debug)]
pub(crate) struct EngineFailure {
    /// The program and its arguments.
    pub(super) command: Vec<String>,
    pub(super) fault: Fault,
    /// The game in which the engine was to make the next move.
    pub(super) moves: Vec<Field>,
    /// The last line of its standard output and that of its standard error, if it wrote any.
    pub(super) last_words: Vec<String>,
}

impl EngineFailure {
    fn side(&self) -> &'static str {
        if self.moves.len().is_multiple_of(2) {
            "X"
        } else {
            "O"
        }
    }
}

impl fmt::Display for EngineFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = printable(&self.command.join(" "));
        let side = self.side();
        let moves: Vec<String> = self.moves.iter().map(Field::to_string).collect();
        let moves = joined_or_none(&moves, " ");
        let last_words: Vec<String> = self.last_words.iter().map(|line| quoted(line)).collect();
        let last_words = joined_or_none(&last_words, " and ");

        writeln!(formatter, "the engine `{command}` ({side}) {}", self.fault)?;
        writeln!(formatter, "  The fields played so far: {moves}.")?;
        writeln!(formatter, "  Its last words: {last_words}.")?;
        write!(formatter, "  {}", self.fault.remedy())
    }
}

impl std::error::Error for EngineFailure {}

fn joined_or_none(items: &[String], separator: &str) -> String {
    if items.is_empty() {
        "none".to_owned()
    } else {
        items.join(separator)
    }
}

fn quoted(line: &str) -> String {
    let start: String = line.chars().take(MAX_QUOTED_CHARACTERS).collect();
    format!("\"{}\"", printable(&start))
}

/// What went wrong with an engine. Each message continues a sentence that begins "the engine".
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be started: {0}")]
    CannotStart(io::Error),
    /// It closed its output. There is no exit status if the process is still running.
    #[error("has ended{}", in_brackets(*.0))]
    Ended(Option<ExitStatus>),
    #[error("gave no answer within {:.1} s", .0.as_secs_f64())]
    Silent(Duration),
    #[error("wrote a line that is longer than the limit of 64 KiB")]
    LineTooLong,
    #[error("answered {} where {expected} was due", excerpt(.answer))]
    UnexpectedAnswer {
        answer: String,
        expected: &'static str,
    },
    /// Its move is on a field that is taken, or outside the board.
    #[error("played {column},{row}, which is not a free field")]
    NotFree { column: i64, row: i64 },
    /// The wait for its answer was cancelled.
    #[error("was stopped")]
    Stopped,
}

impl Fault {
    /// What the user can do about it.
    fn remedy(&self) -> &'static str {
        match self {
            Self::CannotStart(_) => {
                "Check the command. A program in this folder needs ./ in front, as in engine:./my-bot."
            }
            Self::Silent(_) => "Give it more --move-time, and see that it flushes each answer.",
            Self::Ended(_)
            | Self::LineTooLong
            | Self::UnexpectedAnswer { .. }
            | Self::NotFree { .. }
            | Self::Stopped => "Mend the engine.",
        }
    }
}

fn in_brackets(status: Option<ExitStatus>) -> String {
    match status {
        Some(status) => format!(" ({status})"),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn a_failure_names_the_engine_the_game_the_last_words_and_a_remedy() {
        let board = Rules::default().board();
        let failure = EngineFailure {
            command: vec!["sh".to_owned(), "bot".to_owned()],
            fault: Fault::NotFree { column: 3, row: -1 },
            moves: board.fields().take(3).collect(),
            last_words: vec!["3,-1".to_owned(), "oh\x1b dear".to_owned()],
        };
        let expected = r#"the engine `sh bot` (O) played 3,-1, which is not a free field
  The fields played so far: 0 1 2.
  Its last words: "3,-1" and "oh\u{1b} dear".
  Mend the engine."#;
        assert_eq!(failure.to_string(), expected);
    }

    #[test]
    fn a_failure_before_the_first_move_has_no_fields_and_no_last_words() {
        let failure = EngineFailure {
            command: vec!["./bot".to_owned()],
            fault: Fault::Ended(None),
            moves: Vec::new(),
            last_words: Vec::new(),
        };
        let expected = "the engine `./bot` (X) has ended
  The fields played so far: none.
  Its last words: none.
  Mend the engine.";
        assert_eq!(failure.to_string(), expected);
    }
}
