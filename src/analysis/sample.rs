//! Counted games, how much evidence they are, and the mean and variance of their points.

use super::metric::Metric;
#[cfg(feature = "chart")]
use crate::odds::Odds;
use crate::rules::FieldSet;
use crate::sim::Tally;

/// The games of a tally that stands for shares. They are as precise as an `f64`, and no run has more.
#[cfg(feature = "chart")]
const GAMES_OF_SHARES: u64 = 1 << 50;

/// The tally gives the rate, and the independent games give its precision.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(crate) tally: Tally,
    /// All games of the tally, unless the players repeat themselves. It is 0 only without games.
    pub(super) independent_games: u64,
}

impl From<Tally> for Sample {
    fn from(tally: Tally) -> Self {
        Self {
            tally,
            independent_games: tally.games(),
        }
    }
}

impl Sample {
    /// The sum of the samples of `fields`, where `samples` has one for each field of the board.
    pub(crate) fn pooled(samples: &[Self], fields: FieldSet) -> Self {
        let mut sum = Self::default();
        for field in fields.iter() {
            let sample = samples[field.index()];
            sum.tally += sample.tally;
            sum.independent_games += sample.independent_games;
        }
        sum
    }

    /// Exact odds, as a sample so large that chance has no part in it.
    #[cfg(feature = "chart")]
    pub(crate) fn of_odds(odds: Odds) -> Self {
        let count = |share: f64| (share * GAMES_OF_SHARES as f64).round() as u64;
        Self::from(Tally {
            wins: count(odds.win),
            draws: count(odds.draw),
            losses: count(odds.loss),
        })
    }

    /// The mean of the `parts`, each of which stands for so many fields, however many games it has.
    /// It is worth Kish's effective sample size, and has no games if some part has none.
    #[cfg(feature = "chart")]
    pub(crate) fn weighted(parts: &[(Self, usize)]) -> Self {
        if let [(only, _)] = parts {
            return *only;
        }
        let field_count: usize = parts.iter().map(|(_, fields)| fields).sum();
        let mut mean = Odds {
            win: 0.0,
            draw: 0.0,
            loss: 0.0,
        };
        let mut inverse_games = 0.0;
        for &(part, fields) in parts {
            let Some(shares) = part.shares() else {
                return Self::default();
            };
            let weight = fields as f64 / field_count as f64;
            mean.win += weight * shares.win;
            mean.draw += weight * shares.draw;
            mean.loss += weight * shares.loss;
            inverse_games += weight * weight / part.independent_games as f64;
        }
        Self {
            tally: Self::of_odds(mean).tally,
            independent_games: (1.0 / inverse_games).round() as u64,
        }
    }

    /// The shares of wins, draws and losses. There are none without games.
    #[cfg(feature = "chart")]
    pub(crate) fn shares(self) -> Option<Odds> {
        let games = self.tally.games();
        let share = |count: u64| count as f64 / games as f64;
        (games > 0).then(|| Odds {
            win: share(self.tally.wins),
            draw: share(self.tally.draws),
            loss: share(self.tally.losses),
        })
    }

    /// What so many games of the tally are worth in independent games.
    pub(super) fn weigh(self, games: u64) -> f64 {
        let weight = self.independent_games as f64 / self.tally.games() as f64;
        games as f64 * weight
    }
}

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
