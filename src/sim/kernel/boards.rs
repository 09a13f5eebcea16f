//! The boards of a vector of games: which fields are marked, and which are free.

use fearless_simd::Simd;

use super::number::{self, Bits, Grid, RowCount, digits};
use super::packing::Merger;
use super::spot::Spot;
use crate::rules::{Board, FieldSet, Player, Position};

/// A board for each game, in a grid of N x N.
#[derive(Clone, Copy)]
pub(super) struct Boards<S: Simd, const N: usize> {
    simd: S,
    pub(super) free: Grid<S, N>,
    /// The fields of each player, indexed by `Player as usize`.
    pub(super) marks: [Grid<S, N>; 2],
    pub(super) free_per_row: FreePerRow<S, N>,
}

impl<S: Simd, const N: usize> Boards<S, N> {
    /// The same `position` in every game.
    #[inline(always)]
    pub(super) fn new(simd: S, position: &Position) -> Self {
        let board = position.rules().board();
        Self {
            simd,
            free: in_every_game(simd, board, position.free()),
            marks: [
                in_every_game(simd, board, position.marks(Player::X)),
                in_every_game(simd, board, position.marks(Player::O)),
            ],
            free_per_row: FreePerRow::new(simd, position),
        }
    }

    /// Packs the boards of `other` in with these.
    #[inline(always)]
    pub(super) fn merge(&mut self, other: &Self, merger: &Merger<S>) {
        merger.merge_all(self.free.as_flattened_mut(), other.free.as_flattened());
        for (own, others) in self.marks.iter_mut().zip(&other.marks) {
            merger.merge_all(own.as_flattened_mut(), others.as_flattened());
        }
        self.free_per_row.merge(&other.free_per_row, merger);
    }

    /// Gives the `mover` the field at `spot` in each game.
    #[inline(always)]
    pub(super) fn place(&mut self, mover: Player, spot: &Spot<S, N>) {
        let columns = spot.columns;
        for (row, &in_row) in spot.rows.iter().enumerate() {
            self.free_per_row.decrement(self.simd, row, in_row);
            for (column, &in_column) in columns.iter().enumerate() {
                let games = in_row & in_column;
                self.marks[mover as usize][row][column] |= games;
                self.free[row][column] &= !games;
            }
        }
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

/// How many fields are free in each row. With this a pick can skip whole rows.
#[derive(Clone, Copy)]
pub(super) struct FreePerRow<S: Simd, const N: usize> {
    pub(super) counts: [RowCount<S>; N],
}

impl<S: Simd, const N: usize> FreePerRow<S, N> {
    /// The counts of the same `position` in every game.
    #[inline(always)]
    pub(super) fn new(simd: S, position: &Position) -> Self {
        let mut free = [0; N];
        for field in position.free().iter() {
            let (row, _) = position.rules().board().row_and_column(field);
            free[row] += 1;
        }
        let mut counts = [[number::no_games(simd); _]; N];
        for (count, free) in counts.iter_mut().zip(free) {
            *count = number::shortened::<S>(&number::constant(simd, free));
        }
        Self { counts }
    }

    /// Lowers the count of `row` by 1 in these `games`.
    #[inline(always)]
    pub(super) fn decrement(&mut self, simd: S, row: usize, games: Bits<S>) {
        number::subtract(simd, &mut self.counts[row][..digits(N)], &[games]);
    }

    #[inline(always)]
    pub(super) fn merge(&mut self, other: &Self, merger: &Merger<S>) {
        for (own, others) in self.counts.iter_mut().zip(&other.counts) {
            merger.merge_all(&mut own[..digits(N)], others);
        }
    }
}

/// The same `fields` of `board` in every game.
#[inline(always)]
pub(super) fn in_every_game<S: Simd, const N: usize>(
    simd: S,
    board: Board,
    fields: FieldSet,
) -> Grid<S, N> {
    let no_games = number::no_games(simd);
    let mut grid = [[no_games; N]; N];
    for field in fields.iter() {
        let (row, column) = board.row_and_column(field);
        grid[row][column] = !no_games;
    }
    grid
}
