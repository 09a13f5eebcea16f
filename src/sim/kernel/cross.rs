//! The four lines through each game's last move. Between hard bots a threat is blocked at once or
//! decides the game, so all threats are new, and they lie on these lines.

use fearless_simd::Simd;

use super::boards::Boards;
use super::number::{self, Bits, Number, digits};
use super::spot::{Count, Spot};
use super::threats;
use crate::rules::{Board, Player, Rules};

/// A fact about the fields of the four lines: the row by column, the others by row.
type Lines<S, const N: usize> = [[Bits<S>; N]; 4];

const ROW: usize = 0;
const COLUMN: usize = 1;
/// The diagonal with the number `row + N - 1 - column`.
const FALLING: usize = 2;
/// The diagonal with the number `row + column`.
const RISING: usize = 3;

pub(super) struct Cross<S: Simd, const N: usize> {
    simd: S,
    /// The mover's. Beyond the board a diagonal's fields are neither marked nor free.
    marks: Lines<S, N>,
    free: Lines<S, N>,
    threats: Lines<S, N>,
    /// Per falling and per rising diagonal, the games whose move is on it.
    diagonals: [[Bits<S>; 2 * Board::LARGEST.size()]; 2],
    /// The row and the column of the move.
    at: [Number<S>; 2],
}

impl<S: Simd, const N: usize> Cross<S, N> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let (none, at) = (number::none(simd), [number::zero(simd); 2]);
        let empty = [[none; N]; 4];
        Self {
            simd,
            marks: empty,
            free: empty,
            threats: empty,
            diagonals: [[none; _]; 2],
            at,
        }
    }

    /// Makes the move and gathers its lines, in one pass over the boards.
    #[inline(always)]
    pub(super) fn place(
        &mut self,
        boards: &mut Boards<S, N>,
        mover: Player,
        spot: &Spot<S, N>,
        free_in_row: &[Bits<S>; N],
    ) {
        self.find_diagonals(spot);
        let [falling, rising] = &self.diagonals;
        for row in 0..N {
            let in_row = spot.rows[row];
            boards.count_off(row, in_row);
            let (mut marks, mut free) =
                ([number::none(self.simd); 3], [number::none(self.simd); 3]);
            for column in 0..N {
                let on_lines = [
                    spot.columns[column],
                    falling[row + N - 1 - column],
                    rising[row + column],
                ];
                let (is_marked, is_free) = boards.mark(row, column, mover, in_row & on_lines[0]);
                for line in 0..3 {
                    marks[line] |= on_lines[line] & is_marked;
                    free[line] |= on_lines[line] & is_free;
                }
            }
            [
                self.marks[COLUMN][row],
                self.marks[FALLING][row],
                self.marks[RISING][row],
            ] = marks;
            [
                self.free[COLUMN][row],
                self.free[FALLING][row],
                self.free[RISING][row],
            ] = free;
        }
        spot.row_of(&boards.marks[mover as usize], &mut self.marks[ROW]);
        for (column, free) in self.free[ROW].iter_mut().enumerate() {
            *free = free_in_row[column] & !spot.columns[column];
        }
    }

    #[inline(always)]
    fn find_diagonals(&mut self, spot: &Spot<S, N>) {
        let (simd, width) = (self.simd, digits(2 * N - 2));
        let [row, column] = [
            number::place_among(simd, &spot.rows),
            number::place_among(simd, &spot.columns),
        ];
        let mut from_the_right = number::constant(simd, N - 1);
        number::subtract(simd, &mut from_the_right[..digits(N - 1)], &column);
        for (diagonals, mut diagonal) in self.diagonals.iter_mut().zip([from_the_right, column]) {
            number::add::<S>(&mut diagonal[..width], &row, number::none(simd));
            number::set_place::<S>(!number::none(simd), &diagonal, &mut diagonals[..2 * N - 1]);
        }
        self.at = [row, column];
    }

    /// Counts the winning fields on the lines, and moves `spot` to the one that is to be blocked.
    #[inline(always)]
    pub(super) fn find_block(&mut self, rules: Rules, spot: &mut Spot<S, N>) -> Count<S> {
        let (simd, none) = (self.simd, number::none(self.simd));
        threats::on_each::<S, N>(simd, rules, &self.marks, &mut self.threats);
        let (mut on_line, mut off_row) = ([none; 4], [none; N]);
        let mut in_row = [none; N];
        for place in 0..N {
            in_row[place] = self.threats[ROW][place] & self.free[ROW][place];
            on_line[ROW] |= in_row[place];
            for line in [COLUMN, FALLING, RISING] {
                on_line[line] |= self.threats[line][place] & self.free[line][place];
                off_row[place] |= self.threats[line][place] & self.free[line][place];
            }
        }
        // The lines meet only in the move, so threats on two of them are two fields.
        let mut count = Count::of(simd, &on_line);
        count.several |= Count::of(simd, &in_row).several | Count::of(simd, &off_row).several;

        // A diagonal goes as many columns aside as it goes rows down.
        let ([row, mut column], width) = (self.at, digits(N - 1));
        let mut aside = number::place_among(simd, &off_row);
        number::subtract(simd, &mut aside[..width], &row);
        for digit in &mut aside[..width] {
            *digit = (*digit & on_line[FALLING]) | (!*digit & on_line[RISING]);
        }
        number::add::<S>(&mut column[..width], &aside, on_line[RISING]);
        number::set_place::<S>(count.any & !on_line[ROW], &column, &mut spot.columns);
        for place in 0..N {
            spot.rows[place] = off_row[place] | (spot.rows[place] & on_line[ROW]);
            spot.columns[place] |= in_row[place];
        }
        count
    }
}
