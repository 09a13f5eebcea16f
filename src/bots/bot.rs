//! What a bot is: the set of fields from which it picks uniformly.

use std::any::TypeId;

use crate::rules::{Field, FieldSet, Player, Position};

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

    /// Says which bot this is, so that [`Folder::resume`](crate::Folder::resume) never adds its
    /// games to those of another. Give a new text whenever the bot's choices change, such as
    /// `"greedy 2"`. The files of a run hold only a checksum of it.
    ///
    /// Without an identity, a bot is taken to be the same as every other bot without one. Keeping
    /// their runs in different folders is then up to you.
    fn identity(&self) -> Option<String> {
        None
    }

    /// Lets the library know its own bots, for which it has faster ways.
    #[doc(hidden)]
    fn built_in_type(&self) -> Option<BuiltInType> {
        None
    }
}

/// No other crate can name or make this, so no other crate can claim to be a built-in bot.
#[derive(PartialEq)]
pub struct BuiltInType(pub(super) TypeId);

/// A bot cannot play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// The set of candidates was empty.
    #[error("the bot for {0} offered no field; it must offer at least one free field")]
    NoField(Player),
    /// A candidate was taken already, or is not on the board.
    #[error("the bot for {0} offered field {1}, which is not free; it must offer free fields only")]
    NotFree(Player, Field),
    /// [`Perfect`](crate::Perfect) was put at a board larger than 4x4.
    #[error("the perfect bot exists only up to 4x4")]
    TooLarge,
}

/// The bot's candidates, once they are known to be legal.
#[inline]
pub(crate) fn legal_candidates(bot: &dyn Bot, position: &Position) -> Result<FieldSet, BotError> {
    let candidates = bot.candidates(position);
    match (candidates - position.free()).first() {
        Some(field) => Err(BotError::NotFree(position.to_move(), field)),
        None if candidates.is_empty() => Err(BotError::NoField(position.to_move())),
        None => Ok(candidates),
    }
}
