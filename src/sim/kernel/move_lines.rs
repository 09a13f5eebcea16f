//! Finds threats on just the four lines through the last move, which on a large board is much less
//! work than searching all lines.
//!
//! That is enough between two hard bots. There a threat is blocked at once or decides the game, so
//! every threat is new, and a new threat lies on a line through the move that made it. For one
//! game:
//!
//! ```text
//! mark the field
//! for its row, its column and its two diagonals:
//!     copy the line out of the board
//!     find the mover's threats on the copy
//! count the threats
//! if there is exactly one, work out its row and column on the board
//! ```
//!
//! The games of a vector have moved to different fields. But once their lines are copied out, all
//! games have them in the same place, and can be searched together.

use fearless_simd::{Simd, prelude::*};

use super::number::{self, Bits, Grid, Number, digits};
use super::spot::{RoughCount, Spot};
use super::threats;
use crate::rules::{Board, Rules};

/// A set of fields on the four lines in each game. The first index is one of the constants below.
/// The second is the field's column on the line `ROW`, and the field's row on the other three.
type FourLines<S, const N: usize> = [[Bits<S>; N]; 4];

const ROW: usize = 0;
const COLUMN: usize = 1;
/// The diagonal that runs down to the right. Its fields share the number `row + N - 1 - column`.
const FALLING: usize = 2;
/// The diagonal that runs up to the right. Its fields share the number `row + column`.
const RISING: usize = 3;

/// The fields that each side has or can still take.
pub(super) struct OpenFields<'a, S: Simd, const N: usize> {
    pub(super) mover: &'a Grid<S, N>,
    pub(super) opponent: &'a mut Grid<S, N>,
}

/// Copies of the four lines through each game's last move.
pub(super) struct MoveLines<S: Simd, const N: usize> {
    simd: S,
    /// The mover's marks. Where a diagonal has left the board, it is neither marked nor free.
    marks: FourLines<S, N>,
    free: FourLines<S, N>,
    /// The fields that would complete a line for the mover if they are free.
    threats: FourLines<S, N>,
    /// For each diagonal, by its number, the games whose move is on it: `[falling, rising]`.
    diagonals: [[Bits<S>; 2 * Board::MAX_SIDE]; 2],
    /// Where the move is: `[row, column]`.
    coordinates: [Number<S>; 2],
}

