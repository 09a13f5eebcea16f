//! Exact answers for boards of up to 16 fields: the odds of any two bots, worked out, not sampled.

mod chances;
mod odds;
#[cfg(feature = "cli")]
mod solution;

pub(crate) use odds::Solver;
pub use odds::{ExactError, Odds, exact_odds, exact_odds_of};
#[cfg(feature = "cli")]
pub(crate) use solution::Solution;
