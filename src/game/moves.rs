//! The `Game` type and its moves.

use super::status::{MoveError, Progress};
use crate::rules::{Field, Outcome, Player, Position, Question, Rules, RulesError};

/// A game of tic-tac-toe on a board of up to 15x15. X begins.
///
/// ```
/// use ttt_stats::{Game, StatusCode};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("game.txt");
/// let mut first = Game::default();
/// first.make_move('X', 1, 2)?;
/// first.make_move('O', 0, 0)?;
/// first.save(&path)?;
///
/// let mut second = Game::new(10, 5)?;
/// second.load(&path)?;
/// let text = format!("{}{}", second.dump(), second.make_move('O', 2, 1).code());
/// println!("{text}");
/// assert_eq!(text, "O..\n..X\n...\n-3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    moves: Vec<Field>,
}

impl Game {
    /// An empty `size` x `size` board on which a run of exactly `win` marks wins. For a rectangle,
    /// or to let longer runs win too, make the game [from](#impl-From<Rules>-for-Game) [`Rules`].
    ///
    /// # Errors
    /// Unless `1 <= win <= size <= 15`.
    pub fn new(size: usize, win: usize) -> Result<Self, RulesError> {
        Rules::new(size, win).map(Self::from)
    }

    /// The name and version of this library: `ttt-stats, 1.0.0`, for example.
    pub fn id() -> String {
        concat!(env!("CARGO_PKG_NAME"), ", ", env!("CARGO_PKG_VERSION")).to_owned()
    }

    /// Puts the mark of `player`, `'X'` or `'O'`, on a cell. Row and column count from 0.
    ///
    /// # Errors
    /// The first of the [`MoveError`]s that applies. A refused move changes nothing.
    pub fn make_move(
        &mut self,
        player: char,
        row: usize,
        column: usize,
    ) -> Result<Progress, MoveError> {
        if self.position.outcome().is_some() {
            return Err(MoveError::GameOver);
        }
        let player = Player::from_symbol(player).ok_or(MoveError::UnknownPlayer)?;
        let board = self.position.rules().board();
        let field = board.field_at(row, column).ok_or(MoveError::OutsideBoard)?;
        if player != self.position.to_move() {
            return Err(MoveError::NotYourTurn);
        }
        self.play(field)
    }

    /// The board row by row, each row ended by a newline: `X.O\nXOO\n.X.\n`.
    pub fn dump(&self) -> String {
        format!("{}\n", self.position)
    }

    /// The lowest field on which `player` would win at once, whoever's turn it is. `None` if
    /// there is no such field, if the game is over, or if `player` is not `'X'` or `'O'`.
    pub fn policy(&self, player: char) -> Option<usize> {
        if self.position.outcome().is_some() {
            return None;
        }
        let player = Player::from_symbol(player)?;
        let lowest = self.position.winning_fields(player).first()?;
        Some(lowest.index())
    }

    /// The position that the game has come to. While it has no outcome, a [`Bot`](crate::Bot) can
    /// be asked about it.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The fields that were taken, in the order of play.
    pub(crate) fn moves(&self) -> &[Field] {
        &self.moves
    }

    /// Takes back all moves but the first `kept_moves`.
    #[cfg(feature = "cli")]
    pub(crate) fn rewind_to(&mut self, kept_moves: usize) {
        self.moves.truncate(kept_moves);
        self.position = Position::empty(self.position.rules());
        for &field in &self.moves {
            self.position = self.position.after(field);
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn last_move(&self) -> Option<Field> {
        self.moves.last().copied()
    }

    /// Takes `field` for the player whose turn it is.
    ///
    /// ```
    /// use ttt_stats::{Bot, Game, Outcome, Perfect};
    ///
    /// let bot = Perfect::default();
    /// let mut game = Game::default();
    /// while game.position().outcome().is_none() {
    ///     let field = bot.candidates(game.position()).iter().next().unwrap();
    ///     game.play(field)?;
    /// }
    /// println!("{}", game.position());
    /// assert_eq!(game.position().outcome(), Some(Outcome::Draw));
    /// # Ok::<(), ttt_stats::MoveError>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or the field is not on this board or is taken.
    pub fn play(&mut self, field: Field) -> Result<Progress, MoveError> {
        if self.position.outcome().is_some() {
            return Err(MoveError::GameOver);
        }
        if !self.position.rules().board().all().contains(field) {
            return Err(MoveError::OutsideBoard);
        }
        if !self.position.free().contains(field) {
            return Err(MoveError::CellTaken);
        }
        self.position = self.position.after(field);
        self.moves.push(field);
        Ok(match self.position.outcome() {
            None => Progress::Ongoing,
            Some(Outcome::Draw) => Progress::Drawn,
            Some(Outcome::Win | Outcome::Loss) => Progress::Won,
        })
    }
}

/// Tic-tac-toe: 3x3, three in a line.
impl Default for Game {
    fn default() -> Self {
        Rules::default().into()
    }
}

/// An empty board under these rules.
impl From<Rules> for Game {
    fn from(rules: Rules) -> Self {
        Self {
            position: Position::empty(rules),
            moves: Vec::new(),
        }
    }
}

/// The game that has come to the position of this question.
impl From<Question> for Game {
    fn from(question: Question) -> Self {
        Self {
            position: question.position(),
            moves: question.moves().to_vec(),
        }
    }
}
