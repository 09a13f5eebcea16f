//! Counted games, and how much evidence they are.

use crate::rules::FieldSet;
use crate::sim::Tally;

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

    /// What so many games of the tally are worth in independent games.
    pub(super) fn weigh(self, games: u64) -> f64 {
        let weight = self.independent_games as f64 / self.tally.games() as f64;
        games as f64 * weight
    }
}
