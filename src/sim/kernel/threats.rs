//! Finds a player's threats, which are the free fields on which the player would complete a line.
//!
//! For one game in which W marks in a line win:
//!
//! ```text
//! for each row, column and diagonal:
//!     for each window of W neighbouring fields on it:
//!         if the player has all of the window's fields but at most one,
//!         and, where exactly W are needed, neither of the fields just outside it:
//!             note all fields of the window
//! threats = the noted fields that are free
//! ```
//!
//! Noting the whole window is cheaper than finding the field that it lacks. So a grid that is
//! called `threats` also holds fields that are taken, and its readers keep only the free ones.

use fearless_simd::{Simd, prelude::*};

use super::number::{self, Bits, Grid};
use super::spot::{RoughCount, Spot};
use crate::rules::Rules;

/// A row, a column or a diagonal: the `length` fields with the indexes `first`, `first + step`, and
/// so on.
#[derive(Clone, Copy)]
struct LaneLine {
    first: usize,
    step: usize,
    length: usize,
}

/// As `KEEP_OLD`, this has the threats on a line replace those that were stored for its fields.
const REPLACE: bool = false;
/// As `KEEP_OLD`, this has the threats on a line join those that were stored for its fields.
const JOIN: bool = true;

/// Evaluates `$call` with the length of a winning line as a constant named `$win`. Code is
/// generated for each length that fits a board of `$size`.
macro_rules! with_constant_win {
    ($rules:expr, $size:ident, $win:ident => $call:expr) => {
        with_constant_win!($rules, $size, $win, $call, 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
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

/// The games in which a line must have exactly the winning length. That is all of them or none.
#[inline(always)]
fn needs_exact_length<S: Simd>(simd: S, rules: Rules) -> Bits<S> {
    Bits::<S>::splat(simd, if rules.at_least() { 0 } else { u64::MAX })
}

/// Counts the free fields among `threats`, and sets `spot` to the field to block. With no threat
/// that is nowhere, and with several it is meaningless.
#[inline(always)]
pub(super) fn find_field_to_block<S: Simd, const N: usize>(
    simd: S,
    threats: &Grid<S, N>,
    free: &Grid<S, N>,
    spot: &mut Spot<S, N>,
) -> RoughCount<S> {
    let mut columns = [number::no_games(simd); N];
    for row in 0..N {
        let mut in_row = number::no_games(simd);
        for column in 0..N {
            in_row |= threats[row][column] & free[row][column];
            columns[column] |= threats[row][column] & free[row][column];
        }
        spot.rows[row] = in_row;
    }
    spot.columns = columns;
    // Two different fields differ in their row or in their column.
    let row_count = RoughCount::of(simd, &spot.rows);
    let column_count = RoughCount::of(simd, &columns);
    RoughCount {
        any: row_count.any,
        several: row_count.several | column_count.several,
    }
}

/// Finds the `threats` of the player with `marks` on separate lines of N fields each.
#[inline(always)]
pub(super) fn find_on_lines<S: Simd, const N: usize>(
    simd: S,
    rules: Rules,
    marks: &[[Bits<S>; N]],
    threats: &mut [[Bits<S>; N]],
) {
    let whole_line = LaneLine {
        first: 0,
        step: 1,
        length: N,
    };
    for (marks, threats) in marks.iter().zip(threats) {
        with_constant_win!(rules, N, W => {
            let exact = needs_exact_length(simd, rules);
            scan_line::<S, W, REPLACE>(simd, whole_line, exact, marks, threats)
        });
    }
}

/// Finds the `threats` of the player with `marks` on the whole board.
#[inline(always)]
pub(super) fn find_on_board<S: Simd, const N: usize>(
    simd: S,
    rules: Rules,
    marks: &Grid<S, N>,
    threats: &mut Grid<S, N>,
) {
    let marks = marks.as_flattened();
    let threats = threats.as_flattened_mut();
    with_constant_win!(rules, N, W => {
        let exact = needs_exact_length(simd, rules);
        scan_all_lines::<S, N, W>(simd, exact, marks, threats)
    });
}

/// Scans every line of the board that has at least W fields. Each direction is spelled out, because
/// a constant step unrolls into faster code.
#[inline(always)]
fn scan_all_lines<S: Simd, const N: usize, const W: usize>(
    simd: S,
    exact: Bits<S>,
    marks: &[Bits<S>],
    threats: &mut [Bits<S>],
) {
    // The rows cover the board, so they wipe out the threats of the move before.
    for row in 0..N {
        let line = LaneLine {
            first: row * N,
            step: 1,
            length: N,
        };
        scan_line::<S, W, REPLACE>(simd, line, exact, marks, threats);
    }
    for column in 0..N {
        let line = LaneLine {
            first: column,
            step: N,
            length: N,
        };
        scan_line::<S, W, JOIN>(simd, line, exact, marks, threats);
    }
    // The long diagonal has N - W others on either side that are long enough.
    for diagonal in 0..2 * (N - W) + 1 {
        // A diagonal starts either some fields down from a top corner, or some fields aside from
        // it.
        let down = (N - W).saturating_sub(diagonal);
        let aside = diagonal.saturating_sub(N - W);
        let length = N - down - aside;
        let from_top_left = LaneLine {
            first: down * N + aside,
            step: N + 1,
            length,
        };
        scan_line::<S, W, JOIN>(simd, from_top_left, exact, marks, threats);
        let from_top_right = LaneLine {
            first: down * N + N - 1 - aside,
            step: N - 1,
            length,
        };
        scan_line::<S, W, JOIN>(simd, from_top_right, exact, marks, threats);
    }
}

/// Slides a window of W fields along `line`, and notes in `threats` the fields of each window that
/// is one mark short of a win. In the `exact` games a longer run of marks is no win.
#[inline(always)]
fn scan_line<S: Simd, const W: usize, const KEEP_OLD: bool>(
    simd: S,
    line: LaneLine,
    exact: Bits<S>,
    marks: &[Bits<S>],
    threats: &mut [Bits<S>],
) {
    let no_games = number::no_games(simd);
    let mut window_start = line.first;
    let mut window = [no_games; W];
    for (offset, mark) in window.iter_mut().enumerate() {
        *mark = marks[window_start + offset * line.step];
    }
    // What is noted for a field is collected here, and stored once, when the window leaves it.
    let mut noted = [no_games; W];
    let mut mark_before = no_games;
    for _ in W..line.length {
        let mark_after = marks[window_start + W * line.step];
        let is_nearly_full = lacks_at_most_one::<S, W>(&window);
        // A mark just outside the window would lengthen its run past W.
        let is_too_long = (mark_before | mark_after) & exact;
        let threatens = is_nearly_full & !is_too_long;
        store::<S, KEEP_OLD>(&mut threats[window_start], noted[0] | threatens);

        mark_before = window[0];
        for offset in 1..W {
            noted[offset - 1] = noted[offset] | threatens;
            window[offset - 1] = window[offset];
        }
        window[W - 1] = mark_after;
        window_start += line.step;
    }
    // The last window has no field after it, and all its fields are still to be stored.
    let threatens = lacks_at_most_one::<S, W>(&window) & !(mark_before & exact);
    for (offset, &noted) in noted.iter().enumerate() {
        let field = window_start + offset * line.step;
        store::<S, KEEP_OLD>(&mut threats[field], noted | threatens);
    }
}

/// Stores the games in which a field has been `noted`, with or without those stored before.
#[inline(always)]
fn store<S: Simd, const KEEP_OLD: bool>(stored: &mut Bits<S>, noted: Bits<S>) {
    *stored = if KEEP_OLD { *stored | noted } else { noted };
}

/// The games in which at most one field of the `window` is without a mark.
#[inline(always)]
fn lacks_at_most_one<S: Simd, const W: usize>(window: &[Bits<S>; W]) -> Bits<S> {
    // These two describe the fields that have been looked at so far.
    let mut lacks_none = window[0] & window[1];
    let mut at_most_one = window[0] | window[1];
    // Overlapping windows have pairs of fields in common, so the compiler can reuse the work on
    // them.
    let (pairs, left_over) = window[2..].as_chunks();
    for &[one, other] in pairs {
        at_most_one = (lacks_none & (one | other)) | (at_most_one & (one & other));
        lacks_none &= one & other;
    }
    for &mark in left_over {
        at_most_one = lacks_none | (at_most_one & mark);
    }
    at_most_one
}
