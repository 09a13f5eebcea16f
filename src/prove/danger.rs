//! Guesses the breaker's best move in the relaxed game. A poor guess costs time, and nothing else.
//!
//! The weight on a field is a poor guide by itself. Needs on one line share their fields, so one
//! pair serves them all. The maker wins by fields on which heavy lines cross.

use super::needs::{FULL_WEIGHT, Need};
use crate::rules::{BitSet, DIRECTION_COUNT, Field, PerField, Windows};

/// The weight of the needs through a field in each direction, as a share of the full weight.
type Weights = [f32; DIRECTION_COUNT];

/// Puts those of the `moves` first that take the most weight and danger out of `needs`.
pub(super) fn sort_by_relief<const WORDS: usize>(
    moves: &mut [Field],
    needs: &[Need<WORDS>],
    windows: &Windows<WORDS>,
) {
    let mut weights: PerField<Weights, WORDS> = PerField::all([0.0; DIRECTION_COUNT]);
    for need in needs {
        for field in need.fields {
            weights[field][windows.direction(need.window)] += share_of(need);
        }
    }
    let mut reliefs: PerField<f32, WORDS> = PerField::all(0.0);
    for &field in moves.iter() {
        reliefs[field] = relief(field, &weights, needs, windows);
    }
    moves.sort_by(|&one, &other| reliefs[other].total_cmp(&reliefs[one]));
}

/// The weight of the needs through `field`, and the danger that goes with them on all their fields.
fn relief<const WORDS: usize>(
    field: Field,
    weights: &PerField<Weights, WORDS>,
    needs: &[Need<WORDS>],
    windows: &Windows<WORDS>,
) -> f32 {
    let mut lost: PerField<f32, WORDS> = PerField::all(0.0);
    let mut lines: [BitSet<WORDS>; DIRECTION_COUNT] = [BitSet::EMPTY; DIRECTION_COUNT];
    for need in needs.iter().filter(|need| need.fields.contains(field)) {
        let line = &mut lines[windows.direction(need.window)];
        *line = *line | need.fields;
        for other in need.fields {
            lost[other] += share_of(need);
        }
    }
    let mut relief = lost[field] + danger(weights[field]);
    for (direction, line) in lines.into_iter().enumerate() {
        for other in line - BitSet::of(field) {
            let mut after = weights[other];
            after[direction] -= lost[other];
            relief += danger(weights[other]) - danger(after);
        }
    }
    relief
}

/// How much the lines through a field gain by crossing. The factors are fitted on boards from 7x8
/// with five to 15x15 with eight.
#[inline(always)]
fn danger(weights: Weights) -> f32 {
    let mut sum = 0.0;
    let mut products = 0.0;
    for weight in weights {
        products += sum * weight;
        sum += weight;
    }
    3.0 * products + 4.0 * products * products
}

#[inline(always)]
fn share_of<const WORDS: usize>(need: &Need<WORDS>) -> f32 {
    need.weight as f32 / FULL_WEIGHT as f32
}
