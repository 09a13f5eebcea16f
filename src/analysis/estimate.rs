//! Rates and their 95% intervals.

use super::metric::Metric;
use crate::sim::Tally;

/// The 97.5% point of the normal distribution.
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
    /// None without games.
    pub(crate) fn new(tally: Tally, metric: Metric) -> Option<Self> {
        let points = Points::new(tally, metric)?;
        let rate = points.mean();
        let padded = points.plus(Points {
            games: Z * Z,
            sum: Z * Z / 2.0,
            sum_of_squares: Z * Z / 2.0,
        });
        let margin = match metric {
            // The two wins and two losses added keep a run of draws from looking certain.
            Metric::Score => Z * (padded.variance() / padded.games).sqrt(),
            // Wilson's interval.
            Metric::Wins | Metric::Unbeaten => {
                Z * (points.games * points.variance() + Z * Z / 4.0).sqrt() / padded.games
            }
        };
        let low = if rate == 0.0 {
            0.0
        } else {
            (padded.mean() - margin).clamp(0.0, rate)
        };
        let high = if rate == 1.0 {
            1.0
        } else {
            (padded.mean() + margin).clamp(rate, 1.0)
        };
        Some(Self { rate, low, high })
    }

    pub(crate) fn certain(rate: f64) -> Self {
        Self {
            rate,
            low: rate,
            high: rate,
        }
    }
}

/// The moments of the points that games earned.
#[derive(Clone, Copy)]
pub(super) struct Points {
    pub(super) games: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Points {
    pub(super) fn new(tally: Tally, metric: Metric) -> Option<Self> {
        let (wins, draws, value) = (tally.wins as f64, tally.draws as f64, metric.draw_value());
        (tally.games() > 0).then_some(Self {
            games: tally.games() as f64,
            sum: wins + draws * value,
            sum_of_squares: wins + draws * value * value,
        })
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            sum: self.sum + other.sum,
            sum_of_squares: self.sum_of_squares + other.sum_of_squares,
        }
    }

    pub(super) fn mean(self) -> f64 {
        self.sum / self.games
    }

    pub(super) fn variance(self) -> f64 {
        (self.sum_of_squares / self.games - self.mean() * self.mean()).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are those of scipy's `binomtest(k, n).proportion_ci(method="wilson")`.
    #[test]
    fn the_interval_of_wins_is_wilsons() {
        for (count, games, low, high) in [
            (37, 100, 0.281_824, 0.467_795),
            (0, 10, 0.0, 0.277_533),
            (1, 1, 0.206_549, 1.0),
        ] {
            let estimate = Estimate::new(Tally::of_wins(count, games), Metric::Wins).unwrap();
            assert!(
                (estimate.low - low).abs() < 1e-6 && (estimate.high - high).abs() < 1e-6,
                "{estimate:?}"
            );
        }
    }

    #[test]
    fn the_interval_of_the_score_covers_the_truth_in_95_percent() {
        let games: u64 = 100;
        let factorial = |count: u64| (1..=count).map(|factor| factor as f64).product::<f64>();
        for [win, draw, loss] in [
            [0.357_f64, 0.521, 0.122],
            [0.3, 0.658, 0.042],
            [0.02, 0.97, 0.01],
        ] {
            let mut coverage = 0.0;
            for (wins, draws) in
                (0..=games).flat_map(|wins| (0..=games - wins).map(move |draws| (wins, draws)))
            {
                let losses = games - wins - draws;
                let estimate = Estimate::new(
                    Tally {
                        wins,
                        draws,
                        losses,
                    },
                    Metric::Score,
                )
                .unwrap();
                if (estimate.low..=estimate.high).contains(&(win + draw / 2.0)) {
                    let orders =
                        factorial(games) / factorial(wins) / factorial(draws) / factorial(losses);
                    coverage += orders
                        * win.powi(wins as i32)
                        * draw.powi(draws as i32)
                        * loss.powi(losses as i32);
                }
            }
            assert!(
                coverage > 0.945 && (draw > 0.9 || coverage < 0.97),
                "{coverage}"
            );
        }
    }
}
