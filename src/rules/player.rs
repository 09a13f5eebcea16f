//! The two sides, and how a game ends.

use std::fmt;
use std::ops::{Index, IndexMut};

/// One of the two sides. X moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// The side that opens.
    X,
    /// The side that answers.
    O,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// The player whose mark is written as `symbol`, which is a capital letter.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::BOTH
            .into_iter()
            .find(|player| player.symbol() == symbol)
    }

    pub(crate) fn symbol(self) -> char {
        self.choose('X', 'O')
    }

    /// The one of two values that belongs to this player.
    pub(crate) fn choose<T>(self, for_x: T, for_o: T) -> T {
        match self {
            Self::X => for_x,
            Self::O => for_o,
        }
    }

    /// The outcome of a game that this player wins.
    pub(crate) fn victory(self) -> Outcome {
        self.choose(Outcome::Win, Outcome::Loss)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(formatter)
    }
}

/// One value for X and one for O. A [`Player`] serves as the index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PerPlayer<T> {
    pub(crate) x: T,
    pub(crate) o: T,
}

impl<T> PerPlayer<T> {
    pub(crate) fn map<U>(self, change: impl Fn(T) -> U) -> PerPlayer<U> {
        PerPlayer {
            x: change(self.x),
            o: change(self.o),
        }
    }

    /// Borrows both values at once: first that of `player`, then that of its opponent.
    #[inline(always)]
    pub(crate) fn own_and_opponent_mut(&mut self, player: Player) -> (&mut T, &mut T) {
        match player {
            Player::X => (&mut self.x, &mut self.o),
            Player::O => (&mut self.o, &mut self.x),
        }
    }
}

impl<T: fmt::Display> fmt::Display for PerPlayer<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} (X) against {} (O)", self.x, self.o)
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, player: Player) -> &T {
        player.choose(&self.x, &self.o)
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    #[inline(always)]
    fn index_mut(&mut self, player: Player) -> &mut T {
        player.choose(&mut self.x, &mut self.o)
    }
}

/// The end of a game as X sees it, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// O has won.
    Loss,
    /// The board is full and nobody has won.
    Draw,
    /// X has won.
    Win,
}

impl Outcome {
    /// The player who has won, or `None` for a draw.
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Win => Some(Player::X),
            Self::Draw => None,
            Self::Loss => Some(Player::O),
        }
    }

    /// A clause on the end of a whole game: `X has won`, or `it is a draw`.
    #[cfg(feature = "cli")]
    pub(crate) fn in_words(self) -> String {
        match self.winner() {
            Some(winner) => format!("{winner} has won"),
            None => "it is a draw".to_owned(),
        }
    }

    /// This outcome with the sides named so that `Win` is a win of `player`.
    pub(crate) fn seen_by(self, player: Player) -> Self {
        match self.winner() {
            None => Self::Draw,
            Some(winner) if winner == player => Self::Win,
            Some(_) => Self::Loss,
        }
    }

    /// The word for this outcome in tables and files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        }
    }
}
