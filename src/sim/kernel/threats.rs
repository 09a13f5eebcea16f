//! Finds the fields that would complete a line, by sliding a window along every line.

use fearless_simd::{Simd, prelude::*};

use super::number::{Bits, Grid};
use super::spot::Spot;
use crate::rules::{Board, FieldSet, Rules};

const MOST_ROWS: usize = Board::LARGEST.size();

/// The fields `first`, `first + step` and so on.
#[derive(Clone, Copy)]
struct Line {
    first: usize,
    step: usize,
    length: usize,
}

pub(super) struct Lines {
    pub(super) rules: Rules,
    diagonals: Vec<Line>,
    /// Whether it is less work to pick out the four lines through the last move than to scan all.
    pub(super) are_many: bool,
}

impl Lines {
    /// For lines of at least 2.
    pub(super) fn new(rules: Rules) -> Self {
        let (size, lines) = (rules.size(), rules.whole_lines());
        let windows: usize = lines.iter().map(|line| line.len() + 1 - rules.win()).sum();
        let line = |fields: &FieldSet| {
            let fields = fields.indices();
            Line { first: fields[0], step: fields[1] - fields[0], length: fields.len() }
        };
        Self {
            rules,
            diagonals: lines[2 * size..].iter().map(line).collect(),
            are_many: 5 * windows > 9 * size * size,
        }
    }
}

/// Calls a function with the length of a winning line as the constant `$win`.
macro_rules! by_length {
    ($rules:expr, $size:ident, $win:ident => $call:expr) => {
        by_length!($rules, $size, $win, $call, 2 3 4 5 6 7 8 9 10)
    };
    ($rules:expr, $size:ident, $win:ident, $call:expr, $($length:literal)*) => {
        match $rules.win() {
            $($length if const { $length <= $size } => {
                const $win: usize = $length;
                $call
            })*
            win => unreachable!("no kernel is built for lines of {win}"),
        }
    };
}

#[inline(always)]
fn exactly<S: Simd>(simd: S, rules: Rules) -> Bits<S> {
    Bits::<S>::splat(simd, if rules.at_least() { 0 } else { u64::MAX })
}

/// The rows and columns of the free fields among `threats`.
#[inline(always)]
pub(super) fn locate<S: Simd, const N: usize>(
    simd: S,
    threats: &Grid<S, N>,
    free: &Grid<S, N>,
) -> Spot<S, N> {
    let none = Bits::<S>::splat(simd, 0);
    let (mut rows, mut columns) = ([none; N], [none; N]);
    for row in 0..N {
        let mut in_row = none;
        for column in 0..N {
            in_row |= threats[row][column] & free[row][column];
            columns[column] |= threats[row][column] & free[row][column];
        }
        rows[row] = in_row;
    }
    Spot { rows, columns }
}

/// The rows and columns of the winning fields that the `last` of `marks` has made. Each game's own
/// four lines through it are gathered, searched, and laid back on the board.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "rows and columns index several grids at once")]
pub(super) fn locate_new<S: Simd, const N: usize>(
    simd: S,
    rules: Rules,
    last: &Spot<S, N>,
    marks: &Grid<S, N>,
    free: &Grid<S, N>,
) -> Spot<S, N> {
    let none = Bits::<S>::splat(simd, 0);
    // Sums are gathered in plain variables, which stay in registers where an array would not.
    // The games whose last move is on each diagonal, by `row + N - column` and by `row + column`.
    let (mut falling, mut rising) = ([none; 2 * MOST_ROWS], [none; 2 * MOST_ROWS]);
    let (last_rows, last_columns) = (last.rows, last.columns);
    let mut sums = ([none; N], [none; N]);
    for row in 0..N {
        // Each sum follows its diagonal one column on, and leaves the board at a side.
        for column in 0..N {
            sums.0[column] |= last_rows[row] & last_columns[column];
        }
        falling[row + 1] = sums.0[N - 1];
        for column in (1..N).rev() {
            sums.0[column] = sums.0[column - 1];
        }
        sums.0[0] = none;
    }
    for row in 0..N {
        for column in 0..N {
            sums.1[column] |= last_rows[row] & last_columns[column];
        }
        rising[row] = sums.1[0];
        for column in 1..N {
            sums.1[column - 1] = sums.1[column];
        }
        sums.1[N - 1] = none;
    }
    for column in 1..N {
        (falling[2 * N - column], rising[N + column - 1]) = (sums.0[column], sums.1[column - 1]);
    }

    // The row by column; the column and the diagonals by row, with nothing beyond the board.
    let mut lines = [[none; N]; 4];
    for place in 0..N {
        let [mut in_row, mut in_column, mut in_falling, mut in_rising] = [none; 4];
        for other in 0..N {
            in_row |= marks[other][place] & last_rows[other];
            in_column |= marks[place][other] & last_columns[other];
            in_falling |= marks[place][other] & falling[place + N - other];
            in_rising |= marks[place][other] & rising[place + other];
        }
        (lines[0][place], lines[1][place], lines[2][place], lines[3][place]) =
            (in_row, in_column, in_falling, in_rising);
    }
    let (mut found, whole) = (lines, Line { first: 0, step: 1, length: N });
    for (line, found) in lines.iter().zip(&mut found) {
        by_length!(rules, N, W => along::<S, W, false>(simd, whole, exactly(simd, rules), line, found));
    }

    let (mut rows, mut columns) = (last_rows, [none; N]);
    for row in 0..N {
        let mut in_row = none;
        for column in 0..N {
            let straight = (found[0][column] & last_rows[row]) | (found[1][row] & last_columns[column]);
            let slanting =
                (found[2][row] & falling[row + N - column]) | (found[3][row] & rising[row + column]);
            in_row |= (straight | slanting) & free[row][column];
            columns[column] |= (straight | slanting) & free[row][column];
        }
        rows[row] = in_row;
    }
    Spot { rows, columns }
}

