//! Exact answers for boards of up to 16 fields: the odds of any two bots, worked out, not sampled.

mod chances;
#[cfg(feature = "cli")]
mod fractions;
mod solver;

#[cfg(feature = "chart")]
pub(crate) use solver::Solver;
pub use solver::{ExactError, Odds, exact_odds, exact_odds_of};
