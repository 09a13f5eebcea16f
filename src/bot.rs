//! Bots, each defined once as the set of fields from which it picks uniformly.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Field, FieldSet, Player, Position};
use crate::stream::Draws;

/// A way to play. [`simulate`](crate::simulate) samples its candidates, and
/// [`exact_odds`](crate::exact_odds) averages over them.
///
/// ```
/// use ttt_stats::{Bot, FieldSet, Hard, Position, Rules, exact_odds};
///
/// /// Takes a win when it sees one, but never blocks.
/// struct Greedy;
///
/// impl Bot for Greedy {
///     fn candidates(&self, position: &Position) -> FieldSet {
///         position.winning_fields(position.to_move()).or(position.free())
///     }
/// }
///
/// let odds = exact_odds(Rules::default(), &Greedy, &Hard)?;
/// assert!(odds[4].win < odds[4].loss);
/// # Ok::<(), ttt_stats::ExactError>(())
/// ```
pub trait Bot: Sync {
    /// The free fields, at least one, among which the bot picks with equal chance.
    ///
    /// The answer must depend on `position` alone. It need not be symmetric. The game is never
    /// over when this is called.
    fn candidates(&self, position: &Position) -> FieldSet;
}

/// Plays any free field.
#[derive(Clone, Copy, Debug)]
pub struct Easy;

impl Bot for Easy {
    fn candidates(&self, position: &Position) -> FieldSet {
        position.free()
    }
}

/// Wins if it can, else blocks a field on which the opponent would win, else plays any free field.
#[derive(Clone, Copy, Debug)]
pub struct Hard;

impl Bot for Hard {
    fn candidates(&self, position: &Position) -> FieldSet {
        let mover = position.to_move();
        position.winning_fields(mover).or(position.winning_fields(mover.opponent())).or(position.free())
    }
}

/// A bot offered no field, or one that is not free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// The set of candidates was empty.
    #[error("the bot for {0} offered no field; it must offer at least one free field")]
    NoField(Player),
    /// A candidate was taken already, or is not on the board.
    #[error("the bot for {0} offered field {1}, which is not free; it must offer free fields only")]
    NotFree(Player, Field),
}

/// The bot's candidates, once they are known to be legal.
pub(crate) fn legal_candidates(bot: &dyn Bot, position: &Position) -> Result<FieldSet, BotError> {
    let candidates = bot.candidates(position);
    match (candidates - position.free()).first() {
        Some(field) => Err(BotError::NotFree(position.to_move(), field)),
        None if candidates.is_empty() => Err(BotError::NoField(position.to_move())),
        None => Ok(candidates),
    }
}

/// The one picker: the draw counts off the candidates in ascending order.
pub(crate) fn pick(bot: &dyn Bot, position: &Position, draws: &mut Draws) -> Result<Field, BotError> {
    let candidates = legal_candidates(bot, position)?;
    let choice = draws.below(candidates.len(), position.free().len());
    Ok(candidates.iter().nth(choice).expect("a draw is below its bound"))
}

/// The name of a built-in bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BotKind {
    Easy,
    Hard,
    Perfect,
}

impl BotKind {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Hard, Self::Perfect];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }
}

/// The built-in bots on the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    pub(crate) x: BotKind,
    pub(crate) o: BotKind,
}

impl Pairing {
    pub(crate) const HARD: Self = Self { x: BotKind::Hard, o: BotKind::Hard };

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        BotKind::ALL.into_iter().flat_map(|x| BotKind::ALL.map(|o| Self { x, o }))
    }

    pub(crate) fn has(self, kind: BotKind) -> bool {
        self.x == kind || self.o == kind
    }
}

impl fmt::Display for Pairing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} (X) against {} (O)", self.x.name(), self.o.name())
    }
}
