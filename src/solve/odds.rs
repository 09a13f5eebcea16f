//! Averages the result over every choice that two bots can make.

use std::ops::{Add, Div, Mul};

use rustc_hash::FxHashMap;

use crate::bots::{Bot, BotError, Pairing, legal_candidates};
use crate::rules::{Board, Field, FieldSet, Images, Key, Numbering, Outcome, PerPlayer, Position, Rules};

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

/// X's exact odds from each opening field, indexed by that field.
///
/// A bot of your own is not taken to be symmetric, so every position that it can reach is visited.
/// On 4x4 that can be nine million of them, in up to 1 GiB of memory.
///
/// # Errors
/// If the board is larger than 4x4, or a bot offers no field or one that is not free.
pub fn exact_odds(rules: Rules, x: &dyn Bot, o: &dyn Bot) -> Result<Vec<Odds>, ExactError> {
    Ok(Solver::new(rules, PerPlayer { x, o })?.odds()?)
}

/// The weight of one of the candidates in a position.
pub(crate) type Weigh = fn(&Position, FieldSet, Field) -> u8;

pub(super) trait Chance: Copy + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    fn whole(number: u8) -> Self;
}

impl Chance for f64 {
    fn whole(number: u8) -> Self {
        number.into()
    }
}

/// The chances of a win, a draw and a loss.
type Chances<C> = [C; 3];

pub(crate) struct Solver<'a> {
    empty: Position,
    bots: PerPlayer<&'a dyn Bot>,
    weigh: Weigh,
    numbering: Numbering,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: Rules, bots: PerPlayer<&'a dyn Bot>) -> Result<Self, ExactError> {
        if rules.board() > Board::LARGEST_SOLVED {
            return Err(ExactError::TooLarge);
        }
        // The built-in bots play alike in mirror images, which saves seven positions in eight.
        let number = if Pairing::of(bots).is_some() { Numbering::merging_mirrors } else { Numbering::plain };
        Ok(Self { empty: Position::empty(rules), bots, weigh: |_, _, _| 1, numbering: number(rules.board()) })
    }

    /// For bots that do not pick evenly, and so not alike in mirror images.
    pub(crate) fn weighing(self, weigh: Weigh) -> Self {
        Self { weigh, numbering: Numbering::plain(self.empty.rules().board()), ..self }
    }

    pub(crate) fn odds(&self) -> Result<Vec<Odds>, BotError> {
        Ok(self.openings()?.into_iter().map(|[win, draw, loss]| Odds { win, draw, loss }).collect())
    }

    pub(super) fn openings<C: Chance>(&self) -> Result<Vec<Chances<C>>, BotError> {
        let (empty, mut known) = (self.empty, FxHashMap::default());
        empty
            .free()
            .iter()
            .map(|opening| self.after(&empty, Images::default(), opening, &mut known))
            .collect()
    }

    fn after<C: Chance>(
        &self,
        position: &Position,
        images: Images,
        field: Field,
        known: &mut FxHashMap<Key, Chances<C>>,
    ) -> Result<Chances<C>, BotError> {
        if let Some(outcome) = position.outcome_after(field) {
            return Ok(
                [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|end| C::whole(u8::from(end == outcome)))
            );
        }
        let images = self.numbering.with(images, position.to_move(), field);
        if let Some(&chances) = known.get(&images.key()) {
            return Ok(chances);
        }
        let position = position.after(field);
        let candidates = legal_candidates(self.bots[position.to_move()], &position)?;
        let (mut sums, mut total_weight) = ([C::whole(0); 3], 0);
        for candidate in candidates.iter() {
            let weight = (self.weigh)(&position, candidates, candidate);
            for (sum, chance) in sums.iter_mut().zip(self.after(&position, images, candidate, known)?) {
                *sum = *sum + chance * C::whole(weight);
            }
            total_weight += weight;
        }
        let chances = sums.map(|sum| sum / C::whole(total_weight));
        known.insert(images.key(), chances);
        Ok(chances)
    }
}
