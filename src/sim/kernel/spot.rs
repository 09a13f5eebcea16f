//! A field in each game, by its row and its column.

use fearless_simd::{Simd, prelude::*};

use super::number::Bits;

pub(super) struct Spot<S: Simd, const N: usize> {
    /// Per row, the games whose field is in it.
    pub(super) rows: [Bits<S>; N],
    pub(super) columns: [Bits<S>; N],
}

impl<S: Simd, const N: usize> Spot<S, N> {
    #[inline(always)]
    pub(super) fn nowhere(simd: S) -> Self {
        Self { rows: [Bits::<S>::splat(simd, 0); N], columns: [Bits::<S>::splat(simd, 0); N] }
    }

    /// The games that have a field, and those that have several: two fields lie in two rows or in
    /// two columns.
    #[inline(always)]
    pub(super) fn any_and_several(&self) -> (Bits<S>, Bits<S>) {
        let (mut in_rows, mut in_columns) = (self.rows[0], self.columns[0]);
        let mut several = in_rows & !in_rows;
        for place in 1..N {
            several |= (in_rows & self.rows[place]) | (in_columns & self.columns[place]);
            in_rows |= self.rows[place];
            in_columns |= self.columns[place];
        }
        (in_rows, several)
    }

    /// Adds the fields of games that have none here.
    #[inline(always)]
    pub(super) fn join(&mut self, other: &Self) {
        for place in 0..N {
            self.rows[place] |= other.rows[place];
            self.columns[place] |= other.columns[place];
        }
    }
}
