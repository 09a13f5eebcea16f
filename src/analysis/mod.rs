//! What counts mean: intervals, contenders, mirror classes, the stopping rule, and tests of significance.

mod compare;
mod estimate;
mod metric;
mod race;
mod ranking;
#[cfg(feature = "cli")]
mod tails;

pub(crate) use compare::{Judge, MISS_RATE};
pub use estimate::Estimate;
pub use metric::Metric;
pub use race::Stop;
pub(crate) use race::{Tolerance, next_look};
pub use ranking::Class;
pub(crate) use ranking::{Analysis, Rank, Symmetry, Unpooled};
#[cfg(feature = "cli")]
pub(crate) use tails::{against_chance, against_sample, all_together, worst_of};
