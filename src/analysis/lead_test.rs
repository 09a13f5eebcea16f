//! Whether one rate is ahead of another, and by how much.

use super::estimate::Estimate;
use super::likelihood_ratio::Margins;
use super::metric::Metric;
use super::moments::Moments;
use super::normal::critical_z;
use super::sample::Sample;

/// How often a claim about the best opening may be wrong.
pub(crate) const SIGNIFICANCE_LEVEL: f64 = 0.05;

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
        // libm gives the same result on every platform.
        Some(Estimate {
            rate,
            low: rate - libm::hypot(one_margins.below, other_margins.above),
            high: rate + libm::hypot(one_margins.above, other_margins.below),
        })
    }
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
