//! Which game is played.

use std::fmt;

use super::board::Board;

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
    /// Unless `1 <= win <= size <= 10`.
    pub fn new(size: usize, win: usize) -> Result<Self, RulesError> {
        match Board::new(size) {
            Some(board) if (1..=size).contains(&win) => Ok(Self {
                board,
                win: win as u8,
                at_least: false,
            }),
            _ => Err(RulesError { size, win }),
        }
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

    pub(crate) fn board(self) -> Board {
        self.board
    }

    pub(crate) fn run_wins(self, length: usize) -> bool {
        length == self.win() || (self.at_least && length > self.win())
    }

    /// All 55 boards under both rules.
    #[cfg(test)]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (1..=10)
            .flat_map(|size| (1..=size).map(move |win| Self::new(size, win).unwrap()))
            .flat_map(|rules| [rules, rules.with_at_least(true)])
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
        let qualifier = match self.at_least {
            _ if self.win() == self.size() => "",
            true => "at least ",
            false => "exactly ",
        };
        write!(
            formatter,
            "{}, {qualifier}{} in a line",
            self.board, self.win
        )
    }
}
