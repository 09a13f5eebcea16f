//! What counts mean: intervals, best fields and contenders, and tests of significance.

mod estimate;
mod metric;
mod ranking;
#[cfg(feature = "cli")]
mod tails;

pub use estimate::Estimate;
pub use metric::Metric;
pub(crate) use ranking::{Analysis, Rank};
#[cfg(feature = "cli")]
pub(crate) use tails::{against_chance, against_sample, all_together, worst_of};
