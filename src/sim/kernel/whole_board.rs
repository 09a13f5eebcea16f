//! Makes moves in any pairing, by searching the whole board for threats after each.
//!
//! A move has three steps: pick a field, mark it, and find the mover's threats. What the steps do
//! depends on the pairing:
//!
//! | mover | picks | wins |
//! | --- | --- | --- |
//! | easy | any free field | if the field is one of its threats |
//! | hard, against easy | a threat of the opponent, or else any free field | if it has a threat |
//! | hard, against hard | the field to block, or else any free field | if it makes several threats |

use fearless_simd::Simd;

use super::boards::{Boards, in_every_game};
use super::fraction::Fraction;
use super::games::{GamePlan, Games, Turn};
use super::next_move::NextMove;
use super::number::{self, Bits, Grid, Number, RowCount};
use super::packing::Merger;
use super::pick::{self, Candidates};
use super::spot::Spot;
use super::status::LaneStatus;
use super::threats;
use crate::rules::{Player, Position};

/// Up to this size, the steps of a move are so short that calling them would cost too much, and
/// searching the whole board for threats is cheap.
pub(super) const MAX_SMALL_SIZE: usize = 4;

/// Evaluates `$step` as `outlined!` does if the board size `N` is large, and in place if it is
/// small.
macro_rules! outlined_if_large {
    ($simd:expr, $step:expr) => {
        if const { N > MAX_SMALL_SIZE } {
            outlined!($simd, $step)
        } else {
            $step
        }
    };
}

/// A vector of games in a grid of N x N, with all their threats.
#[derive(Clone, Copy)]
pub(super) struct WholeBoard<S: Simd, const N: usize> {
    simd: S,
    status: LaneStatus<S>,
    boards: Boards<S, N>,
    next: NextMove<S, N>,
    /// For each player, the fields that would complete a line if they are free.
    threats: [Grid<S, N>; 2],
}

impl<S: Simd, const N: usize> Games<S> for WholeBoard<S, N> {
    /// The number of candidates in each row.
    type Scratch = [RowCount<S>; N];

    #[inline(always)]
    fn new(simd: S, plan: &GamePlan, position: &Position) -> Self {
        let board = position.rules().board();
        let mut status = LaneStatus::all_running(simd);
        let next = if plan.are_both_hard() {
            NextMove::between_hard_bots(simd, position, &mut status)
        } else {
            NextMove::open(simd)
        };
        Self {
            simd,
            status,
            boards: Boards::new(simd, position),
            next,
            threats: [
                in_every_game(simd, board, position.winning_fields(Player::X)),
                in_every_game(simd, board, position.winning_fields(Player::O)),
            ],
        }
    }

    #[inline(always)]
    fn scratch(simd: S) -> Self::Scratch {
        [[number::no_games(simd); _]; N]
    }

    #[inline(always)]
    fn status(&mut self) -> &mut LaneStatus<S> {
        &mut self.status
    }

    #[inline(always)]
    fn make_move(
        &mut self,
        plan: &GamePlan,
        turn: Turn,
        fraction: &mut Fraction<S>,
        candidates_per_row: &mut Self::Scratch,
    ) {
        let simd = self.simd;
        let mover_is_hard = plan.is_hard[turn.mover];
        if mover_is_hard && !plan.are_both_hard() {
            outlined_if_large!(
                simd,
                self.pick_against_easy(turn, fraction, candidates_per_row)
            );
        } else {
            let picking = !self.next.forced;
            fraction.choose_below(turn.free, picking);
            outlined_if_large!(simd, self.pick_among_free(&fraction.choice, picking));
        }
        outlined_if_large!(simd, self.place(turn.mover, mover_is_hard));
        if turn.may_threaten {
            self.find_threats(plan, turn.mover);
        }
    }

    #[inline(always)]
    fn merge(&mut self, other: &Self, merger: &Merger<S>) {
        self.boards.merge(&other.boards, merger);
        self.next.merge(&other.next, merger);
        for (own, others) in self.threats.iter_mut().zip(&other.threats) {
            merger.merge_all(own.as_flattened_mut(), others.as_flattened());
        }
    }
}

impl<S: Simd, const N: usize> WholeBoard<S, N> {
    /// Picks the free field number `choice` in the `picking` games.
    #[inline(always)]
    fn pick_among_free(&mut self, choice: &Number<S>, picking: Bits<S>) {
        let simd = self.simd;
        let spot = &mut self.next.spot;
        let per_row = &self.boards.free_per_row.counts;
        let within_row = pick::find_row::<S, N>(simd, picking, *choice, per_row, &mut spot.rows);
        let free_in_row = spot.row_of(&self.boards.free);
        pick::find_column::<S, N>(simd, picking, within_row, &free_in_row, &mut spot.columns);
    }

    /// Picks the hard bot's field against an easy bot, and ends the games that it can win at once.
    #[inline(always)]
    fn pick_against_easy(
        &mut self,
        turn: Turn,
        fraction: &mut Fraction<S>,
        candidates_per_row: &mut [RowCount<S>; N],
    ) {
        let threats = &self.threats[turn.mover.opponent() as usize];
        let candidates = Candidates {
            free: &self.boards.free,
            threats,
            unforced: !self.boards.any_free(threats),
        };
        pick::among_candidates(
            self.simd,
            &candidates,
            turn.free,
            fraction,
            candidates_per_row,
            &mut self.next.spot,
        );
        // Only the result of a game is wanted, so the winning field itself need not be picked.
        let can_win = self.boards.any_free(&self.threats[turn.mover as usize]);
        self.status.record_wins(turn.mover, can_win);
    }

    /// Marks the picked field, and ends the games in which an easy bot has hit on a winning one.
    #[inline(always)]
    fn place(&mut self, mover: Player, mover_is_hard: bool) {
        self.boards.place(mover, &self.next.spot);
        if !mover_is_hard {
            let completes_line = self.next.spot.is_among(&self.threats[mover as usize]);
            self.status.record_wins(mover, completes_line);
        }
        self.next.spot = Spot::nowhere(self.simd);
    }

    /// Finds the `mover`'s threats. Between hard bots, they force the next move or decide the game.
    #[inline(always)]
    fn find_threats(&mut self, plan: &GamePlan, mover: Player) {
        let simd = self.simd;
        let marks = &self.boards.marks[mover as usize];
        let threats = &mut self.threats[mover as usize];
        outlined_if_large!(
            simd,
            threats::find_on_board::<S, N>(simd, plan.rules, marks, threats)
        );
        if plan.are_both_hard() {
            let free = &self.boards.free;
            let threat_count =
                threats::find_field_to_block(simd, threats, free, &mut self.next.spot);
            self.next
                .block_or_lose(mover, threat_count, &mut self.status);
        }
    }
}
