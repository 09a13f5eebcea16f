//! The results of many games: counted in a [`Tally`], or kept as a bit per game in a [`Block`].

use std::iter::Sum;
use std::ops::AddAssign;

use crate::rules::{FieldSet, Outcome};

/// The results from one start field, of the player who takes it. On an empty board that is X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games that the player won.
    pub wins: u64,
    /// Games that nobody won.
    pub draws: u64,
    /// Games that its opponent won.
    pub losses: u64,
}

impl Tally {
    /// Wins, draws and losses together.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The tally of games of which only the wins are known. All others are counted as losses.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn of_wins(wins: u64, games: u64) -> Self {
        Self {
            wins,
            draws: 0,
            losses: games - wins,
        }
    }

    /// The sum of the tallies of `fields`, where `tallies` has one for each field of the board.
    pub(crate) fn pooled(tallies: &[Self], fields: FieldSet) -> Self {
        fields.iter().map(|field| tallies[field.index()]).sum()
    }

    /// The share of the games that were won, or 0 if there are no games.
    #[cfg(feature = "cli")]
    pub(crate) fn win_rate(self) -> f64 {
        self.wins as f64 / self.games().max(1) as f64
    }

    /// Adds one game, whose `outcome` is seen by the player who took the start field.
    #[cfg(feature = "cli")]
    pub(crate) fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Draw => self.draws += 1,
            Outcome::Loss => self.losses += 1,
        }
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
        for part in parts {
            sum += part;
        }
        sum
    }
}

/// The results in a block of 64 consecutive games, of the player who takes the start field. Each
/// game has a *lane*: its place in the block, which is also the number of its bit. A game that is
/// neither won nor lost is a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) wins: u64,
    pub(super) losses: u64,
}

impl Block {
    /// A block in which every game has this outcome.
    pub(super) fn all(outcome: Outcome) -> Self {
        let games_with = |wanted: Outcome| if outcome == wanted { u64::MAX } else { 0 };
        Self {
            wins: games_with(Outcome::Win),
            losses: games_with(Outcome::Loss),
        }
    }

    /// Records the outcome of the game in `lane`, which must not have one yet.
    #[inline]
    pub(super) fn note(&mut self, lane: u64, outcome: Outcome) {
        self.wins |= u64::from(outcome == Outcome::Win) << lane;
        self.losses |= u64::from(outcome == Outcome::Loss) << lane;
    }
}

/// The lanes of the games whose bit is set in `games`, in ascending order.
#[inline(always)]
pub(super) fn lanes(mut games: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if games == 0 {
            return None;
        }
        let lane = games.trailing_zeros() as usize;
        // This clears the lowest set bit.
        games &= games - 1;
        Some(lane)
    })
}
