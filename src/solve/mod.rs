//! True answers for boards up to 4x4: perfect play, and the exact odds of any two bots.

mod key;
mod minimax;
mod odds;

pub(crate) use minimax::Perfect;
pub(crate) use odds::{Fraction, Solver, evenly};

use crate::bot::{Bot, BotError, BotKind, Easy, Hard, Pairing};
use crate::rules::{FieldSet, Position, Rules};

const LARGEST_SIZE: usize = 4;

/// The board has too many positions to visit them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TooLarge;

fn check_size(rules: Rules) -> Result<(), TooLarge> {
    if rules.size() <= LARGEST_SIZE { Ok(()) } else { Err(TooLarge) }
}

/// X's chances from one opening. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// The chance that X wins.
    pub win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance that O wins.
    pub loss: f64,
}

/// Why [`exact_odds`] has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExactError {
    /// The board is larger than 4x4.
    #[error("exact odds exist up to 4x4; simulate larger boards")]
    TooLarge,
    /// A bot broke the rules.
    #[error(transparent)]
    Bot(#[from] BotError),
}

impl From<TooLarge> for ExactError {
    fn from(_: TooLarge) -> Self {
        Self::TooLarge
    }
}

/// X's exact odds from each opening field, indexed by that field.
///
/// The bots are not taken to be symmetric, so every position that they can reach is visited. On
/// 4x4 that can be nine million of them, in up to 1 GiB of memory.
///
/// # Errors
/// If the board is larger than 4x4, or a bot offers no field or one that is not free.
pub fn exact_odds(rules: Rules, x: &dyn Bot, o: &dyn Bot) -> Result<Vec<Odds>, ExactError> {
    Ok(Solver::for_any(rules, [x, o], evenly)?.odds()?)
}

/// A pairing of built-in bots, as one bot that plays whichever side is to move.
pub(crate) struct BuiltIn {
    pairing: Pairing,
    perfect: Option<Perfect>,
}

impl BuiltIn {
    pub(crate) fn new(rules: Rules, pairing: Pairing) -> Result<Self, TooLarge> {
        let perfect = pairing.has(BotKind::Perfect).then(|| Perfect::new(rules)).transpose()?;
        Ok(Self { pairing, perfect })
    }
}

impl Bot for BuiltIn {
    fn candidates(&self, position: &Position) -> FieldSet {
        match (position.to_move().choose(self.pairing.x, self.pairing.o), &self.perfect) {
            (BotKind::Easy, _) => Easy.candidates(position),
            (BotKind::Perfect, Some(perfect)) => perfect.candidates(position),
            _ => Hard.candidates(position),
        }
    }
}
