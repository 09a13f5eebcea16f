//! Gathers what `ttt-stats exact` reports about a pairing of built-in bots.

use num_rational::Ratio;

use super::chances::{Chances, Number};
use super::solver::{ExactError, Odds, Solver};
use crate::bots::{Pairing, Perfect, Roster};
use crate::rules::{Outcome, Question};

type Fraction = Ratio<u64>;

impl Number for Fraction {
    fn whole(number: u8) -> Self {
        Self::from_integer(number.into())
    }
}

/// The exact results of a pairing. Each list has an entry for each start field in ascending order,
/// as the player who takes it sees it.
pub(crate) struct Solution {
    pub(crate) question: Question,
    pub(crate) pairing: Pairing,
    pub(crate) odds: Vec<Odds>,
    /// The chances of a win, a draw and a loss as exact fractions. They are given only up to 9
    /// fields, because the denominators of larger boards do not fit.
    pub(crate) fractions: Option<Vec<[Fraction; 3]>>,
    /// How the game ends if both sides play perfectly after the opening.
    pub(crate) perfect_play: Vec<Outcome>,
}

impl Solution {
    pub(crate) fn new(question: Question, pairing: Pairing) -> Result<Self, ExactError> {
        let roster = Roster::default();
        let solver = Solver::new(question, pairing.bots(&roster))?;
        let fractions = if question.rules().board().is_tiny() {
            let per_opening = solver.chances_per_opening::<Fraction>()?;
            Some(per_opening.into_iter().map(Chances::to_array).collect())
        } else {
            None
        };
        Ok(Self {
            question,
            pairing,
            odds: solver.odds()?,
            fractions,
            perfect_play: perfect_play(&question, &roster.perfect),
        })
    }
}

/// The outcome of perfect play after each start field, on a small board.
fn perfect_play(question: &Question, perfect: &Perfect) -> Vec<Outcome> {
    let position = question.position();
    question
        .fields()
        .iter()
        .filter_map(|opening| perfect.value_of(&position, opening))
        .map(|outcome| outcome.seen_by(position.to_move()))
        .collect()
}
