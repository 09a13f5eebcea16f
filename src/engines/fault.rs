//! What an engine can do wrong, and the message that tells the user of it.

use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

use super::last_words::LastWords;
use crate::rules::{Board, Field};
use crate::text::{excerpt, printable};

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
    /// The command with quotes around a path that lacked them, if there is one.
    pub(super) meant_command: Option<String>,
    pub(super) fault: EngineFault,
    pub(super) board: Board,
    /// The game in which the engine was to make the next move.
    pub(super) moves: Vec<Field>,
    pub(super) last_words: LastWords,
}

impl EngineFailure {
    fn side(&self) -> &'static str {
        if self.moves.len().is_multiple_of(2) {
            "X"
        } else {
            "O"
        }
    }

    /// What the user can do about it.
    fn remedy(&self) -> String {
        // An interpreter starts well, and then ends because it cannot find its script.
        if let Some(command) = &self.meant_command
            && matches!(
                self.fault,
                EngineFault::CannotStart(_) | EngineFault::Ended(_)
            )
        {
            let command = printable(command);
            return format!("A path with a space needs quotes of its own: \"engine:{command}\".");
        }
        if self.has_quit_at_once() {
            return "See that it knows BOARD, and passes over INFO lines, of which `INFO win` \
 is sent unless five in a line win."
                .to_owned();
        }
        self.fault.remedy().to_owned()
    }

    /// Whether it has ended without an error before its first move, as engines do that quit at a
    /// line which they do not understand.
    fn has_quit_at_once(&self) -> bool {
        // In a run we play X's opening, so X makes its own first move after two others.
        let is_first_move = self.moves.len() <= 2;
        is_first_move
            && matches!(self.fault, EngineFault::Ended(_))
            && self.last_words.errors.is_empty()
    }
}

impl fmt::Display for EngineFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = printable(&self.command.join(" "));
        let side = self.side();
        let label = |&field: &Field| self.board.label(field);
        let moves: Vec<String> = self.moves.iter().map(label).collect();
        let moves = if moves.is_empty() {
            "none".to_owned()
        } else {
            moves.join(" ")
        };

        writeln!(formatter, "the engine `{command}` ({side}) {}", self.fault)?;
        writeln!(formatter, "  The fields played so far: {moves}.")?;
        write!(formatter, "{}", self.last_words)?;
        write!(formatter, "  {}", self.remedy())
    }
}

impl std::error::Error for EngineFailure {}

/// What went wrong with an engine. Each message continues a sentence that begins "the engine".
#[derive(Debug, thiserror::Error)]
pub(super) enum EngineFault {
    #[error("cannot be started: {0}")]
    CannotStart(io::Error),
    #[error("has been rebuilt or edited since its first game")]
    Changed,
    #[error("refuses the {board} board with {}", excerpt(.answer))]
    RefusesBoard { board: Board, answer: String },
    /// It has exited or closed its output. There is no exit status if it is still running.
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
    /// Its only answer was a complaint, which may be of the question or of an `INFO` before it.
    #[error(
        "answered {} where a move was due, and no more within {:.1} s",
        excerpt(.complaint),
        .time_limit.as_secs_f64()
    )]
    OnlyComplained {
        complaint: String,
        time_limit: Duration,
    },
    /// Its move is on a field that is taken, or outside the board.
    #[error("played {column},{row}, which is not a free field")]
    NotFree { column: i64, row: i64 },
    /// The wait for its answer was cancelled.
    #[error("was stopped")]
    Stopped,
}

impl EngineFault {
    fn remedy(&self) -> &'static str {
        match self {
            Self::CannotStart(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                "Make the file executable, or name its interpreter, as in 'engine:python3 bot.py'."
            }
            Self::CannotStart(_) => {
                "Check the command. A program in this folder needs ./ in front, as in engine:./my-bot."
            }
            Self::Changed => "Put the earlier one back to go on, or start afresh with the new one.",
            Self::RefusesBoard { .. } => "Give a --size that it plays, or take another engine.",
            Self::Silent(_) => "Give it more --move-time, and see that it flushes each answer.",
            Self::OnlyComplained { .. } => {
                "If that answers an INFO line, give it more --move-time. If not, mend the engine."
            }
            Self::UnexpectedAnswer { .. } => {
                "Mend the engine. Any output that is no answer must begin with MESSAGE or DEBUG."
            }
            Self::Ended(_) | Self::LineTooLong | Self::NotFree { .. } | Self::Stopped => {
                "Mend the engine. --engine-log FILE keeps the whole dialogue."
            }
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
        let mut last_words = LastWords::default();
        last_words.dialogue.push("> TURN 2,0");
        last_words.dialogue.push("< 3,-1");
        last_words.errors.push("oh\x1b dear");
        let failure = EngineFailure {
            command: vec!["sh".to_owned(), "bot".to_owned()],
            meant_command: None,
            fault: EngineFault::NotFree { column: 3, row: -1 },
            board,
            moves: board.fields().take(3).collect(),
            last_words,
        };
        let expected = r"the engine `sh bot` (O) played 3,-1, which is not a free field
  The fields played so far: 0 1 2.
  The last lines to it (>) and from it (<):
    > TURN 2,0
    < 3,-1
  The end of its standard error:
    oh\u{1b} dear
  Mend the engine. --engine-log FILE keeps the whole dialogue.";
        assert_eq!(failure.to_string(), expected);
    }

    #[test]
    fn a_failure_before_the_first_move_has_no_fields_and_no_last_words() {
        let failure = EngineFailure {
            command: vec!["./bot".to_owned()],
            meant_command: None,
            fault: EngineFault::Ended(None),
            board: Board::CLASSIC,
            moves: Vec::new(),
            last_words: LastWords::default(),
        };
        let expected = "the engine `./bot` (X) has ended
  The fields played so far: none.
  See that it knows BOARD, and passes over INFO lines, of which `INFO win` is sent unless five in a line win.";
        assert_eq!(failure.to_string(), expected);
    }
}
