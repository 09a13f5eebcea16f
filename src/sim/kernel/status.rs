//! Which games of a vector are running, and how the others have ended.

use fearless_simd::{Simd, prelude::*};

use super::number::{self, Bits};
use crate::rules::Player;

/// The state of each game of a vector.
#[derive(Clone, Copy)]
pub(super) struct LaneStatus<S: Simd> {
    pub(super) running: Bits<S>,
    pub(super) ended: Ended<S>,
}

/// How games have ended. A game that is in none of these sets is a draw, or is still running.
#[derive(Clone, Copy)]
pub(super) struct Ended<S: Simd> {
    /// The games that each player has won, indexed by `Player as usize`.
    pub(super) won: [Bits<S>; 2],
    /// The games whose result may be wrong, because the fractions are shortened.
    pub(super) doubtful: Bits<S>,
}

impl<S: Simd> Ended<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        Self {
            won: [number::no_games(simd); 2],
            doubtful: number::no_games(simd),
        }
    }
}

impl<S: Simd> LaneStatus<S> {
    #[inline(always)]
    pub(super) fn all_running(simd: S) -> Self {
        Self {
            running: !number::no_games(simd),
            ended: Ended::none(simd),
        }
    }

    #[inline(always)]
    pub(super) fn have_all_ended(&self) -> bool {
        self.running.simd_eq(0).all_true()
    }

    /// Ends those of the `games` that are still running, as wins of the `winner`.
    #[inline(always)]
    pub(super) fn record_wins(&mut self, winner: Player, games: Bits<S>) {
        self.ended.won[winner as usize] |= games & self.running;
        self.running &= !games;
    }

    /// Gives up these `games`, whatever has become of them.
    #[inline(always)]
    pub(super) fn record_doubts(&mut self, games: Bits<S>) {
        self.ended.doubtful |= games;
        self.running &= !games;
    }
}
