//! Random positions, for the tests.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::position::Position;
use super::question::Question;
use super::test_referee::random_fields;
use super::variant::Rules;

/// A question about a random position. Any part of the board may be full, and either player may
/// have left threats open.
pub(crate) fn random_question(rules: Rules, seed: u64) -> Question {
    let fields = random_fields(rules, seed);
    let tries = Pcg64::seed_from_u64(!seed).random_range(0..fields.len());
    let mut position = Position::empty(rules);
    let mut moves: Vec<usize> = Vec::new();
    for &field in &fields[..tries] {
        if position.outcome_after(field).is_none() {
            position.take(field);
            moves.push(field.index());
        }
    }
    Question::after(rules, &moves).unwrap()
}
