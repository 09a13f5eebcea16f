//! True answers for boards up to 4x4: the exact odds of any two bots.

mod odds;
#[cfg(feature = "cli")]
mod solution;

pub(crate) use odds::Solver;
pub use odds::{ExactError, Odds, exact_odds};
#[cfg(feature = "cli")]
pub(crate) use solution::Solution;
