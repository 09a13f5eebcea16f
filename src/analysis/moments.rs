//! The mean and the variance of the points that games earned.

use super::metric::Metric;
use super::sample::Sample;

/// The sums from which the mean and the variance of a sample follow. A win earns 1 point, a loss
/// none, and a draw what the metric says.
#[derive(Clone, Copy)]
pub(super) struct Moments {
    pub(super) games: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Moments {
    /// Returns `None` for a sample without games.
    pub(super) fn new(sample: Sample, metric: Metric) -> Option<Self> {
        if sample.independent_games == 0 {
            return None;
        }
        let wins = sample.weigh(sample.tally.wins);
        let draws = sample.weigh(sample.tally.draws);
        let draw_value = metric.draw_value();
        Some(Self {
            games: sample.independent_games as f64,
            sum: wins + draws * draw_value,
            sum_of_squares: wins + draws * draw_value * draw_value,
        })
    }

    /// A sample of which one half is wins and the other half losses.
    pub(super) fn half_won(games: f64) -> Self {
        Self {
            games,
            sum: games / 2.0,
            sum_of_squares: games / 2.0,
        }
    }

    /// Both samples taken as one.
    pub(super) fn pooled_with(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            sum: self.sum + other.sum,
            sum_of_squares: self.sum_of_squares + other.sum_of_squares,
        }
    }

    pub(super) fn mean(self) -> f64 {
        self.sum / self.games
    }

    /// The variance of the points of one game, without Bessel's correction.
    pub(super) fn variance(self) -> f64 {
        let mean_square = self.sum_of_squares / self.games;
        // Rounding can take the difference just below 0.
        (mean_square - self.mean() * self.mean()).max(0.0)
    }
}
