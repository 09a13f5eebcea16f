//! The picker of `Dice::pick` for a vector of games: count the candidates, draw, and count off.

use fearless_simd::Simd;

use super::boards::Boards;
use super::fraction::Fraction;
use super::number::{self, Bits, Grid, Number, digits};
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

/// Adds to `spot`, in the `picking` games, the free field with `choice` others before it. Leaves
/// the free fields of each game's row in `free_in_row`.
#[inline(always)]
pub(super) fn any_free<S: Simd, const N: usize>(
    simd: S,
    boards: &Boards<S, N>,
    choice: &Number<S>,
    picking: Bits<S>,
    spot: &mut Spot<S, N>,
    free_in_row: &mut [Bits<S>; N],
) {
    let within_row = find_row::<S, N>(simd, picking, *choice, &boards.free_per_row, &mut spot.rows);
    spot.row_of(&boards.free, free_in_row);
    find_column::<S, N>(simd, picking, within_row, free_in_row, &mut spot.columns);
}

/// Sets `spot` where the games differ in their number of candidates, which is at most `free`.
/// `per_row` is scratch space, which would be slow to set up for each move.
#[inline(always)]
pub(super) fn among<S: Simd, const N: usize>(
    simd: S,
    candidates: &Candidates<'_, S, N>,
    free: usize,
    fraction: &mut Fraction<S>,
    per_row: &mut [Number<S>; N],
    spot: &mut Spot<S, N>,
) {
    let none = number::none(simd);
    let mut total = number::zero(simd);
    for (row, stored) in per_row.iter_mut().enumerate() {
        let mut count = number::zero(simd);
        // An adder takes two candidates at once: one as the addend, one as the carry.
        for pair in 0..N.div_ceil(2) {
            let mut addend = number::zero(simd);
            addend[0] = candidates.at(row, 2 * pair);
            let carry = if 2 * pair + 1 < N {
                candidates.at(row, 2 * pair + 1)
            } else {
                none
            };
            number::add::<S>(&mut count[..digits(N)], &addend, carry);
        }
        number::add::<S>(&mut total[..digits(N * N - 1)], &count, none);
        stored[..digits(N)].copy_from_slice(&count[..digits(N)]);
    }
    fraction.choose_below_each(&total, free);

    *spot = Spot::nowhere(simd);
    let within_row = find_row::<S, N>(simd, !none, fraction.choice, per_row, &mut spot.rows);
    let mut in_row = [none; N];
    for (row, &games) in spot.rows.iter().enumerate() {
        for (column, candidate) in in_row.iter_mut().enumerate() {
            *candidate |= games & candidates.at(row, column);
        }
    }
    find_column::<S, N>(simd, !none, within_row, &in_row, &mut spot.columns);
}

/// Adds to `rows` the row of candidate number `rest`, and returns its number within that row.
///
/// A count that falls below zero wraps round to more than is left to count off, so each game is
/// found once.
#[inline(always)]
fn find_row<S: Simd, const N: usize>(
    simd: S,
    picking: Bits<S>,
    mut rest: Number<S>,
    per_row: &[Number<S>; N],
    rows: &mut [Bits<S>; N],
) -> Number<S> {
    let mut within = number::zero(simd);
    for (row, count) in rows.iter_mut().zip(per_row) {
        let before = rest;
        let found = number::subtract(simd, &mut rest[..digits(N * N - 1)], &count[..digits(N)]);
        for (within, &before) in within[..digits(N - 1)].iter_mut().zip(&before) {
            *within |= before & found;
        }
        *row |= found & picking;
    }
    within
}

/// The same for the candidates `in_row`.
#[inline(always)]
fn find_column<S: Simd, const N: usize>(
    simd: S,
    picking: Bits<S>,
    mut rest: Number<S>,
    in_row: &[Bits<S>; N],
    columns: &mut [Bits<S>; N],
) {
    for (column, &candidate) in columns.iter_mut().zip(in_row) {
        *column |= number::subtract(simd, &mut rest[..digits(N - 1)], &[candidate]) & picking;
    }
}
