//! Results, counted.

use std::iter::Sum;
use std::ops::AddAssign;

use crate::rules::{FieldSet, Outcome};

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

    /// For games of which only the wins are known: all others stand as losses.
    pub(crate) fn of_wins(wins: u64, games: u64) -> Self {
        Self {
            wins,
            draws: 0,
            losses: games - wins,
        }
    }

    /// The sum over `fields` of a list with a tally per field.
    pub(crate) fn pooled(tallies: &[Self], fields: FieldSet) -> Self {
        fields.iter().map(|field| tallies[field.index()]).sum()
    }

    /// 0 without games.
    pub(crate) fn win_rate(self) -> f64 {
        self.wins as f64 / self.games().max(1) as f64
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum += part);
        sum
    }
}

/// The results of the 64 games of a block, a bit each. The games in neither set are draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) wins: u64,
    pub(super) losses: u64,
}

impl Block {
    #[inline]
    pub(super) fn note(&mut self, game: u64, outcome: Outcome) {
        self.wins |= u64::from(outcome == Outcome::Win) << game;
        self.losses |= u64::from(outcome == Outcome::Loss) << game;
    }
}

/// The games of a block that have their bit set.
#[inline(always)]
pub(super) fn lanes(mut games: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (games != 0).then(|| games.trailing_zeros() as usize)?;
        games &= games - 1;
        Some(lane)
    })
}
