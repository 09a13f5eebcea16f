//! [`Rules`] says which variant of the game is played: on which board, and what wins.

use std::fmt;

use super::board::Board;
use super::field::Field;

/// A board size, a line length, and whether longer runs win too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    board: Board,
    win: u8,
    at_least: bool,
}

/// The size or the line length is outside `1 <= win <= size <= 10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no {size}x{size} game with lines of {win}: the size is 1 to 10, and a line is 1 to size long"
)]
pub struct RulesError {
    size: usize,
    win: usize,
}

impl Rules {
    /// A `size` x `size` board on which a run of exactly `win` marks wins.
    ///
    /// # Errors
    /// Fails unless `1 <= win <= size <= 10`.
    pub fn new(size: usize, win: usize) -> Result<Self, RulesError> {
        let error = RulesError { size, win };
        let board = Board::new(size).ok_or(error)?;
        if !(1..=size).contains(&win) {
            return Err(error);
        }
        Ok(Self {
            board,
            win: win as u8,
            at_least: false,
        })
    }

    /// The same rules, with runs longer than the line length winning or not.
    #[must_use]
    pub fn with_at_least(self, at_least: bool) -> Self {
        Self { at_least, ..self }
    }

    /// The number of rows, and of columns.
    pub fn size(self) -> usize {
        self.board.size()
    }

    /// The length of a winning line.
    pub fn win(self) -> usize {
        usize::from(self.win)
    }

    /// Whether a run longer than [`win`](Self::win) wins too.
    pub fn at_least(self) -> bool {
        self.at_least
    }

    /// Whether the lines are so short that O must block at once, and X then wins. Even a player
    /// with a random move never gets to make it.
    pub(crate) fn is_won_by_force(self) -> bool {
        self.win() <= 2
    }

    /// The field with this number, or `None` if the board has no such field. Fields are numbered
    /// row by row from 0.
    ///
    /// ```
    /// use ttt_stats::{Player, Position, Rules};
    ///
    /// let rules = Rules::default();
    /// let centre = rules.field(4).unwrap();
    /// let position = Position::empty(rules).play(centre).unwrap();
    /// assert!(position.marks(Player::X).contains(centre));
    ///
    /// assert_eq!(rules.field(9), None);
    /// ```
    pub fn field(self, number: usize) -> Option<Field> {
        self.board.field(number)
    }

    pub(crate) fn board(self) -> Board {
        self.board
    }

    /// Whether this is tic-tac-toe itself. No run on its board can be too long, so
    /// [`at_least`](Self::at_least) makes no difference.
    #[inline]
    pub(super) fn is_classic(self) -> bool {
        self.with_at_least(false) == Self::default()
    }

    /// Whether an unbroken run of `length` marks wins.
    pub(crate) fn run_wins(self, length: usize) -> bool {
        if self.at_least {
            length >= self.win()
        } else {
            length == self.win()
        }
    }

    /// All 55 pairs of a size and a line length, each with and without `at_least`.
    #[cfg(test)]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let mut all = Vec::new();
        for size in 1..=Board::LARGEST.size() {
            for win in 1..=size {
                let rules = Self::new(size, win).unwrap();
                all.push(rules);
                all.push(rules.with_at_least(true));
            }
        }
        all.into_iter()
    }
}

/// Tic-tac-toe: 3x3, three in a line.
impl Default for Rules {
    fn default() -> Self {
        Self {
            board: Board::CLASSIC,
            win: 3,
            at_least: false,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let can_be_too_long = self.win() < self.size();
        let qualifier = if !can_be_too_long {
            ""
        } else if self.at_least {
            "at least "
        } else {
            "exactly "
        };
        write!(
            formatter,
            "{}, {qualifier}{} in a line",
            self.board, self.win
        )
    }
}
