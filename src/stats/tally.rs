//! Results, counted.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// X's results from one opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games that X won.
    pub wins: u64,
    /// Games that nobody won.
    pub draws: u64,
    /// Games that O won.
    pub losses: u64,
}

impl Tally {
    /// Wins, draws and losses together.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

/// A tally as far as a file tells it: rows of 1s and 0s cannot tell draws from losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) draws: Option<u64>,
}

impl Counts {
    pub(crate) fn losses(self) -> Option<u64> {
        self.draws.map(|draws| self.games - self.wins - draws)
    }
}

impl From<Tally> for Counts {
    fn from(tally: Tally) -> Self {
        Self { games: tally.games(), wins: tally.wins, draws: Some(tally.draws) }
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Tally::default().into(), |sum: Self, part| Self {
            games: sum.games + part.games,
            wins: sum.wins + part.wins,
            draws: sum.draws.zip(part.draws).map(|(so_far, more)| so_far + more),
        })
    }
}

/// What makes an opening good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Metric {
    #[default]
    Wins,
    Score,
    Unbeaten,
}

impl Metric {
    pub(crate) const ALL: [Self; 3] = [Self::Wins, Self::Score, Self::Unbeaten];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Score => "score",
            Self::Unbeaten => "unbeaten",
        }
    }

    pub(crate) fn rate_name(self) -> &'static str {
        match self {
            Self::Wins => "win rate",
            Self::Score => "score",
            Self::Unbeaten => "unbeaten rate",
        }
    }

    /// What a draw is worth, where a win is worth 1 and a loss 0.
    pub(crate) fn draw_value(self) -> f64 {
        match self {
            Self::Wins => 0.0,
            Self::Score => 0.5,
            Self::Unbeaten => 1.0,
        }
    }
}
