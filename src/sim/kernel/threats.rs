//! Finds the fields that would complete a line, by sliding a window along every line.

use fearless_simd::{Simd, prelude::*};

use super::number::{Bits, Grid};
use crate::rules::{Line, Rules};

pub(super) struct Lines {
    pub(super) rules: Rules,
    pub(super) diagonals: Vec<Line>,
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
    let exactly = Bits::<S>::splat(simd, if lines.rules.at_least() { 0 } else { u64::MAX });
    macro_rules! by_length {
        ($($win:literal)*) => {
            match lines.rules.win() {
                $($win if $win <= N => on_all_lines::<S, N, $win>(simd, &lines.diagonals, exactly, marks, threats),)*
                win => unreachable!("no kernel is built for lines of {win}"),
            }
        };
    }
    by_length!(2 3 4 5 6 7 8 9 10);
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
    for &mark in &window[2..] {
        at_most_one = lacks_none | (at_most_one & mark);
        lacks_none &= mark;
    }
    at_most_one
}
