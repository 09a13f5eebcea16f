//! Counts that add up, their intervals, and tests of significance.

mod estimate;
mod tails;
mod tally;

pub(crate) use estimate::{Estimate, contenders};
pub(crate) use tails::{Proportion, against_chance, against_sample, all_together, worst_of};
pub use tally::Tally;
pub(crate) use tally::{Counts, Metric};
