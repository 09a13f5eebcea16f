//! What counts mean: intervals, contenders, mirror classes, the stopping rule, tests of
//! significance, and the verdict. docs/method.md describes the statistics.

mod classes;
#[cfg(test)]
mod error_rates;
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
mod repeats;
mod sample;
mod stopping;
mod verdict;

pub use classes::Class;
pub(crate) use classes::{Symmetry, Unpooled};
pub use estimate::Estimate;
pub(crate) use estimate::highest_rate_first;
pub(crate) use lead_test::{LeadTest, SIGNIFICANCE_LEVEL};
pub use metric::Metric;
#[cfg(feature = "cli")]
pub(crate) use p_values::{against_chance, against_sample, all_together, worst_of};
pub(crate) use ranking::Analysis;
pub(crate) use repeats::{Chance, DifferentGames, Repeats, are_repeats, without_repeats};
pub(crate) use sample::Sample;
pub use stopping::Stop;
pub(crate) use stopping::{Tolerance, next_look};
pub(crate) use verdict::{Finding, NextStep, Standing, Verdict};
