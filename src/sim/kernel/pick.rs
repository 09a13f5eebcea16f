//! The picker of `Dice::pick` for a vector of games: count the candidates, draw, and count off.

use fearless_simd::{Simd, prelude::*};

use super::number::{self, Bits, Fraction, Grid, Number, SMALL, digits};
use super::spot::Spot;

/// Every free field in the `unforced` games, and the free threats in the others.
pub(super) struct Candidates<'a, S: Simd, const N: usize> {
    pub(super) free: &'a Grid<S, N>,
    pub(super) threats: &'a Grid<S, N>,
    pub(super) unforced: Bits<S>,
}

impl<S: Simd, const N: usize> Candidates<'_, S, N> {
    #[inline(always)]
    fn at(&self, row: usize, column: usize) -> Bits<S> {
        self.free[row][column] & (self.threats[row][column] | self.unforced)
    }
}

/// In the `picking` games, the free field with `choice` others before it.
#[inline(always)]
pub(super) fn any_free<S: Simd, const N: usize>(
    simd: S,
    free: &Grid<S, N>,
    per_row: &[Number<S>; N],
    choice: Number<S>,
    picking: Bits<S>,
) -> Spot<S, N> {
    let (rows, within_row) =
        count_off::<S, N, _>(simd, picking, choice, per_row, digits(N), digits(N * N - 1));
    let mut per_column = [[picking]; N];
    for (column, [count]) in per_column.iter_mut().enumerate() {
        *count = rows[0] & free[0][column];
        for row in 1..N {
            *count |= rows[row] & free[row][column];
        }
    }
    Spot { rows, columns: count_off::<S, N, _>(simd, picking, within_row, &per_column, 1, digits(N)).0 }
}

/// Where the games differ in their number of candidates. `per_row` is scratch space, which would be slow to set up for each move.
#[inline(always)]
pub(super) fn among<S: Simd, const N: usize>(
    simd: S,
    candidates: &Candidates<'_, S, N>,
    free: usize,
    fraction: &mut Fraction<S>,
    per_row: &mut [Number<S>; N],
) -> Spot<S, N> {
    let none = Bits::<S>::splat(simd, 0);
    let mut total = number::zero(simd);
    for (row, stored) in per_row.iter_mut().enumerate() {
        let mut count = number::zero(simd);
        // An adder takes two candidates at once: one as the addend, one as the carry.
        for pair in 0..N.div_ceil(2) {
            let mut addend = number::zero(simd);
            addend[0] = candidates.at(row, 2 * pair);
            let carry = if 2 * pair + 1 < N { candidates.at(row, 2 * pair + 1) } else { none };
            number::add::<S>(&mut count, &addend, carry, digits(N));
        }
        number::add::<S>(&mut total, &count, none, digits(N * N - 1));
        stored[..digits(N)].copy_from_slice(&count[..digits(N)]);
    }

    let choice = if const { N > SMALL } {
        fraction.below_apart(&total, free)
    } else {
        fraction.below(&total, free.min(N * N - 1))
    };
    let (rows, within_row) = count_off::<S, N, _>(simd, !none, choice, per_row, digits(N), digits(N * N - 1));

    let mut per_column = [[none]; N];
    for (row, &in_row) in rows.iter().enumerate() {
        for (column, count) in per_column.iter_mut().enumerate() {
            count[0] |= in_row & candidates.at(row, column);
        }
    }
    let (columns, _) = count_off::<S, N, _>(simd, !none, within_row, &per_column, 1, digits(N));
    Spot { rows, columns }
}

/// Finds the group that holds item number `rest`, and the item's number within that group.
#[inline(always)]
fn count_off<S: Simd, const N: usize, const DIGITS: usize>(
    simd: S,
    mut searching: Bits<S>,
    mut rest: Number<S>,
    group_sizes: &[[Bits<S>; DIGITS]; N],
    size_digits: usize,
    rest_digits: usize,
) -> ([Bits<S>; N], Number<S>) {
    let mut groups = [searching; N];
    let mut within = number::zero(simd);
    for (group, size) in groups.iter_mut().zip(group_sizes) {
        let before = rest;
        *group = number::subtract(simd, &mut rest[..rest_digits], &size[..size_digits]) & searching;
        searching &= !*group;
        for (within, &before) in within[..digits(N - 1)].iter_mut().zip(&before) {
            *within |= before & *group;
        }
    }
    (groups, within)
}
