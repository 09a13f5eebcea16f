//! The marks of a vector of games.

use fearless_simd::Simd;

use super::number::{self, Bits, Grid, Number, digits};
use super::spot::Spot;
use crate::rules::{Field, Player};

pub(super) struct Boards<S: Simd, const N: usize> {
    simd: S,
    pub(super) free: Grid<S, N>,
    pub(super) marks: [Grid<S, N>; 2],
    pub(super) free_per_row: [Number<S>; N],
}

impl<S: Simd, const N: usize> Boards<S, N> {
    #[inline(always)]
    pub(super) fn empty(simd: S) -> Self {
        let none = number::none(simd);
        Self {
            simd,
            free: [[!none; N]; N],
            marks: [[[none; N]; N]; 2],
            free_per_row: [number::constant(simd, N); N],
        }
    }

    /// Clears the boards of all but X's mark on `opening`.
    #[inline(always)]
    pub(super) fn open(&mut self, opening: Field) {
        let (none, row, column) = (
            number::none(self.simd),
            opening.index() / N,
            opening.index() % N,
        );
        self.free = [[!none; N]; N];
        self.marks = [[[none; N]; N]; 2];
        self.free_per_row = [number::constant(self.simd, N); N];
        (
            self.free[row][column],
            self.marks[Player::X as usize][row][column],
        ) = (none, !none);
        self.free_per_row[row] = number::constant(self.simd, N - 1);
    }

    #[inline(always)]
    pub(super) fn place(&mut self, mover: Player, spot: &Spot<S, N>) {
        let columns = spot.columns;
        for (row, &in_row) in spot.rows.iter().enumerate() {
            self.count_off(row, in_row);
            for (column, &in_column) in columns.iter().enumerate() {
                self.mark(row, column, mover, in_row & in_column);
            }
        }
    }

    /// Notes that these `games` have a free field less in `row`.
    #[inline(always)]
    pub(super) fn count_off(&mut self, row: usize, games: Bits<S>) {
        number::subtract(
            self.simd,
            &mut self.free_per_row[row][..digits(N)],
            &[games],
        );
    }

    /// Gives the `mover` a field in these `games`. Returns where it is now the mover's, and where free.
    #[inline(always)]
    pub(super) fn mark(
        &mut self,
        row: usize,
        column: usize,
        mover: Player,
        games: Bits<S>,
    ) -> (Bits<S>, Bits<S>) {
        let now = (
            self.marks[mover as usize][row][column] | games,
            self.free[row][column] & !games,
        );
        (
            self.marks[mover as usize][row][column],
            self.free[row][column],
        ) = now;
        now
    }

    /// The games in which one of `fields` is free.
    #[inline(always)]
    pub(super) fn any_free(&self, fields: &Grid<S, N>) -> Bits<S> {
        let mut any = number::none(self.simd);
        for (fields, free) in fields.iter().zip(&self.free) {
            // A sum per row keeps the chain of dependent instructions short.
            let mut in_row = fields[0] & free[0];
            for column in 1..N {
                in_row |= fields[column] & free[column];
            }
            any |= in_row;
        }
        any
    }
}
