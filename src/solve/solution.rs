//! Gathers what `ttt-stats exact` reports about a pairing of built-in bots.

use num_rational::Ratio;

use super::chances::{Chances, Number};
use super::odds::{ExactError, Odds, Solver};
use crate::bots::{Pairing, Perfect, Roster};
use crate::rules::{Board, Outcome, Position, Rules};

type Fraction = Ratio<u64>;

impl Number for Fraction {
    fn whole(number: u8) -> Self {
        Self::from_integer(number.into())
    }
}

/// The exact results of a pairing. Each list has an entry for each opening field.
pub(crate) struct Solution {
    pub(crate) rules: Rules,
    pub(crate) pairing: Pairing,
    pub(crate) odds: Vec<Odds>,
    /// The chances of a win, a draw and a loss as exact fractions. They are given only up to 3x3,
    /// because the denominators of larger boards do not fit.
    pub(crate) fractions: Option<Vec<[Fraction; 3]>>,
    /// How the game ends if both sides play perfectly after the opening.
    pub(crate) perfect_play: Vec<Outcome>,
}

impl Solution {
    pub(crate) fn new(rules: Rules, pairing: Pairing) -> Result<Self, ExactError> {
        let roster = Roster::default();
        let solver = Solver::new(rules, pairing.bots(&roster))?;
        let fractions = if rules.board() <= Board::CLASSIC {
            let per_opening = solver.chances_per_opening::<Fraction>()?;
            Some(per_opening.into_iter().map(Chances::to_array).collect())
        } else {
            None
        };
        Ok(Self {
            rules,
            pairing,
            odds: solver.odds()?,
            fractions,
            perfect_play: perfect_play(rules, &roster.perfect),
        })
    }
}

/// The outcome of perfect play after each opening, on a board up to 4x4.
fn perfect_play(rules: Rules, perfect: &Perfect) -> Vec<Outcome> {
    let empty = Position::empty(rules);
    rules
        .board()
        .fields()
        .filter_map(|opening| perfect.value_of(&empty, opening))
        .collect()
}
