//! Exact answers for boards up to 4x4: the odds of any two bots, worked out and not sampled.

mod chances;
mod odds;
#[cfg(feature = "cli")]
mod solution;

pub(crate) use odds::Solver;
pub use odds::{ExactError, Odds, exact_odds};
#[cfg(feature = "cli")]
pub(crate) use solution::Solution;
