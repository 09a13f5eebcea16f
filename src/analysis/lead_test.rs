//! Whether one rate is ahead of another and by how much, and whether several could all be the same.
//!
//! The functions come from libm, so that every platform reaches the same verdict.

use std::f64::consts::{SQRT_2, TAU};

use super::estimate::Estimate;
use super::likelihood_ratio::Margins;
use super::metric::Metric;
use super::sample::{Moments, Sample};

/// How often a claim about the best opening may be wrong.
pub(crate) const SIGNIFICANCE_LEVEL: f64 = 0.05;

/// How often [`are_alike`] may see a difference where there is none.
const HOMOGENEITY_LEVEL: f64 = 0.01;

/// Far out in the tail a step gains little, and this many reach every level that is in use.
const NEWTON_STEPS: usize = 60;

/// A one-sided test of whether one sample has a higher rate than another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LeadTest {
    pub(super) metric: Metric,
    /// The critical value: a lead must exceed this many standard errors.
    pub(super) z: f64,
}

impl LeadTest {
    /// A test for one look at the games. `level` is its chance to see a lead where there is none.
    pub(crate) fn new(metric: Metric, level: f64) -> Self {
        Self {
            metric,
            z: critical_z(level),
        }
    }

    /// The test that picks the contenders among `samples`. A truly best one faces a test per
    /// rival, so the Bonferroni correction divides the significance level by their number.
    pub(super) fn among(samples: &[Sample], metric: Metric) -> Self {
        let with_games = samples
            .iter()
            .filter(|sample| sample.independent_games > 0)
            .count();
        let rivals = with_games.saturating_sub(1).max(1);
        Self::new(metric, SIGNIFICANCE_LEVEL / rivals as f64)
    }

    /// Whether none of `rivals` is ahead of `own`. Nothing is ahead of itself, so `own` may be
    /// among them.
    pub(super) fn is_contender(self, own: Sample, rivals: &[Sample]) -> bool {
        !rivals.iter().any(|&rival| self.is_ahead(rival, own))
    }

    /// Whether either is ahead of the other: a two-sided test at twice the level.
    pub(crate) fn tells_apart(self, one: Sample, other: Sample) -> bool {
        self.is_ahead(one, other) || self.is_ahead(other, one)
    }

    fn is_ahead(self, one: Sample, other: Sample) -> bool {
        if !self.is_ahead_by_z_test(one, other) {
            return false;
        }
        if one.independent_games == other.independent_games {
            return true;
        }
        // The z test is too bold where one side has far fewer games, so the interval must agree.
        self.difference(one, other)
            .is_some_and(|lead| lead.low > 0.0)
    }

    /// The pooled two-sample z test with continuity correction.
    fn is_ahead_by_z_test(self, one: Sample, other: Sample) -> bool {
        let Some(one) = Moments::new(one, self.metric) else {
            return false;
        };
        let Some(other) = Moments::new(other, self.metric) else {
            return false;
        };
        let inverse_games = 1.0 / one.games + 1.0 / other.games;
        let continuity_correction = inverse_games / 2.0;
        let lead = one.mean() - other.mean() - continuity_correction;
        let pooled_variance = one.pooled_with(other).variance();
        let standard_error = (pooled_variance * inverse_games).sqrt();
        lead > self.z * standard_error
    }

    /// The rate of `one` minus that of `other`, or `None` if either has no games. The interval is
    /// Newcombe's: the margins of the two rates are added in quadrature.
    pub(crate) fn difference(self, one: Sample, other: Sample) -> Option<Estimate> {
        let one_rate = Moments::new(one, self.metric)?.mean();
        let other_rate = Moments::new(other, self.metric)?.mean();
        let rate = one_rate - other_rate;
        let one_margins = Margins::new(one, self.metric, self.z);
        let other_margins = Margins::new(other, self.metric, self.z);
        Some(Estimate {
            rate,
            low: rate - libm::hypot(one_margins.below, other_margins.above),
            high: rate + libm::hypot(one_margins.above, other_margins.below),
        })
    }
}

/// Whether the chi-squared test of homogeneity sees no difference among the `samples` with games.
pub(super) fn are_alike(samples: &[Sample], metric: Metric) -> bool {
    let samples: Vec<Moments> = samples
        .iter()
        .filter_map(|&sample| Moments::new(sample, metric))
        .collect();
    let Some(pooled) = samples.iter().copied().reduce(Moments::pooled_with) else {
        return true;
    };
    let squares_between_samples: f64 = samples
        .iter()
        .map(|sample| sample.games * (sample.mean() - pooled.mean()).powi(2))
        .sum();

    // By the Wilson-Hilferty approximation, the critical value is the degrees of freedom times
    // the cube of a normal quantile.
    let degrees_of_freedom = (samples.len() - 1).max(1) as f64;
    let cube_root_variance = 2.0 / (9.0 * degrees_of_freedom);
    let quantile =
        1.0 - cube_root_variance + critical_z(HOMOGENEITY_LEVEL) * cube_root_variance.sqrt();

    // The statistic is the left side divided by the variance, which may be 0.
    squares_between_samples <= pooled.variance() * degrees_of_freedom * quantile.powi(3)
}

/// The z that a standard normal variable exceeds with the probability `level`, by Newton's method.
fn critical_z(level: f64) -> f64 {
    let mut z = 0.0;
    for _ in 0..NEWTON_STEPS {
        let upper_tail = libm::erfc(z / SQRT_2) / 2.0;
        // The last two factors divide by the density at z.
        z += (upper_tail - level) * TAU.sqrt() * libm::exp(z * z / 2.0);
    }
    z
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Tally;

    fn are_contenders(tallies: &[Tally]) -> Vec<bool> {
        let samples: Vec<Sample> = tallies.iter().map(|&tally| tally.into()).collect();
        let test = LeadTest::among(&samples, Metric::Wins);
        samples
            .iter()
            .map(|&own| test.is_contender(own, &samples))
            .collect()
    }

    #[test]
    fn one_game_neither_rules_out_a_field_nor_gets_it_ruled_out() {
        let with_one_loss = [
            Tally::of_wins(900, 1000),
            Tally::of_wins(0, 1),
            Tally::of_wins(0, 0),
            Tally::of_wins(500, 1000),
        ];
        assert_eq!(are_contenders(&with_one_loss), [true, true, true, false]);

        let with_one_win = [Tally::of_wins(200, 10_000), Tally::of_wins(1, 1)];
        assert_eq!(are_contenders(&with_one_win), [true, true]);
    }
}
