//! What counts mean: intervals, contenders, mirror classes, the stopping rule, tests of
//! significance, and the verdict. docs/method.md describes the statistics.

mod classes;
#[cfg(test)]
mod error_rate_tests;
mod estimate;
mod lead_test;
mod likelihood_ratio;
mod metric;
#[cfg(feature = "cli")]
mod p_values;
mod ranking;
mod repeats;
mod sample;
mod stopping;
#[cfg(feature = "chart")]
mod verdict;

pub use classes::Class;
pub(crate) use classes::MirrorTrust;
#[cfg(feature = "chart")]
pub(crate) use classes::Unpooled;
pub use estimate::Estimate;
#[cfg(feature = "cli")]
pub(crate) use lead_test::{LeadTest, SIGNIFICANCE_LEVEL};
pub use metric::Metric;
#[cfg(feature = "cli")]
pub(crate) use p_values::{against_chance, against_sample, all_together, worst_of};
pub(crate) use ranking::Analysis;
#[cfg(feature = "chart")]
pub(crate) use repeats::Repeats;
pub(crate) use repeats::{Chance, DifferentGames, are_repeats, without_repeats};
pub(crate) use sample::Sample;
pub use stopping::Stop;
pub(crate) use stopping::{Race, Tolerance, next_look};
#[cfg(feature = "chart")]
pub(crate) use verdict::{Finding, NextStep, Standing, Verdict};
