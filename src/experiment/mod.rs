//! The experiment: who meets whom on which board, and the results.

mod merge;
mod results;
mod run;
mod setup;

pub(crate) use merge::{MergeError, Merger};
pub use results::Results;
pub(crate) use results::{NeedsDraws, Share};
pub(crate) use run::USUAL_GAMES;
pub use run::{Experiment, RunError, RunProgress};
pub(crate) use setup::{BotName, Setting, Setup};
