//! The experiment: who meets whom on which board, how far it is to go, and the results.

mod comparison;
mod goal;
mod merge;
mod plan;
mod results;
mod run;
mod setup;

pub(crate) use comparison::Comparison;
pub(crate) use goal::{Goal, Stage};
pub(crate) use merge::{MergeError, Merger};
pub(crate) use plan::{Outputs, Plan};
pub use results::Results;
pub(crate) use results::{NeedsDraws, Race, Share};
pub use run::{Experiment, RunError, RunProgress};
pub(crate) use setup::{BotName, Setting, Setup};
