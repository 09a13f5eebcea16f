//! Makes the moves of two hard bots on a large board, where only the last move can make a threat.
//!
//! Here the time goes into reading and writing the grids, so there are only two: the fields that
//! are *open* to each player, which are its own and the free ones. A free field is open to both, and
//! a field off the board to neither. A move writes one grid, by closing its field to the opponent.

use fearless_simd::Simd;

use super::boards::{FreePerRow, in_every_game};
use super::fraction::Fraction;
use super::games::{GamePlan, Games, Turn};
use super::move_lines::{MoveLines, OpenFields};
use super::next_move::NextMove;
use super::number::{Bits, Grid, Number};
use super::packing::Merger;
use super::pick;
use super::spot::Spot;
use super::status::LaneStatus;
use crate::rules::{PerPlayer, Player, Position};

/// A vector of games between hard bots in a grid of N x N.
#[derive(Clone, Copy)]
pub(super) struct LastMove<S: Simd, const N: usize> {
    simd: S,
    status: LaneStatus<S>,
    open_to: PerPlayer<Grid<S, N>>,
    free_per_row: FreePerRow<S, N>,
    next: NextMove<S, N>,
}

impl<S: Simd, const N: usize> Games<S> for LastMove<S, N> {
    type Scratch = MoveLines<S, N>;

    #[inline(always)]
    fn new(simd: S, _plan: &GamePlan, position: &Position) -> Self {
        let board = position.rules().board();
        let mut status = LaneStatus::all_running(simd);
        let next = NextMove::between_hard_bots(simd, position, &mut status);
        Self {
            simd,
            status,
            open_to: PerPlayer {
                x: in_every_game(simd, board, position.free() | position.marks(Player::X)),
                o: in_every_game(simd, board, position.free() | position.marks(Player::O)),
            },
            free_per_row: FreePerRow::new(simd, position),
            next,
        }
    }

    #[inline(always)]
    fn scratch(simd: S) -> Self::Scratch {
        MoveLines::new(simd)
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
        lines: &mut MoveLines<S, N>,
    ) {
        let simd = self.simd;
        let picking = !self.next.forced;
        fraction.choose_below(turn.free, picking);
        outlined!(
            simd,
            self.pick(turn.mover, &fraction.choice, picking, lines)
        );
        if !turn.may_threaten {
            outlined!(simd, self.place(turn.mover));
            return;
        }
        let (mover, opponent) = self.open_to.own_and_opponent_mut(turn.mover);
        let spot = &mut self.next.spot;
        outlined!(
            simd,
            lines.place_and_copy(OpenFields { mover, opponent }, spot)
        );
        let threat_count = outlined!(simd, lines.find_field_to_block(plan.rules, spot));
        self.next
            .block_or_lose(turn.mover, threat_count, &mut self.status);
    }

    #[inline(always)]
    fn merge(&mut self, other: &Self, merger: &Merger<S>) {
        for player in Player::BOTH {
            let others = other.open_to[player].as_flattened();
            merger.merge_all(self.open_to[player].as_flattened_mut(), others);
        }
        self.free_per_row.merge(&other.free_per_row, merger);
        self.next.merge(&other.next, merger);
    }
}

impl<S: Simd, const N: usize> LastMove<S, N> {
    /// Picks the free field number `choice` in the `picking` games. The row of each game's move is
    /// read for that anyway, so it is copied to `lines`.
    #[inline(always)]
    fn pick(
        &mut self,
        mover: Player,
        choice: &Number<S>,
        picking: Bits<S>,
        lines: &mut MoveLines<S, N>,
    ) {
        let simd = self.simd;
        let spot = &mut self.next.spot;
        let per_row = &self.free_per_row.counts;
        let within_row = pick::find_row::<S, N>(simd, picking, *choice, per_row, &mut spot.rows);
        for row in 0..N {
            self.free_per_row.decrement(simd, row, spot.rows[row]);
        }

        let (mover, opponent) = self.open_to.own_and_opponent_mut(mover);
        let free_in_row = lines.copy_row(&OpenFields { mover, opponent }, spot);
        pick::find_column::<S, N>(simd, picking, within_row, free_in_row, &mut spot.columns);
    }

    /// Gives the `mover` the picked field, early in the game, when that cannot make a threat.
    #[inline(always)]
    fn place(&mut self, mover: Player) {
        let Spot { rows, columns } = self.next.spot;
        for (fields, in_row) in self.open_to[mover.opponent()].iter_mut().zip(rows) {
            for (is_open, in_column) in fields.iter_mut().zip(columns) {
                *is_open &= !(in_row & in_column);
            }
        }
        self.next.spot = Spot::nowhere(self.simd);
    }
}
