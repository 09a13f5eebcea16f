//! [`Rules`] says which variant of the game is played: on which board, and what wins.

use std::fmt;

use super::board::Board;
use super::field::Field;

/// A board, a line length, and whether longer runs win too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    board: Board,
    win: u8,
    at_least: bool,
}

/// A side of the board is not 1 to 15 long, or the line does not fit the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no {rows}x{columns} game with lines of {win}: a side is 1 to {} long, and a line 1 to the longer side",
    Board::MAX_SIDE
)]
pub struct RulesError {
    rows: usize,
    columns: usize,
    win: usize,
}

impl Rules {
    /// A `size` x `size` board on which a run of exactly `win` marks wins.
    ///
    /// # Errors
    /// Fails unless `1 <= win <= size <= 15`.
    pub fn new(size: usize, win: usize) -> Result<Self, RulesError> {
        Self::rectangle(size, size, win)
    }

    /// A board of `rows` by `columns` fields on which a run of exactly `win` marks wins.
    ///
    /// # Errors
    /// Fails unless each side is 1 to 15, and `win` is 1 to the longer side.
    pub fn rectangle(rows: usize, columns: usize, win: usize) -> Result<Self, RulesError> {
        let error = RulesError { rows, columns, win };
        let board = Board::new(rows, columns).ok_or(error)?;
        if !(1..=board.longer_side()).contains(&win) {
            return Err(error);
        }
        Ok(Self {
            board,
            win: win as u8,
            at_least: false,
        })
    }

    /// The rules on `board` under which a run of exactly `win` marks wins.
    pub(crate) fn on(board: Board, win: usize) -> Result<Self, RulesError> {
        Self::rectangle(board.rows(), board.columns(), win)
    }

    /// The same rules, with runs longer than the line length winning or not.
    #[must_use]
    pub fn with_at_least(self, at_least: bool) -> Self {
        Self { at_least, ..self }
    }

    /// The side of a square board. Of a rectangle it gives the [`columns`](Self::columns).
    pub fn size(self) -> usize {
        self.columns()
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.board.rows()
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.board.columns()
    }

    /// The length of a winning line.
    pub fn win(self) -> usize {
        usize::from(self.win)
    }

    /// Whether a run longer than [`win`](Self::win) wins too.
    pub fn at_least(self) -> bool {
        self.at_least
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

    /// The flags that ask for these rules.
    #[cfg(feature = "cli")]
    pub(crate) fn as_flags(self) -> String {
        let at_least = if self.at_least() { " --at-least" } else { "" };
        format!("--size {} --win {}{at_least}", self.board(), self.win())
    }

    pub(crate) fn board(self) -> Board {
        self.board
    }

    /// Whether this is tic-tac-toe itself. No run on its board can be too long, so
    /// [`at_least`](Self::at_least) makes no difference.
    #[inline]
    pub(crate) fn is_classic(self) -> bool {
        self.with_at_least(false) == Self::default()
    }

    /// Whether an unbroken run of `length` marks wins.
    #[cfg(feature = "cli")]
    pub(crate) fn run_wins(self, length: usize) -> bool {
        if self.at_least {
            length >= self.win()
        } else {
            length == self.win()
        }
    }

    /// Every square, and rectangles of many shapes. Each comes with every length of a line, and
    /// with and without `at_least`.
    #[cfg(all(test, feature = "cli"))]
    pub(crate) fn of_many_boards() -> impl Iterator<Item = Self> {
        const RECTANGLES: [&str; 14] = [
            "1x2", "1x9", "1x15", "15x1", "2x3", "2x8", "8x2", "3x4", "5x3", "6x7", "10x4", "13x9",
            "3x12", "14x15",
        ];
        let squares = (1..=Board::MAX_SIDE).filter_map(Board::square);
        let rectangles = RECTANGLES.map(|text| text.parse().unwrap());
        let mut all = Vec::new();
        for board in squares.chain(rectangles) {
            for win in 1..=board.longer_side() {
                let rules = Self::on(board, win).unwrap();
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
        let can_be_too_long = self.win() < self.board.longer_side();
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
