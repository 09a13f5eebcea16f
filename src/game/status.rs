//! The results of a move, and the numeric codes that stand for them.

/// The state of the game after a move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The game goes on. Code 0.
    Ongoing,
    /// The mover has won. Code 1.
    Won,
    /// The board is full and nobody has won. Code 2.
    Drawn,
}

/// Why a move was refused. The reasons are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game is already over. Code -1.
    #[error("the game is already over")]
    GameOver,
    /// The player is not `'X'` or `'O'`. Code -2.
    #[error("the player must be 'X' or 'O'")]
    UnknownPlayer,
    /// The cell is outside the board. Code -2.
    #[error("the cell is outside the board")]
    OutsideBoard,
    /// It is the other player's turn. Code -3.
    #[error("it is the other player's turn")]
    NotYourTurn,
    /// The cell is taken. Code -4.
    #[error("the cell is taken")]
    CellTaken,
}

/// The results of [`Game`](crate::Game)'s `make_move`, `save` and `load` as numbers.
pub trait StatusCode {
    /// For a move, the code of its [`Progress`] or [`MoveError`]; -99 is reserved for any other
    /// error. For saving and loading, 0 on success and -1 on failure.
    fn code(&self) -> i32;
}

impl StatusCode for Result<Progress, MoveError> {
    fn code(&self) -> i32 {
        match self {
            Ok(Progress::Ongoing) => 0,
            Ok(Progress::Won) => 1,
            Ok(Progress::Drawn) => 2,
            Err(MoveError::GameOver) => -1,
            Err(MoveError::UnknownPlayer | MoveError::OutsideBoard) => -2,
            Err(MoveError::NotYourTurn) => -3,
            Err(MoveError::CellTaken) => -4,
        }
    }
}
