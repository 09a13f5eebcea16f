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
    Nonsense { answer: String, expected: &'static str },
    #[error("played {0}, which is not a free field")]
    NotFree(String),
    #[error("was stopped")]
    Stopped,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineError {
    /// It names the engine, the game so far and the engine's last words.
    #[error("{0}")]
    Failed(String),
    #[error("the engine was stopped")]
    Stopped,
}
