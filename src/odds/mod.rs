//! Exact answers for boards of up to 16 fields: the odds of any two bots, worked out, not sampled.

mod chances;
#[cfg(feature = "cli")]
mod solution;
mod solver;

#[cfg(feature = "cli")]
pub(crate) use solution::Solution;
pub(crate) use solver::Solver;
pub use solver::{ExactError, Odds, exact_odds, exact_odds_of};
