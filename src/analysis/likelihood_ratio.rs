//! Likelihood-ratio confidence limits of a rate, with continuity correction.
//!
//! Unlike normal limits, these hold with few games and at rates of 0 and 1. Logarithms come from
//! libm, so that every platform reaches the same verdict.

use super::metric::Metric;
use super::sample::Sample;

/// The range in which the bisection looks for a tilt; see [`Counts::tilted`].
const MIN_TILT: f64 = 1e-12;
const MAX_TILT: f64 = 1e18;
/// This many steps find the tilt to about ten digits.
const BISECTION_STEPS: usize = 40;

/// How far the true rate may lie from the one that was seen.
pub(super) struct Margins {
    pub(super) below: f64,
    pub(super) above: f64,
}

impl Margins {
    /// Each margin is one-sided, at the level that has the critical value `z`.
    pub(super) fn new(sample: Sample, metric: Metric, z: f64) -> Self {
        let counts = WeighedCounts::new(sample, metric);
        Self {
            below: counts.for_the_opponent().upper_margin(z),
            above: counts.upper_margin(z),
        }
    }
}

/// How many games earned no point, half a point and one point.
#[derive(Clone, Copy)]
struct WeighedCounts {
    zeros: f64,
    halves: f64,
    ones: f64,
}

impl WeighedCounts {
    fn new(sample: Sample, metric: Metric) -> Self {
        let tally = sample.tally;
        match metric {
            Metric::Wins => Self {
                zeros: sample.weigh(tally.losses + tally.draws),
                halves: 0.0,
                ones: sample.weigh(tally.wins),
            },
            Metric::Score => Self {
                zeros: sample.weigh(tally.losses),
                halves: sample.weigh(tally.draws),
                ones: sample.weigh(tally.wins),
            },
            Metric::Unbeaten => Self {
                zeros: sample.weigh(tally.losses),
                halves: 0.0,
                ones: sample.weigh(tally.draws + tally.wins),
            },
        }
    }

    /// The points that the same games did not earn. Their upper margin is the lower one of these.
    fn for_the_opponent(self) -> Self {
        Self {
            zeros: self.ones,
            halves: self.halves,
            ones: self.zeros,
        }
    }

    fn games(self) -> f64 {
        self.zeros + self.halves + self.ones
    }

    fn mean(self) -> f64 {
        (self.halves / 2.0 + self.ones) / self.games()
    }

    /// How far the mean can rise before the log-likelihood of the games has dropped by z²/2.
    fn upper_margin(self, z: f64) -> f64 {
        let Some(corrected) = self.with_continuity_correction() else {
            return 0.0;
        };
        let max_drop = z * z / 2.0;
        let mut low = MIN_TILT;
        let mut high = MAX_TILT;
        for _ in 0..BISECTION_STEPS {
            // The range spans many orders of magnitude, so it is halved at its geometric mean.
            let middle = (low * high).sqrt();
            if corrected.log_likelihood_drop(middle, self.games()) < max_drop {
                low = middle;
            } else {
                high = middle;
            }
        }
        corrected.tilted(high).mean() - self.mean()
    }

    /// Takes half of the worst game for a win. Returns `None` if every game earned a whole point,
    /// so that the mean cannot rise.
    fn with_continuity_correction(mut self) -> Option<Self> {
        if self.zeros > 0.0 {
            self.zeros -= 0.5;
        } else if self.halves > 0.0 {
            self.halves -= 0.5;
        } else {
            return None;
        }
        self.ones += 0.5;
        Some(self)
    }

    /// Weighs a game that earned x points by 1 / (1 + tilt (1 - x)). Of all odds that have the mean
    /// of the result, those in its proportions are the likeliest. A larger tilt gives a higher mean.
    fn tilted(self, tilt: f64) -> Self {
        Self {
            zeros: self.zeros / (1.0 + tilt),
            halves: self.halves / (1.0 + tilt / 2.0),
            ones: self.ones,
        }
    }

    /// How much lower the log-likelihood of these counts, which add up to `games`, is under the
    /// tilted odds than under their own.
    fn log_likelihood_drop(self, tilt: f64, games: f64) -> f64 {
        let lost_weight = self.zeros * tilt / (1.0 + tilt) + self.halves * tilt / (2.0 + tilt);
        self.zeros * libm::log1p(tilt)
            + self.halves * libm::log1p(tilt / 2.0)
            + games * libm::log1p(-lost_weight / games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Tally;

    /// By scipy's `norm.isf(0.01)`.
    const Z_OF_ONE_PERCENT: f64 = 2.326_347_874;

    /// The expected limits are Clopper and Pearson's, by scipy's `beta.ppf(0.99, k + 1, n - k)`.
    #[test]
    fn margins_are_close_to_the_exact_ones() {
        for (wins, games, exact_limit) in [
            (0, 1000, 0.004_595),
            (30, 100, 0.418_1),
            (3e14 as u64, 1e15 as u64, 0.300_000_033_712),
        ] {
            let exact_margin = exact_limit - wins as f64 / games as f64;
            let sample = Tally::of_wins(wins, games).into();
            let margins = Margins::new(sample, Metric::Wins, Z_OF_ONE_PERCENT);
            let ratio = margins.above / exact_margin;
            assert!((0.92..1.03).contains(&ratio), "{wins} of {games}: {ratio}");
        }
    }
}
