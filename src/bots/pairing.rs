//! Says which built-in bot plays X and which plays O.

use super::bot::Bot;
use super::list::BotKind;
#[cfg(feature = "chart")]
use super::list::Roster;
use crate::rules::PerPlayer;

/// The built-in bots on the two sides.
pub(crate) type Pairing = PerPlayer<BotKind>;

impl Pairing {
    #[cfg(feature = "cli")]
    pub(crate) const HARD: Self = Self {
        x: BotKind::Hard,
        o: BotKind::Hard,
    };

    /// Every built-in bot as X against every built-in bot as O.
    #[cfg(feature = "cli")]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let with_x = |&x: &BotKind| BotKind::ALL.iter().map(move |&o| Self { x, o });
        BotKind::ALL.iter().flat_map(with_x)
    }

    /// Which built-in bots these are, or `None` if either is a user's own.
    pub(crate) fn of(bots: PerPlayer<&dyn Bot>) -> Option<Self> {
        Some(Self {
            x: BotKind::of(bots.x)?,
            o: BotKind::of(bots.o)?,
        })
    }

    /// Whether a bot of this kind plays on either side.
    #[cfg(feature = "cli")]
    pub(crate) fn has(self, kind: BotKind) -> bool {
        self.x == kind || self.o == kind
    }

    /// Borrows the two bots from `roster`.
    #[cfg(feature = "chart")]
    pub(crate) fn bots(self, roster: &Roster) -> PerPlayer<&dyn Bot> {
        self.map(|kind| roster.get(kind))
    }
}
