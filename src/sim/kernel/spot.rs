//! One field in each game, and a rough way to count fields.
//!
//! Each game has its own field, so a vector of games cannot index a grid with it. It visits all
//! rows instead, and masks out the wrong ones:
//!
//! ```text
//! for one game:   value = grid[row][column]
//! for a vector:   value = OR over all r and c of (rows[r] AND columns[c] AND grid[r][c])
//! ```

use fearless_simd::Simd;

use super::number::{self, Bits, Grid};

/// One field in each game, or none, given by its row and its column.
#[derive(Clone, Copy)]
pub(super) struct Spot<S: Simd, const N: usize> {
    /// For each row, the games whose field is in it.
    pub(super) rows: [Bits<S>; N],
    /// For each column, the games whose field is in it.
    pub(super) columns: [Bits<S>; N],
}

impl<S: Simd, const N: usize> Spot<S, N> {
    /// No field in any game.
    #[inline(always)]
    pub(super) fn nowhere(simd: S) -> Self {
        Self {
            rows: [number::no_games(simd); N],
            columns: [number::no_games(simd); N],
        }
    }

    /// The games whose field is one of `fields`.
    #[inline(always)]
    pub(super) fn is_among(&self, fields: &Grid<S, N>) -> Bits<S> {
        // This is the empty set, made without a `simd` at hand.
        let mut games = self.rows[0] & !self.rows[0];
        for (row_of_fields, &in_row) in fields.iter().zip(&self.rows) {
            let mut at_own_column = row_of_fields[0] & self.columns[0];
            for (&field, &in_column) in row_of_fields.iter().zip(&self.columns).skip(1) {
                at_own_column |= field & in_column;
            }
            games |= in_row & at_own_column;
        }
        games
    }

    /// For each game, the row of `grid` that its field is in.
    #[inline(always)]
    pub(super) fn row_of(&self, grid: &Grid<S, N>) -> [Bits<S>; N] {
        let rows = self.rows;
        let mut own_row = grid[0];
        for (column, entry) in own_row.iter_mut().enumerate() {
            *entry &= rows[0];
            for row in 1..N {
                *entry |= rows[row] & grid[row][column];
            }
        }
        own_row
    }
}

/// A count in each game that only tells none, one and several apart.
#[derive(Clone, Copy)]
pub(super) struct RoughCount<S: Simd> {
    /// The games in which the count is at least 1.
    pub(super) any: Bits<S>,
    /// The games in which the count is at least 2.
    pub(super) several: Bits<S>,
}

impl<S: Simd> RoughCount<S> {
    /// Counts, for each game, the `entries` in which it has its bit.
    #[inline(always)]
    pub(super) fn of<const N: usize>(simd: S, entries: &[Bits<S>; N]) -> Self {
        let mut any = entries[0];
        let mut several = number::no_games(simd);
        for &games in &entries[1..] {
            several |= any & games;
            any |= games;
        }
        Self { any, several }
    }
}
