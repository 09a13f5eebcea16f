//! Turns each game's random choice into a field, as `Dice::pick` does for one game.
//!
//! The candidates are numbered from 0 in reading order, and the choice is one of those numbers. For
//! one game, the field is found like this:
//!
//! ```text
//! rest = choice
//! for each row:
//!     if rest < the number of candidates in the row: this is the row
//!     else: rest -= that number
//! for each candidate in that row:
//!     if rest == 0: this is the field
//!     else: rest -= 1
//! ```
//!
//! A vector of games cannot leave a loop early. So it always subtracts, and a game has found its
//! row or its field where the subtraction goes below zero. Its `rest` then wraps round to at least
//! as much as is still to be subtracted, so that happens only once.

use fearless_simd::Simd;

use super::fraction::Fraction;
use super::number::{self, Bits, Grid, Number, RowCount, digits};
use super::spot::Spot;

/// The fields that a hard bot picks from: the opponent's threats, or all free fields if there are
/// none.
pub(super) struct Candidates<'a, S: Simd, const N: usize> {
    pub(super) free: &'a Grid<S, N>,
    /// The fields that would complete a line for the opponent if they are free.
    pub(super) threats: &'a Grid<S, N>,
    /// The games in which there is nothing to block.
    pub(super) unforced: Bits<S>,
}

impl<S: Simd, const N: usize> Candidates<'_, S, N> {
    /// The games in which this field is a candidate.
    #[inline(always)]
    fn at(&self, row: usize, column: usize) -> Bits<S> {
        self.free[row][column] & (self.threats[row][column] | self.unforced)
    }
}

/// Sets `spot` to a random one of the `candidates` in every game.
///
/// The games differ in their number of candidates, so these are counted first, with `per_row` as
/// working space. No game has more than `free` of them.
#[inline(always)]
pub(super) fn among_candidates<S: Simd, const N: usize>(
    simd: S,
    candidates: &Candidates<'_, S, N>,
    free: usize,
    fraction: &mut Fraction<S>,
    per_row: &mut [RowCount<S>; N],
    spot: &mut Spot<S, N>,
) {
    let no_games = number::no_games(simd);
    let mut total = number::zero(simd);
    for (row, stored_count) in per_row.iter_mut().enumerate() {
        let mut count = number::zero(simd);
        // One addition counts two fields: one as the addend, and one as the carry.
        for pair in 0..N.div_ceil(2) {
            let mut addend = number::zero(simd);
            addend[0] = candidates.at(row, 2 * pair);
            let carry = if 2 * pair + 1 < N {
                candidates.at(row, 2 * pair + 1)
            } else {
                no_games
            };
            number::add::<S>(&mut count[..digits(N)], &addend, carry);
        }
        number::add::<S>(&mut total[..digits(N * N - 1)], &count, no_games);
        stored_count[..digits(N)].copy_from_slice(&count[..digits(N)]);
    }
    fraction.choose_below_each(&total, free);

    *spot = Spot::nowhere(simd);
    let within_row = find_row::<S, N>(simd, !no_games, fraction.choice, per_row, &mut spot.rows);
    let mut in_row = [no_games; N];
    for (row, &games) in spot.rows.iter().enumerate() {
        for (column, candidate) in in_row.iter_mut().enumerate() {
            *candidate |= games & candidates.at(row, column);
        }
    }
    find_column::<S, N>(simd, !no_games, within_row, &in_row, &mut spot.columns);
}

/// Finds the row of candidate number `rest`, given how many candidates there are `per_row`. Adds
/// the `picking` games to that entry of `rows`, and returns the candidate's number within its row.
#[inline(always)]
pub(super) fn find_row<S: Simd, const N: usize>(
    simd: S,
    picking: Bits<S>,
    mut rest: Number<S>,
    per_row: &[RowCount<S>; N],
    rows: &mut [Bits<S>; N],
) -> Number<S> {
    let mut within_row = number::zero(simd);
    for (row, count) in rows.iter_mut().zip(per_row) {
        let rest_before = rest;
        let found = number::subtract(simd, &mut rest[..digits(N * N - 1)], &count[..digits(N)]);
        for (digit, &digit_before) in within_row[..digits(N - 1)].iter_mut().zip(&rest_before) {
            *digit |= digit_before & found;
        }
        *row |= found & picking;
    }
    within_row
}

/// Finds the column of candidate number `rest` among the candidates `in_row`, and adds the
/// `picking` games to that entry of `columns`.
#[inline(always)]
pub(super) fn find_column<S: Simd, const N: usize>(
    simd: S,
    picking: Bits<S>,
    mut rest: Number<S>,
    in_row: &[Bits<S>; N],
    columns: &mut [Bits<S>; N],
) {
    for (column, &is_candidate) in columns.iter_mut().zip(in_row) {
        let found = number::subtract(simd, &mut rest[..digits(N - 1)], &[is_candidate]);
        *column |= found & picking;
    }
}
