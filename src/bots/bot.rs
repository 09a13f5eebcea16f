//! The [`Bot`] trait. A bot makes no random choice itself: it names the fields that it would play,
//! its *candidates*, and the caller picks one of them with equal chance.

use std::any::TypeId;

use crate::rules::{Field, FieldSet, Player, Position};

/// A way to play. An [`Experiment`](crate::Experiment) samples its candidates, and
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
    /// A bot without one must play the first 64 games of each field again with the results of the
    /// stored rows. That misses a small change, and any change in a run without rows.
    fn identity(&self) -> Option<String> {
        None
    }

    /// Lets the library recognise its own bots, whose games it can play faster.
    #[doc(hidden)]
    fn built_in_type(&self) -> Option<BuiltInType> {
        None
    }
}

/// Lets a program choose its bots as it runs.
impl<B: Bot + ?Sized> Bot for Box<B> {
    fn candidates(&self, position: &Position) -> FieldSet {
        B::candidates(self, position)
    }

    fn identity(&self) -> Option<String> {
        B::identity(self)
    }

    fn built_in_type(&self) -> Option<BuiltInType> {
        B::built_in_type(self)
    }
}

/// Identifies the type of a built-in bot. Other crates can neither name nor make this, so their
/// bots cannot claim to be built in.
#[derive(Debug)]
pub struct BuiltInType(pub(super) TypeId);

/// Why a bot cannot play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// The set of candidates was empty.
    #[error("the bot for {0} offered no field; it must offer at least one free field")]
    NoField(Player),
    /// A candidate was taken already, or is not on the board.
    #[error("the bot for {0} offered field {1}, which is not free; it must offer free fields only")]
    NotFree(Player, Field),
    /// [`Perfect`](crate::Perfect) was asked to play on a board of more than 16 fields.
    #[error("the perfect bot exists only up to 16 fields, as on 4x4")]
    TooLarge,
}

/// Asks `bot` for its candidates, and checks that there is at least one and that all are free.
/// The board must have at most `ROOM` fields.
#[inline(always)]
pub(crate) fn legal_candidates<const ROOM: usize>(
    bot: &dyn Bot,
    position: &Position,
) -> Result<FieldSet, BotError> {
    let candidates = bot.candidates(position);
    let not_free = candidates - position.free().within::<ROOM>();
    if !not_free.is_empty() || candidates.within::<ROOM>().is_empty() {
        return Err(complaint(position.to_move(), not_free));
    }
    Ok(candidates.within::<ROOM>())
}

/// The error for a bot whose candidates include these fields that are `not_free`, or are none.
#[cold]
fn complaint(mover: Player, not_free: FieldSet) -> BotError {
    match not_free.first() {
        Some(field) => BotError::NotFree(mover, field),
        None => BotError::NoField(mover),
    }
}
