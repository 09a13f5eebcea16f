//! All that can be known about a pairing of built-in bots.

use num_rational::Ratio;

use super::odds::{Chance, ExactError, Odds, Solver};
use crate::bots::{Pairing, Roster};
use crate::rules::{Board, Outcome, Position, Rules};

/// Only up to 3x3 do the denominators fit.
impl Chance for Ratio<u64> {
    fn whole(number: u8) -> Self {
        Self::from_integer(number.into())
    }
}

/// Each list has an entry per opening.
pub(crate) struct Solution {
    pub(crate) rules: Rules,
    pub(crate) pairing: Pairing,
    pub(crate) odds: Vec<Odds>,
    /// Win, draw and loss, up to 3x3.
    pub(crate) fractions: Option<Vec<[Ratio<u64>; 3]>>,
    pub(crate) perfect_play: Vec<Outcome>,
}

impl Solution {
    pub(crate) fn new(rules: Rules, pairing: Pairing) -> Result<Self, ExactError> {
        let (board, roster, empty) = (rules.board(), Roster::default(), Position::empty(rules));
        let solver = Solver::new(rules, pairing.bots(&roster))?;
        let fractions = (board <= Board::CLASSIC)
            .then(|| solver.openings())
            .transpose()?;
        let perfect_play = board
            .fields()
            .filter_map(|field| roster.perfect.value_of(&empty, field))
            .collect();
        Ok(Self {
            rules,
            pairing,
            odds: solver.odds()?,
            fractions,
            perfect_play,
        })
    }
}
