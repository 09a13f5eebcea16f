//! Works out the exact odds of two bots by following every choice that they can make.
//!
//! The chances in a position are the average of the chances after each of the mover's candidates.
//! Many games pass through the same position, so its chances are worked out once and remembered.

use super::chances::{Chances, ChancesTable, Probability};
use crate::bots::{Bot, BotError, Pairing, legal_candidates};
use crate::rules::{Board, Field, PerPlayer, Position, PositionIndex, Question, Rules};

/// The most fields of a board that has exact odds.
const ROOM: usize = Board::MAX_SMALL_FIELDS;

/// The chances of the player who takes a start field, which on an empty board is X. They add up
/// to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// The chance that the player wins.
    pub win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance that its opponent wins.
    pub loss: f64,
}

/// Why [`exact_odds`] has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExactError {
    /// The board has more than 16 fields.
    #[error("exact odds exist up to 16 fields, as on 4x4; simulate larger boards")]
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
/// Fails if the board has more than 16 fields, or a bot offers no field or one that is not free.
pub fn exact_odds(rules: Rules, x: &dyn Bot, o: &dyn Bot) -> Result<Vec<Odds>, ExactError> {
    let per_field = exact_odds_of(rules.into(), x, o)?;
    Ok(per_field.into_iter().map(|(_, odds)| odds).collect())
}

/// Each start field of `question` in ascending order, with the exact odds of the player who takes
/// it.
///
/// # Errors
/// As [`exact_odds`].
pub fn exact_odds_of(
    question: Question,
    x: &dyn Bot,
    o: &dyn Bot,
) -> Result<Vec<(Field, Odds)>, ExactError> {
    let odds = Solver::new(question, PerPlayer { x, o })?.odds()?;
    Ok(question.fields().iter().zip(odds).collect())
}

/// Two bots on a board that is small enough for exact odds.
pub(crate) struct Solver<'a> {
    question: Question,
    bots: PerPlayer<&'a dyn Bot>,
    /// Whether mirror positions are known to have the same chances. On a square only one in eight
    /// positions then has to be visited.
    is_symmetric: bool,
}

impl<'a> Solver<'a> {
    /// A solver for bots that pick among their candidates with equal chance.
    pub(crate) fn new(
        question: Question,
        bots: PerPlayer<&'a dyn Bot>,
    ) -> Result<Self, ExactError> {
        if !question.rules().board().is_small() {
            return Err(ExactError::TooLarge);
        }
        let both_are_built_in = Pairing::of(bots).is_some();
        Ok(Self {
            question,
            bots,
            is_symmetric: both_are_built_in,
        })
    }

    /// The odds of each start field in ascending order.
    pub(crate) fn odds(&self) -> Result<Vec<Odds>, BotError> {
        let per_opening = self.chances_per_opening::<f64>()?;
        let odds = per_opening
            .into_iter()
            .map(|Chances { win, draw, loss }| Odds { win, draw, loss });
        Ok(odds.collect())
    }

    /// The chances of the player who takes each start field, worked out in numbers of type `N`.
    pub(super) fn chances_per_opening<N: Probability>(&self) -> Result<Vec<Chances<N>>, BotError> {
        let mut walk = Walk::new(self);
        let position = self.question.position();
        let mut per_opening = Vec::new();
        for opening in self.question.fields().iter() {
            let chances = walk.chances_after(&position, opening)?;
            per_opening.push(chances.seen_by(position.to_move()));
        }
        Ok(per_opening)
    }
}

/// One walk through the tree of all games, with the chances that it has found so far.
struct Walk<'a, N> {
    solver: &'a Solver<'a>,
    index: PositionIndex,
    known: ChancesTable<N>,
}

impl<'a, N: Probability> Walk<'a, N> {
    fn new(solver: &'a Solver<'a>) -> Self {
        let rules = solver.question.rules();
        let index = if solver.is_symmetric {
            PositionIndex::merging_mirrors(rules.board())
        } else {
            PositionIndex::keeping_mirrors_apart(rules.board())
        };
        // Short lines end the games early. With mirror images merged, that leaves few positions.
        let visits_few = solver.is_symmetric && rules.win() < rules.rows().min(rules.columns());
        let known = if visits_few {
            ChancesTable::sparse()
        } else {
            ChancesTable::dense(index.slot_count())
        };
        Self {
            solver,
            index,
            known,
        }
    }

    /// The chances once the player to move has taken `field`.
    #[inline(always)]
    fn chances_after(&mut self, position: &Position, field: Field) -> Result<Chances<N>, BotError> {
        if let Some(outcome) = position.outcome_after(field) {
            return Ok(Chances::certain(outcome));
        }
        let number = self.index.slot(position.small_after(field)).number;
        if let Some(chances) = self.known.get(number) {
            return Ok(chances);
        }
        let chances = self.average_over_candidates(&position.after_within::<ROOM>(field))?;
        self.known.set(number, chances);
        Ok(chances)
    }

    /// The chances in an unfinished `position`.
    fn average_over_candidates(&mut self, position: &Position) -> Result<Chances<N>, BotError> {
        let bot = self.solver.bots[position.to_move()];
        let candidates = legal_candidates::<ROOM>(bot, position)?;
        let mut sum = Chances::zero();
        for candidate in candidates.iter() {
            sum.add(self.chances_after(position, candidate)?);
        }
        Ok(sum.divided_by(candidates.len() as u8))
    }
}
