//! The experiment: who meets whom on which board, and the results.

mod comparison;
mod goal;
mod merge;
mod results;
mod run;
mod setup;

pub(crate) use comparison::Comparison;
pub(crate) use goal::{Conflict, Goal, Stage};
pub(crate) use merge::{MergeError, Merger};
pub use results::Results;
pub(crate) use results::{NeedsDraws, Race, Share};
pub use run::{Experiment, RunError, RunProgress};
pub(crate) use setup::{BotName, Setting, Setup};