/// Sets `threats` to the fields of every window that lacks at most one of `marks`. The free ones
/// among them are the winning fields.
#[inline(always)]
pub(super) fn find<S: Simd, const N: usize>(
    simd: S,
    lines: &Lines,
    marks: &Grid<S, N>,
    threats: &mut Grid<S, N>,
) {
    let (marks, threats) = (marks.as_flattened(), threats.as_flattened_mut());
    by_length!(lines.rules, N, W => on_all_lines::<S, N, W>(simd, &lines.diagonals, exactly(simd, lines.rules), marks, threats));
}

/// Rows and columns are spelled out, since constant steps and lengths unroll into faster code.
#[inline(always)]
fn on_all_lines<S: Simd, const N: usize, const W: usize>(
    simd: S,
    diagonals: &[Line],
    exactly: Bits<S>,
    marks: &[Bits<S>],
    threats: &mut [Bits<S>],
) {
    // The rows cover the board, so they wipe out the old threats.
    for row in 0..N {
        along::<S, W, false>(simd, Line { first: row * N, step: 1, length: N }, exactly, marks, threats);
    }
    for column in 0..N {
        along::<S, W, true>(simd, Line { first: column, step: N, length: N }, exactly, marks, threats);
    }
    for &diagonal in diagonals {
        along::<S, W, true>(simd, diagonal, exactly, marks, threats);
    }
}

#[inline(always)]
fn along<S: Simd, const W: usize, const KEEP: bool>(
    simd: S,
    line: Line,
    exactly: Bits<S>,
    marks: &[Bits<S>],
    threats: &mut [Bits<S>],
) {
    let none = Bits::<S>::splat(simd, 0);
    let mut first = line.first;
    let mut window = [none; W];
    for (offset, mark) in window.iter_mut().enumerate() {
        *mark = marks[first + offset * line.step];
    }
    // What has been found for the window's fields, stored when the window leaves them.
    let mut found = [none; W];
    let mut before = none;
    for _ in W..line.length {
        let after = marks[first + W * line.step];
        // A mark just outside the window would lengthen its run past W.
        let ripe = lacks_at_most_one::<S, W>(&window) & !((before | after) & exactly);
        store::<S, KEEP>(&mut threats[first], found[0] | ripe);
        before = window[0];
        for offset in 1..W {
            found[offset - 1] = found[offset] | ripe;
            window[offset - 1] = window[offset];
        }
        window[W - 1] = after;
        first += line.step;
    }
    let ripe = lacks_at_most_one::<S, W>(&window) & !(before & exactly);
    for (offset, &found) in found.iter().enumerate() {
        store::<S, KEEP>(&mut threats[first + offset * line.step], found | ripe);
    }
}

#[inline(always)]
fn store<S: Simd, const KEEP: bool>(threat: &mut Bits<S>, found: Bits<S>) {
    *threat = if KEEP { *threat | found } else { found };
}

#[inline(always)]
fn lacks_at_most_one<S: Simd, const W: usize>(window: &[Bits<S>; W]) -> Bits<S> {
    let (mut lacks_none, mut at_most_one) = (window[0] & window[1], window[0] | window[1]);
    // By pairs, which neighbouring windows have in common.
    let (pairs, rest) = window[2..].as_chunks();
    for &[one, other] in pairs {
        at_most_one = (lacks_none & (one | other)) | (at_most_one & (one & other));
        lacks_none &= one & other;
    }
    for &mark in rest {
        at_most_one = lacks_none | (at_most_one & mark);
    }
    at_most_one
}
