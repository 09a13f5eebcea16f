//! The experiment: who meets whom on which board, how far it is to go, and the games that are counted.

mod counts;
mod origin;
mod plan;
mod results;
mod round;
#[cfg(test)]
mod round_tests;
mod run;
mod setup;

#[cfg(feature = "cli")]
pub(crate) use counts::HOW_TO_GET_DRAWS;
pub(crate) use counts::{CountedGames, Counts, Judging};
pub(crate) use origin::{Detail, Origin, Stated};
pub(crate) use plan::{Goal, Outputs, Plan, Stage};
pub use results::Results;
pub(crate) use results::Share;
pub(crate) use round::Round;
#[cfg(feature = "cli")]
pub(crate) use run::Wishes;
pub use run::{Experiment, RunError, RunProgress, simulate};
pub(crate) use setup::{BotName, Setting, Setup};
