//! The list of the built-in bots, and all that follows from it.

use std::any::TypeId;
use std::fmt;

use super::bot::{Bot, BotError, BuiltInType};
use super::{easy, expert, hard, master, perfect};
use crate::rules::{Board, FieldSet, PerPlayer, Position};

macro_rules! built_in {
    ($($name:ident::$kind:ident up to $largest:expr;)*) => {
        /// One of the built-in bots. They all play alike in mirror positions.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum BotKind { $($kind),* }

        /// One of each. A bot sets itself up only when it is asked for a move.
        #[derive(Default)]
        pub(crate) struct Roster { $(pub(crate) $name: $name::$kind),* }

        impl BotKind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($name)),* }
            }

            pub(crate) fn check_board(self, board: Board) -> Result<(), BotError> {
                let largest = match self { $(Self::$kind => $largest),* };
                if board <= largest { Ok(()) } else { Err(BotError::TooLarge) }
            }
        }

        impl Roster {
            pub(crate) fn get(&self, kind: BotKind) -> &dyn Bot {
                match kind { $(BotKind::$kind => &self.$name),* }
            }
        }

        $(impl Bot for $name::$kind {
            fn candidates(&self, position: &Position) -> FieldSet {
                self.choose(position)
            }

            fn built_in_type(&self) -> Option<BuiltInType> {
                Some(BuiltInType(TypeId::of::<Self>()))
            }
        })*
    };
}

built_in! {
    easy::Easy up to Board::LARGEST;
    hard::Hard up to Board::LARGEST;
    expert::Expert up to Board::LARGEST;
    master::Master up to Board::LARGEST;
    perfect::Perfect up to Board::LARGEST_SOLVED;
}

impl BotKind {
    /// Whether a move takes milliseconds, so that every game is worth keeping.
    pub(crate) fn is_slow(self, board: Board) -> bool {
        match self {
            Self::Master => board > Board::LARGEST_SOLVED,
            Self::Easy | Self::Hard | Self::Expert | Self::Perfect => false,
        }
    }

    /// None for a user's own bot.
    pub(crate) fn of(bot: &dyn Bot) -> Option<Self> {
        let roster = Roster::default();
        Self::ALL
            .iter()
            .copied()
            .find(|&kind| roster.get(kind).built_in_type() == bot.built_in_type())
    }
}

/// The built-in bots on the two sides.
pub(crate) type Pairing = PerPlayer<BotKind>;

impl Pairing {
    #[cfg(test)]
    pub(crate) const HARD: Self = Self {
        x: BotKind::Hard,
        o: BotKind::Hard,
    };

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        BotKind::ALL
            .iter()
            .flat_map(|&x| BotKind::ALL.iter().map(move |&o| Self { x, o }))
    }

    /// None unless both bots are built in.
    pub(crate) fn of(bots: PerPlayer<&dyn Bot>) -> Option<Self> {
        Some(Self {
            x: BotKind::of(bots.x)?,
            o: BotKind::of(bots.o)?,
        })
    }

    pub(crate) fn has(self, kind: BotKind) -> bool {
        self.x == kind || self.o == kind
    }

    pub(crate) fn bots(self, roster: &Roster) -> PerPlayer<&dyn Bot> {
        self.map(|kind| roster.get(kind))
    }
}

impl fmt::Display for BotKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(formatter)
    }
}
