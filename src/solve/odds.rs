//! Averages the result over every choice that two bots can make.

use std::ops::{Add, Div, Mul};

use num_rational::Ratio;
use rustc_hash::FxHashMap;

use super::key::{Images, Key, Numbering};
use super::{BuiltIn, Odds, TooLarge, check_size};
use crate::bot::{Bot, BotError, legal_candidates};
use crate::rules::{Field, FieldSet, Outcome, Position, Rules};

/// An exact chance. Up to 3x3 the denominators stay far below 2^64.
pub(crate) type Fraction = Ratio<u64>;

/// The weight of one of the candidates in a position.
pub(crate) type Weigh = fn(&Position, FieldSet, Field) -> u8;

pub(crate) fn evenly(_: &Position, _: FieldSet, _: Field) -> u8 {
    1
}

trait Chance: Copy + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    fn whole(number: u8) -> Self;
}

impl Chance for f64 {
    fn whole(number: u8) -> Self {
        number.into()
    }
}

impl Chance for Fraction {
    fn whole(number: u8) -> Self {
        Self::from_integer(number.into())
    }
}

/// The chances of a win, a draw and a loss.
type Chances<C> = [C; 3];

pub(crate) struct Solver<'a> {
    empty: Position,
    bots: [&'a dyn Bot; 2],
    weigh: Weigh,
    numbering: Numbering,
}

impl<'a> Solver<'a> {
    /// The built-in bots play alike in mirror images, which saves seven positions in eight.
    pub(crate) fn for_built_in(rules: Rules, both: &'a BuiltIn) -> Result<Self, TooLarge> {
        check_size(rules)?;
        Ok(Self {
            empty: Position::empty(rules),
            bots: [both; 2],
            weigh: evenly,
            numbering: Numbering::merging_mirrors(rules.board()),
        })
    }

    pub(crate) fn for_any(rules: Rules, bots: [&'a dyn Bot; 2], weigh: Weigh) -> Result<Self, TooLarge> {
        check_size(rules)?;
        Ok(Self { empty: Position::empty(rules), bots, weigh, numbering: Numbering::plain(rules.board()) })
    }

    /// The game in which runs within `fields` go unnoticed, which is no longer symmetric.
    pub(crate) fn overlooking(self, fields: FieldSet) -> Self {
        let numbering = Numbering::plain(self.empty.rules().board());
        Self { empty: self.empty.overlooking(fields), numbering, ..self }
    }

    pub(crate) fn odds(&self) -> Result<Vec<Odds>, BotError> {
        Ok(self.openings()?.into_iter().map(|[win, draw, loss]| Odds { win, draw, loss }).collect())
    }

    /// Win, draw and loss per opening. For boards up to 3x3 only.
    pub(crate) fn fractions(&self) -> Result<Vec<[Fraction; 3]>, BotError> {
        debug_assert!(self.empty.rules().size() <= 3);
        self.openings()
    }

    fn openings<C: Chance>(&self) -> Result<Vec<Chances<C>>, BotError> {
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
        let candidates = legal_candidates(self.bots[position.to_move() as usize], &position)?;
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
