//! A field in each game, by its row and its column.

use fearless_simd::Simd;

use super::number::{self, Bits, Grid};

pub(super) struct Spot<S: Simd, const N: usize> {
    /// Per row, the games whose field is in it.
    pub(super) rows: [Bits<S>; N],
    pub(super) columns: [Bits<S>; N],
}

impl<S: Simd, const N: usize> Spot<S, N> {
    #[inline(always)]
    pub(super) fn nowhere(simd: S) -> Self {
        Self {
            rows: [number::none(simd); N],
            columns: [number::none(simd); N],
        }
    }

    /// The games whose field is one of `fields`.
    #[inline(always)]
    pub(super) fn is_among(&self, fields: &Grid<S, N>) -> Bits<S> {
        let mut hit = self.rows[0] & !self.rows[0];
        for (fields, &in_row) in fields.iter().zip(&self.rows) {
            let mut in_column = fields[0] & self.columns[0];
            for (&field, &column) in fields.iter().zip(&self.columns).skip(1) {
                in_column |= field & column;
            }
            hit |= in_row & in_column;
        }
        hit
    }

    /// Each game's own row of `grid`.
    #[inline(always)]
    pub(super) fn row_of(&self, grid: &Grid<S, N>, row_of_grid: &mut [Bits<S>; N]) {
        let rows = self.rows;
        for (column, found) in row_of_grid.iter_mut().enumerate() {
            let mut sum = rows[0] & grid[0][column];
            for row in 1..N {
                sum |= rows[row] & grid[row][column];
            }
            *found = sum;
        }
    }
}

/// The games that have a bit in some of the `places`, and those that have several.
#[derive(Clone, Copy)]
pub(super) struct Count<S: Simd> {
    pub(super) any: Bits<S>,
    pub(super) several: Bits<S>,
}

impl<S: Simd> Count<S> {
    #[inline(always)]
    pub(super) fn of<const N: usize>(simd: S, places: &[Bits<S>; N]) -> Self {
        let (mut any, mut several) = (places[0], number::none(simd));
        for &games in &places[1..] {
            several |= any & games;
            any |= games;
        }
        Self { any, several }
    }
}
