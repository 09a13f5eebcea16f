//! A vector of games, whichever way its moves are made.

use fearless_simd::Simd;

use super::fraction::Fraction;
use super::packing::Merger;
use super::status::LaneStatus;
use crate::rules::{PerPlayer, Player, Position, Rules};

/// What all the games of a kernel have in common.
pub(super) struct GamePlan {
    pub(super) rules: Rules,
    /// For each side, whether it is the hard bot. Otherwise it is the easy one.
    pub(super) is_hard: PerPlayer<bool>,
}

impl GamePlan {
    #[inline(always)]
    pub(super) fn are_both_hard(&self) -> bool {
        self.is_hard.x && self.is_hard.o
    }

    /// A running game is a certain draw once only so many fields are free. Between hard bots a win
    /// takes three: one for the move and two for its threats.
    #[inline(always)]
    pub(super) fn free_in_a_draw(&self) -> usize {
        if self.are_both_hard() { 2 } else { 0 }
    }

    /// The move that is made when `free` fields are free.
    #[inline(always)]
    pub(super) fn turn(&self, free: usize) -> Turn {
        let earlier_marks = self.rules.board().field_count() - free;
        Turn {
            mover: Player::BOTH[earlier_marks % 2],
            free,
            // With this move the mover has one mark more than half of the earlier ones, and a
            // threat needs all the marks of a line but one.
            may_threaten: earlier_marks / 2 + 2 >= self.rules.win(),
        }
    }
}

/// What is the same in all games about one move.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) mover: Player,
    /// The number of free fields before the move.
    pub(super) free: usize,
    /// Whether the mover has enough marks for a threat after it.
    pub(super) may_threaten: bool,
}

/// All that a vector of games keeps from one move to the next, and a way to make its moves.
pub(super) trait Games<S: Simd>: Copy {
    /// Working space for a move, which would be slow to set up each time.
    type Scratch;

    /// The same unfinished `position` in every game.
    fn new(simd: S, plan: &GamePlan, position: &Position) -> Self;

    fn scratch(simd: S) -> Self::Scratch;

    fn status(&mut self) -> &mut LaneStatus<S>;

    /// Makes one move in every game, and ends those that are then decided.
    fn make_move(
        &mut self,
        plan: &GamePlan,
        turn: Turn,
        fraction: &mut Fraction<S>,
        scratch: &mut Self::Scratch,
    );

    /// Packs the boards of `other` in with these. The caller sets the status.
    fn merge(&mut self, other: &Self, merger: &Merger<S>);
}
