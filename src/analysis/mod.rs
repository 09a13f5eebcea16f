//! What counts mean: intervals, contenders, mirror classes, the stopping rule, and tests of
//! significance. docs/method.md describes the statistics.

mod classes;
mod estimate;
mod homogeneity;
mod lead_test;
mod likelihood_ratio;
mod metric;
mod moments;
mod normal;
#[cfg(feature = "cli")]
mod p_values;
mod ranking;
mod stopping;

pub use classes::Class;
pub(crate) use classes::{Symmetry, Unpooled};
pub use estimate::Estimate;
pub(crate) use estimate::highest_rate_first;
pub(crate) use lead_test::{LeadTest, SIGNIFICANCE_LEVEL};
pub use metric::Metric;
#[cfg(feature = "cli")]
pub(crate) use p_values::{against_chance, against_sample, all_together, worst_of};
pub(crate) use ranking::{Analysis, Rank};
pub use stopping::Stop;
pub(crate) use stopping::{Tolerance, next_look};
