//! What an engine can do wrong.

use std::io;
use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be started: {0}")]
    Start(io::Error),
    #[error("has ended{0}")]
    Ended(String),
    #[error("gave no answer within {:.1} s", .0.as_secs_f64())]
    Silent(Duration),
    #[error("wrote a line that is longer than the limit of 64 KiB")]
    EndlessLine,
    #[error("answered {answer} where {expected} was due")]
    Nonsense {
        answer: String,
        expected: &'static str,
    },
    #[error("played {0}, which is not a free field")]
    NotFree(String),
    #[error("was stopped")]
    Stopped,
}

impl Fault {
    pub(super) fn remedy(&self) -> &'static str {
        match self {
            Self::Start(_) => {
                "Check the command. A program in this folder needs ./ in front, as in engine:./my-bot."
            }
            Self::Silent(_) => "Give it more --move-time, and see that it flushes each answer.",
            Self::Ended(_)
            | Self::EndlessLine
            | Self::Nonsense { .. }
            | Self::NotFree(_)
            | Self::Stopped => "Mend the engine.",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineError {
    /// It names the engine, the game so far, the engine's last words and a remedy.
    #[error("{0}")]
    Failed(String),
    #[error("the engine was stopped")]
    Stopped,
}