impl<S: Simd, const N: usize> MoveLines<S, N> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let no_games = number::no_games(simd);
        let coordinates = [number::zero(simd); 2];
        let empty = [[no_games; N]; 4];
        Self {
            simd,
            marks: empty,
            free: empty,
            threats: empty,
            diagonals: [[no_games; _]; 2],
            coordinates,
        }
    }

    /// Copies the row of `spot` before the move is made, and returns its free fields.
    #[inline(always)]
    pub(super) fn copy_row(
        &mut self,
        open: &OpenFields<'_, S, N>,
        spot: &Spot<S, N>,
    ) -> &[Bits<S>; N] {
        let rows = spot.rows;
        for column in 0..N {
            let mut to_mover = number::no_games(self.simd);
            let mut to_opponent = number::no_games(self.simd);
            for (row, &in_row) in rows.iter().enumerate() {
                to_mover |= in_row & open.mover[row][column];
                to_opponent |= in_row & open.opponent[row][column];
            }
            self.set(ROW, column, to_mover, to_opponent);
        }
        &self.free[ROW]
    }

    /// Gives the mover the field at `spot`, and copies the other three lines through it. Both are
    /// done in one pass over the grids.
    #[inline(always)]
    pub(super) fn place_and_copy(&mut self, mut open: OpenFields<'_, S, N>, spot: &Spot<S, N>) {
        self.locate_move(spot);
        // Rows that are done together share what they read, but each needs nine registers. Only
        // AVX-512 has enough for several.
        let mut row = 0;
        if Bits::<S>::LEN >= 8 {
            while row + 3 <= N {
                self.place_and_copy_in_rows::<3>(row, &mut open, spot);
                row += 3;
            }
            if row + 2 == N {
                self.place_and_copy_in_rows::<2>(row, &mut open, spot);
                row += 2;
            }
        }
        for row in row..N {
            self.place_and_copy_in_rows::<1>(row, &mut open, spot);
        }
        for (column, &games) in spot.columns.iter().enumerate() {
            self.marks[ROW][column] |= games;
            self.free[ROW][column] &= !games;
        }
    }

    /// Does the work of [`Self::place_and_copy`] for `ROWS` rows from `first_row` on.
    #[inline(always)]
    fn place_and_copy_in_rows<const ROWS: usize>(
        &mut self,
        first_row: usize,
        open: &mut OpenFields<'_, S, N>,
        spot: &Spot<S, N>,
    ) {
        let no_games = number::no_games(self.simd);
        let falling = &self.diagonals[0][first_row..][..N - 1 + ROWS];
        let rising = &self.diagonals[1][first_row..][..N - 1 + ROWS];
        let open_to_mover = &open.mover[first_row..][..ROWS];
        let open_to_opponent = &mut open.opponent[first_row..][..ROWS];
        // For each row, the games whose move is in it, and those whose move is on a diagonal
        // through its field in the present column.
        let mut in_row = [no_games; ROWS];
        let mut on_falling = [no_games; ROWS];
        let mut on_rising = [no_games; ROWS];
        in_row.copy_from_slice(&spot.rows[first_row..][..ROWS]);
        on_falling[..ROWS - 1].copy_from_slice(&falling[N..]);
        on_rising[1..].copy_from_slice(&rising[..ROWS - 1]);

        // The column and the two diagonals each cross a row in at most one field.
        let mut to_mover = [[no_games; 3]; ROWS];
        let mut to_opponent = [[no_games; 3]; ROWS];
        for column in 0..N {
            // With each column, a falling diagonal goes down a row and a rising one goes up.
            for row in 1..ROWS {
                on_falling[ROWS - row] = on_falling[ROWS - row - 1];
                on_rising[row - 1] = on_rising[row];
            }
            on_falling[0] = falling[N - 1 - column];
            on_rising[ROWS - 1] = rising[ROWS - 1 + column];
            let on_column = spot.columns[column];

            for row in 0..ROWS {
                let is_open_to_mover = open_to_mover[row][column];
                let is_open_to_opponent =
                    open_to_opponent[row][column] & !(in_row[row] & on_column);
                open_to_opponent[row][column] = is_open_to_opponent;
                let on_line = [on_column, on_falling[row], on_rising[row]];
                for line in 0..3 {
                    to_mover[row][line] |= on_line[line] & is_open_to_mover;
                    to_opponent[row][line] |= on_line[line] & is_open_to_opponent;
                }
            }
        }
        for row in 0..ROWS {
            for (index, line) in [COLUMN, FALLING, RISING].into_iter().enumerate() {
                self.set(
                    line,
                    first_row + row,
                    to_mover[row][index],
                    to_opponent[row][index],
                );
            }
        }
    }

    /// Sets one field of a copied line from the games in which it is open to each side.
    #[inline(always)]
    fn set(&mut self, line: usize, index: usize, to_mover: Bits<S>, to_opponent: Bits<S>) {
        self.marks[line][index] = to_mover & !to_opponent;
        self.free[line][index] = to_mover & to_opponent;
    }

    /// Works out the coordinates and the two diagonals of the move at `spot`.
    #[inline(always)]
    fn locate_move(&mut self, spot: &Spot<S, N>) {
        let simd = self.simd;
        let diagonal_digits = digits(2 * N - 2);
        let row = number::from_one_hot(simd, &spot.rows);
        let column = number::from_one_hot(simd, &spot.columns);
        let mut column_from_right = number::constant(simd, N - 1);
        number::subtract(simd, &mut column_from_right[..digits(N - 1)], &column);
        // Adding the row to these gives the numbers of the falling and the rising diagonal.
        let columns = [column_from_right, column];
        for (diagonals, mut diagonal) in self.diagonals.iter_mut().zip(columns) {
            let no_carry = number::no_games(simd);
            number::add::<S>(&mut diagonal[..diagonal_digits], &row, no_carry);
            let all_games = !number::no_games(simd);
            number::to_one_hot::<S>(all_games, &diagonal, &mut diagonals[..2 * N - 1]);
        }
        self.coordinates = [row, column];
    }

    /// Counts the mover's threats on the copied lines, and moves `spot` from the last move to the
    /// field to block. With no threat that is nowhere, and with several it is meaningless.
    #[inline(always)]
    pub(super) fn find_field_to_block(
        &mut self,
        rules: Rules,
        spot: &mut Spot<S, N>,
    ) -> RoughCount<S> {
        let simd = self.simd;
        let no_games = number::no_games(self.simd);
        threats::find_on_lines::<S, N>(simd, rules, &self.marks, &mut self.threats);

        // For each of the four lines, the games that have a threat on it.
        let mut on_line = [no_games; 4];
        // The threats outside the move's row, by their row, and those in it, by their column.
        let mut off_row = [no_games; N];
        let mut in_row = [no_games; N];
        for index in 0..N {
            in_row[index] = self.threats[ROW][index] & self.free[ROW][index];
            on_line[ROW] |= in_row[index];
            for line in [COLUMN, FALLING, RISING] {
                on_line[line] |= self.threats[line][index] & self.free[line][index];
                off_row[index] |= self.threats[line][index] & self.free[line][index];
            }
        }
        // The lines meet only in the move, so threats on two of them are two fields.
        let mut count = RoughCount::of(simd, &on_line);
        let several_in_row = RoughCount::of(simd, &in_row).several;
        let several_off_row = RoughCount::of(simd, &off_row).several;
        count.several |= several_in_row | several_off_row;

        // A threat outside the row still lacks its column. If it is `shift` rows below the move,
        // that is column + shift on the falling diagonal, and column - shift on the rising one.
        let [row, mut column] = self.coordinates;
        let width = digits(N - 1);
        let mut shift = number::from_one_hot(simd, &off_row);
        number::subtract(simd, &mut shift[..width], &row);
        // To subtract is to add the inverted digits and a carry of 1. On the column, 0 is added.
        for digit in &mut shift[..width] {
            *digit = (*digit & on_line[FALLING]) | (!*digit & on_line[RISING]);
        }
        number::add::<S>(&mut column[..width], &shift, on_line[RISING]);

        number::to_one_hot::<S>(count.any & !on_line[ROW], &column, &mut spot.columns);
        for index in 0..N {
            spot.rows[index] = off_row[index] | (spot.rows[index] & on_line[ROW]);
            spot.columns[index] |= in_row[index];
        }
        count
    }
}
