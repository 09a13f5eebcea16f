//! The boards of a vector of games: which fields are marked, and which are free.

use fearless_simd::Simd;

use super::number::{self, Bits, Grid, Number, digits};
use super::spot::Spot;
use crate::rules::{Field, Player};

/// An N x N board for each game.
pub(super) struct Boards<S: Simd, const N: usize> {
    simd: S,
    pub(super) free: Grid<S, N>,
    /// The fields of each player, indexed by `Player as usize`.
    pub(super) marks: [Grid<S, N>; 2],
    /// How many fields are free in each row. With this a pick can skip whole rows.
    pub(super) free_per_row: [Number<S>; N],
}

/// The state of one field after a move.
pub(super) struct FieldState<S: Simd> {
    /// The games in which the mover has the field.
    pub(super) is_marked: Bits<S>,
    /// The games in which nobody has it.
    pub(super) is_free: Bits<S>,
}

impl<S: Simd, const N: usize> Boards<S, N> {
    #[inline(always)]
    pub(super) fn empty(simd: S) -> Self {
        let no_games = number::no_games(simd);
        Self {
            simd,
            free: [[!no_games; N]; N],
            marks: [[[no_games; N]; N]; 2],
            free_per_row: [number::constant(simd, N); N],
        }
    }

    /// Clears the boards, and gives X the `opening` on each.
    #[inline(always)]
    pub(super) fn reset(&mut self, opening: Field) {
        let no_games = number::no_games(self.simd);
        let row = opening.index() / N;
        let column = opening.index() % N;

        self.free = [[!no_games; N]; N];
        self.marks = [[[no_games; N]; N]; 2];
        self.free_per_row = [number::constant(self.simd, N); N];

        self.free[row][column] = no_games;
        self.marks[Player::X as usize][row][column] = !no_games;
        self.free_per_row[row] = number::constant(self.simd, N - 1);
    }

    /// Gives the `mover` the field at `spot` in each game.
    #[inline(always)]
    pub(super) fn place(&mut self, mover: Player, spot: &Spot<S, N>) {
        let columns = spot.columns;
        for (row, &in_row) in spot.rows.iter().enumerate() {
            self.decrement_free_count(row, in_row);
            for (column, &in_column) in columns.iter().enumerate() {
                self.mark(row, column, mover, in_row & in_column);
            }
        }
    }

    /// Lowers the count of the free fields in `row` by 1 in these `games`.
    #[inline(always)]
    pub(super) fn decrement_free_count(&mut self, row: usize, games: Bits<S>) {
        let count = &mut self.free_per_row[row][..digits(N)];
        number::subtract(self.simd, count, &[games]);
    }

    /// Gives the `mover` one field in these `games`, and returns the field's new state. The caller
    /// must lower the row's count of free fields.
    #[inline(always)]
    pub(super) fn mark(
        &mut self,
        row: usize,
        column: usize,
        mover: Player,
        games: Bits<S>,
    ) -> FieldState<S> {
        let is_marked = self.marks[mover as usize][row][column] | games;
        let is_free = self.free[row][column] & !games;
        self.marks[mover as usize][row][column] = is_marked;
        self.free[row][column] = is_free;
        FieldState { is_marked, is_free }
    }

    /// The games in which at least one of `fields` is free.
    #[inline(always)]
    pub(super) fn any_free(&self, fields: &Grid<S, N>) -> Bits<S> {
        let mut games = number::no_games(self.simd);
        for (row_of_fields, row_of_free) in fields.iter().zip(&self.free) {
            // Each row has a result of its own, so that the processor can work on several at once.
            let mut in_row = row_of_fields[0] & row_of_free[0];
            for column in 1..N {
                in_row |= row_of_fields[column] & row_of_free[column];
            }
            games |= in_row;
        }
        games
    }
}
