//! The list of the built-in bots. A macro derives their names, their limits and their [`Bot`]
//! implementations from it, so that a new bot takes one line here.

use std::any::TypeId;
use std::fmt;

use super::bot::{Bot, BotError, BuiltInType};
use super::{easy, expert, hard, master, perfect};
use crate::rules::{Board, FieldSet, Position};

/// Defines [`BotKind`] and [`Roster`], and implements [`Bot`] by each type's method `choose`.
///
/// Each line reads `module::Type up to max_fields;`. The module's name is also the name by which
/// users know the bot.
macro_rules! built_in_bots {
    ($($name:ident::$kind:ident up to $max_fields:expr;)*) => {
        /// One of the built-in bots. They all play alike in mirror positions.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum BotKind {
            $($kind,)*
        }

        impl BotKind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            /// The bot's name on the command line and in files.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($name),)*
                }
            }

            /// The most fields of a board on which the bot can play.
            fn max_fields(self) -> usize {
                match self {
                    $(Self::$kind => $max_fields,)*
                }
            }

            fn bot_type(self) -> TypeId {
                match self {
                    $(Self::$kind => TypeId::of::<$name::$kind>(),)*
                }
            }
        }

        /// Holds one bot of each kind. It is cheap to make, since a bot sets itself up only when it
        /// is asked for a move.
        #[cfg(feature = "chart")]
        #[derive(Default)]
        pub(crate) struct Roster {
            $(pub(crate) $name: $name::$kind,)*
        }

        #[cfg(feature = "chart")]
        impl Roster {
            pub(crate) fn get(&self, kind: BotKind) -> &dyn Bot {
                match kind {
                    $(BotKind::$kind => &self.$name,)*
                }
            }
        }

        $(
            impl Bot for $name::$kind {
                fn candidates(&self, position: &Position) -> FieldSet {
                    self.choose(position)
                }

                fn built_in_type(&self) -> Option<BuiltInType> {
                    Some(BuiltInType(TypeId::of::<Self>()))
                }
            }
        )*
    };
}

built_in_bots! {
    easy::Easy up to Board::LARGEST.field_count();
    hard::Hard up to Board::LARGEST.field_count();
    expert::Expert up to Board::LARGEST.field_count();
    master::Master up to Board::LARGEST.field_count();
    perfect::Perfect up to Board::MAX_SMALL_FIELDS;
}

impl BotKind {
    /// Which built-in bot `bot` is, or `None` for a user's own.
    pub(crate) fn of(bot: &dyn Bot) -> Option<Self> {
        let BuiltInType(bot_type) = bot.built_in_type()?;
        Self::ALL
            .iter()
            .copied()
            .find(|&kind| kind.bot_type() == bot_type)
    }

    /// Checks that this bot can play on `board`.
    pub(crate) fn check_board(self, board: Board) -> Result<(), BotError> {
        if board.field_count() > self.max_fields() {
            return Err(BotError::TooLarge);
        }
        Ok(())
    }

    /// Whether a move on `board` takes milliseconds. Such games are worth saving one by one.
    pub(crate) fn is_slow(self, board: Board) -> bool {
        match self {
            Self::Master => !board.is_small(),
            Self::Easy | Self::Hard | Self::Expert | Self::Perfect => false,
        }
    }
}

impl fmt::Display for BotKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(formatter)
    }
}
