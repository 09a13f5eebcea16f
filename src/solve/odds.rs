//! Averages the result over every choice that two bots can make.

use std::ops::{Add, Div, Mul};

use rustc_hash::FxHashMap;

use crate::bots::{Bot, BotError, Pairing, legal_candidates};
use crate::rules::{
    Board, Field, FieldSet, Images, Key, Numbering, Outcome, PerPlayer, Places, Position, Rules,
};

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
/// On 4x4 that can be nine million of them, in up to 250 MiB of memory.
///
/// # Errors
/// If the board is larger than 4x4, or a bot offers no field or one that is not free.
pub fn exact_odds(rules: Rules, x: &dyn Bot, o: &dyn Bot) -> Result<Vec<Odds>, ExactError> {
    Ok(Solver::new(rules, PerPlayer { x, o })?.odds()?)
}

/// The weight of one of the candidates in a position.
pub(crate) type Weigh = fn(&Position, FieldSet, Field) -> u8;

pub(super) trait Chance:
    PartialEq + Copy + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn whole(number: u8) -> Self;
}

impl Chance for f64 {
    fn whole(number: u8) -> Self {
        number.into()
    }
}

/// The chances of a win, a draw and a loss.
type Chances<C> = [C; 3];

/// The chances of the positions that have been visited.
enum Known<C> {
    Few(FxHashMap<Key, Chances<C>>),
    /// For millions a hash table is too large. Chances of all 0 stand for none.
    Many(Places, Vec<Chances<C>>),
}

impl<C: Chance> Known<C> {
    fn new(board: Board, is_symmetric: bool) -> Self {
        if is_symmetric || board <= Board::CLASSIC {
            return Self::Few(FxHashMap::default());
        }
        let places = Places::plain(board);
        let chances = vec![[C::whole(0); 3]; places.count];
        Self::Many(places, chances)
    }

    /// Of the position after `field`, which has these images.
    fn key(&self, before: &Position, images: Images, field: Field) -> Key {
        let Self::Many(places, _) = self else {
            return images.key();
        };
        let (x, taken) = before.small_after(field);
        places.of(x, taken).0 as Key
    }

    fn get(&self, key: Key) -> Option<Chances<C>> {
        match self {
            Self::Few(table) => table.get(&key).copied(),
            Self::Many(_, chances) => {
                Some(chances[key as usize]).filter(|chances| *chances != [C::whole(0); 3])
            }
        }
    }

    fn insert(&mut self, key: Key, new: Chances<C>) {
        match self {
            Self::Few(table) => drop(table.insert(key, new)),
            Self::Many(_, chances) => chances[key as usize] = new,
        }
    }
}

pub(crate) struct Solver<'a> {
    empty: Position,
    bots: PerPlayer<&'a dyn Bot>,
    weigh: Weigh,
    numbering: Numbering,
    is_symmetric: bool,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: Rules, bots: PerPlayer<&'a dyn Bot>) -> Result<Self, ExactError> {
        if rules.board() > Board::LARGEST_SOLVED {
            return Err(ExactError::TooLarge);
        }
        // The built-in bots play alike in mirror images, which saves seven positions in eight.
        let is_symmetric = Pairing::of(bots).is_some();
        let number = if is_symmetric {
            Numbering::merging_mirrors
        } else {
            Numbering::plain
        };
        Ok(Self {
            empty: Position::empty(rules),
            bots,
            weigh: |_, _, _| 1,
            numbering: number(rules.board()),
            is_symmetric,
        })
    }

    /// For bots that do not pick evenly, and so not alike in mirror images.
    pub(crate) fn weighing(self, weigh: Weigh) -> Self {
        Self {
            weigh,
            is_symmetric: false,
            numbering: Numbering::plain(self.empty.rules().board()),
            ..self
        }
    }

    pub(crate) fn odds(&self) -> Result<Vec<Odds>, BotError> {
        Ok(self
            .openings()?
            .into_iter()
            .map(|[win, draw, loss]| Odds { win, draw, loss })
            .collect())
    }

    pub(super) fn openings<C: Chance>(&self) -> Result<Vec<Chances<C>>, BotError> {
        let (empty, mut known) = (
            self.empty,
            Known::new(self.empty.rules().board(), self.is_symmetric),
        );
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
        known: &mut Known<C>,
    ) -> Result<Chances<C>, BotError> {
        if let Some(outcome) = position.outcome_after(field) {
            return Ok([Outcome::Win, Outcome::Draw, Outcome::Loss]
                .map(|end| C::whole(u8::from(end == outcome))));
        }
        let images = self.numbering.with(images, position.to_move(), field);
        let key = known.key(position, images, field);
        if let Some(chances) = known.get(key) {
            return Ok(chances);
        }
        let position = position.after(field);
        let candidates = legal_candidates(self.bots[position.to_move()], &position)?;
        let (mut sums, mut total_weight) = ([C::whole(0); 3], 0);
        for candidate in candidates.iter() {
            let weight = (self.weigh)(&position, candidates, candidate);
            for (sum, chance) in sums
                .iter_mut()
                .zip(self.after(&position, images, candidate, known)?)
            {
                *sum = *sum + chance * C::whole(weight);
            }
            total_weight += weight;
        }
        let chances = sums.map(|sum| sum / C::whole(total_weight));
        known.insert(key, chances);
        Ok(chances)
    }
}
