//! Finds the fields that would complete a line, by sliding a window along every line.

use fearless_simd::{Simd, prelude::*};

use super::number::{self, Bits, Grid};
use super::spot::{Count, Spot};
use crate::rules::Rules;

/// The fields `first`, `first + step` and so on.
#[derive(Clone, Copy)]
struct Line {
    first: usize,
    step: usize,
    length: usize,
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

/// Counts the free fields among `threats`, and moves `spot` to the one that is to be blocked.
#[inline(always)]
pub(super) fn find_block<S: Simd, const N: usize>(
    simd: S,
    threats: &Grid<S, N>,
    free: &Grid<S, N>,
    spot: &mut Spot<S, N>,
) -> Count<S> {
    let mut columns = [number::none(simd); N];
    for row in 0..N {
        let mut in_row = number::none(simd);
        for column in 0..N {
            in_row |= threats[row][column] & free[row][column];
            columns[column] |= threats[row][column] & free[row][column];
        }
        spot.rows[row] = in_row;
    }
    spot.columns = columns;
    // Two fields lie in two rows or in two columns.
    let Count { any, several } = Count::of(simd, &spot.rows);
    Count {
        any,
        several: several | Count::of(simd, &columns).several,
    }
}

/// As `find`, for lines that stand apart.
#[inline(always)]
pub(super) fn on_each<S: Simd, const N: usize>(
    simd: S,
    rules: Rules,
    marks: &[[Bits<S>; N]],
    threats: &mut [[Bits<S>; N]],
) {
    let whole = Line {
        first: 0,
        step: 1,
        length: N,
    };
    for (marks, threats) in marks.iter().zip(threats) {
        by_length!(rules, N, W => along::<S, W, false>(simd, whole, exactly(simd, rules), marks, threats));
    }
}

/// Sets `threats` to the fields of every window that lacks at most one of `marks`. The free ones
/// among them are the winning fields.
#[inline(always)]
pub(super) fn find<S: Simd, const N: usize>(
    simd: S,
    rules: Rules,
    marks: &Grid<S, N>,
    threats: &mut Grid<S, N>,
) {
    let (marks, threats) = (marks.as_flattened(), threats.as_flattened_mut());
    by_length!(rules, N, W => on_all_lines::<S, N, W>(simd, exactly(simd, rules), marks, threats));
}

/// Each direction is spelled out, since constant steps unroll into faster code.
#[inline(always)]
fn on_all_lines<S: Simd, const N: usize, const W: usize>(
    simd: S,
    exactly: Bits<S>,
    marks: &[Bits<S>],
    threats: &mut [Bits<S>],
) {
    // The rows cover the board, so they wipe out the old threats.
    for row in 0..N {
        along::<S, W, false>(
            simd,
            Line {
                first: row * N,
                step: 1,
                length: N,
            },
            exactly,
            marks,
            threats,
        );
    }
    for column in 0..N {
        along::<S, W, true>(
            simd,
            Line {
                first: column,
                step: N,
                length: N,
            },
            exactly,
            marks,
            threats,
        );
    }
    for diagonal in 0..2 * (N - W) + 1 {
        // It starts so far down from a corner, or so far aside.
        let (down, aside) = (
            (N - W).saturating_sub(diagonal),
            diagonal.saturating_sub(N - W),
        );
        let length = N - down - aside;
        along::<S, W, true>(
            simd,
            Line {
                first: down * N + aside,
                step: N + 1,
                length,
            },
            exactly,
            marks,
            threats,
        );
        along::<S, W, true>(
            simd,
            Line {
                first: down * N + N - 1 - aside,
                step: N - 1,
                length,
            },
            exactly,
            marks,
            threats,
        );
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
    let none = number::none(simd);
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
