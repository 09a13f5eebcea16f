//! Rates and their 95% confidence intervals.

use std::cmp::Ordering;

use super::metric::Metric;
use super::sample::{Moments, Sample};

/// The 97.5% quantile of the standard normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A rate with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// From 0 to 1.
    pub rate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// Returns `None` for a sample without games.
    pub(crate) fn new(sample: impl Into<Sample>, metric: Metric) -> Option<Self> {
        let sample: Sample = sample.into();
        // The rate comes from the whole counts, so that no rounding sets equal rates apart.
        let rate = Moments::new(sample.tally.into(), metric)?.mean();
        let sample = Moments::new(sample, metric)?;

        // Both intervals are centred on the sample with Z² more games: about two wins and two losses.
        let padded = sample.pooled_with(Moments::half_won(Z * Z));
        let centre = padded.mean();
        let margin = match metric {
            // A normal interval. The added games keep a run of draws from looking certain.
            Metric::Score => Z * (padded.variance() / padded.games).sqrt(),
            // Wilson's score interval for a binomial proportion.
            Metric::Wins | Metric::Unbeaten => {
                Z * (sample.games * sample.variance() + Z * Z / 4.0).sqrt() / padded.games
            }
        };

        // The interval always holds the rate, and ends exactly at a rate of 0 or 1.
        let low = if rate == 0.0 {
            0.0
        } else {
            (centre - margin).clamp(0.0, rate)
        };
        let high = if rate == 1.0 {
            1.0
        } else {
            (centre + margin).clamp(rate, 1.0)
        };
        Some(Self { rate, low, high })
    }

    /// An exact rate, whose interval has no width.
    #[cfg(feature = "chart")]
    pub(crate) fn certain(rate: f64) -> Self {
        Self {
            rate,
            low: rate,
            high: rate,
        }
    }
}

/// Orders estimates from the highest rate down. The missing ones come last.
pub(crate) fn highest_rate_first(one: Option<Estimate>, other: Option<Estimate>) -> Ordering {
    const BELOW_ANY_RATE: f64 = -1.0;
    let one_rate = one.map_or(BELOW_ANY_RATE, |estimate| estimate.rate);
    let other_rate = other.map_or(BELOW_ANY_RATE, |estimate| estimate.rate);
    other_rate.total_cmp(&one_rate)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::Odds;
    use crate::sim::Tally;

    #[track_caller]
    fn assert_interval_of_wins(tally: Tally, low: f64, high: f64) {
        let estimate = Estimate::new(tally, Metric::Wins).unwrap();
        assert!((estimate.low - low).abs() < 1e-6, "{estimate:?}");
        assert!((estimate.high - high).abs() < 1e-6, "{estimate:?}");
    }

    /// The expected values are those of scipy's `binomtest(k, n).proportion_ci(method="wilson")`.
    #[test]
    fn the_interval_of_wins_is_wilsons() {
        assert_interval_of_wins(Tally::of_wins(37, 100), 0.281_824, 0.467_795);
        assert_interval_of_wins(Tally::of_wins(0, 10), 0.0, 0.277_533);
        assert_interval_of_wins(Tally::of_wins(1, 1), 0.206_549, 1.0);
    }

    fn factorial(number: u64) -> f64 {
        (1..=number).map(|factor| factor as f64).product()
    }

    /// The multinomial probability that games with these odds give this tally.
    fn probability(tally: Tally, odds: Odds) -> f64 {
        let orders = factorial(tally.games())
            / factorial(tally.wins)
            / factorial(tally.draws)
            / factorial(tally.losses);
        orders
            * odds.win.powi(tally.wins as i32)
            * odds.draw.powi(tally.draws as i32)
            * odds.loss.powi(tally.losses as i32)
    }

    /// The probability that the interval of the score holds the true score.
    fn coverage(odds: Odds, games: u64) -> f64 {
        let true_score = odds.win + odds.draw / 2.0;
        let mut coverage = 0.0;
        for wins in 0..=games {
            for draws in 0..=games - wins {
                let tally = Tally {
                    wins,
                    draws,
                    losses: games - wins - draws,
                };
                let estimate = Estimate::new(tally, Metric::Score).unwrap();
                if (estimate.low..=estimate.high).contains(&true_score) {
                    coverage += probability(tally, odds);
                }
            }
        }
        coverage
    }

    #[test]
    fn the_interval_of_the_score_covers_the_truth_in_95_percent() {
        for (win, draw, loss) in [
            (0.357, 0.521, 0.122),
            (0.3, 0.658, 0.042),
            (0.02, 0.97, 0.01),
        ] {
            let coverage = coverage(Odds { win, draw, loss }, 100);
            assert!(coverage > 0.945, "{coverage}");
            // Where nearly every game is a draw, the interval is wider than it has to be.
            if draw <= 0.9 {
                assert!(coverage < 0.97, "{coverage}");
            }
        }
    }
}
