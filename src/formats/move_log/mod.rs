//! Reads a log of moves, as `run --moves` or any other program writes it, in constant memory.
//!
//! A log has a line per game: the fields as played, with or without X's result in front. This
//! module knows nothing of the rules. It hands on whatever numbers a line has, so that a referee
//! can say what is wrong with them.

mod error;
mod game;
mod lines;
mod numbering;
mod read;
mod results;

pub(crate) use error::{LogError, LogProblem};
pub(crate) use game::LoggedGame;
pub(crate) use read::MoveLog;
pub(crate) use results::{LogResults, has_counts_of, read_results};
