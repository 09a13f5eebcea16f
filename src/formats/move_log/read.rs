//! Opens a log, and hands out its games with their fields numbered from 0.

use std::io::Read;
use std::vec;

use super::error::{LogError, LogProblem};
use super::game::LoggedGame;
use super::lines::GameLines;
use super::numbering;
use crate::formats::rows::Warning;
use crate::rules::Board;
use crate::text;

/// The board and the numbering are decided from the first games, which have about this many moves.
const LOOKAHEAD_MOVES: usize = 100_000;

/// Fewer lines than these may look like rows by accident.
const MIN_ROWS: usize = Board::CLASSIC.field_count();

/// A log that is being read.
pub(crate) struct MoveLog<'a> {
    board: Board,
    is_board_inferred: bool,
    is_numbered_from_one: bool,
    /// The games that were read ahead, and are yet to be handed out.
    first_games: vec::IntoIter<LoggedGame>,
    lines: GameLines<'a>,
}

impl<'a> MoveLog<'a> {
    /// Reads the start of a log. Its board is the one that the user has `stated`, or else the one
    /// that its numbers suggest, down to the `smallest` if that is given.
    pub(crate) fn open(
        bytes: impl Read + 'a,
        stated: Option<Board>,
        smallest: Option<Board>,
    ) -> Result<Self, LogError> {
        let text = text::decoded(bytes).map_err(LogError::Io)?;
        let mut lines = GameLines::new(text);
        let mut first_games = Vec::new();
        let mut moves = 0;
        while moves < LOOKAHEAD_MOVES
            && let Some(game) = lines.next_game()?
        {
            moves += game.numbers.len().max(1);
            first_games.push(game);
        }
        if first_games.len() >= MIN_ROWS && first_games.iter().all(looks_like_row) {
            return Err(LogProblem::Rows.into());
        }

        let board = stated.unwrap_or_else(|| numbering::likeliest_board(&first_games, smallest));
        let is_numbered_from_one = numbering::is_numbered_from_one(&first_games, board);
        if is_numbered_from_one {
            first_games.iter_mut().for_each(shift_down);
        }
        Ok(Self {
            board,
            is_board_inferred: stated.is_none(),
            is_numbered_from_one,
            first_games: first_games.into_iter(),
            lines,
        })
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    pub(crate) fn is_board_inferred(&self) -> bool {
        self.is_board_inferred
    }

    /// The games that were read ahead, and are yet to be handed out.
    pub(crate) fn first_games(&self) -> &[LoggedGame] {
        self.first_games.as_slice()
    }

    /// Reads the next game, or gives `None` at the end of the log.
    pub(crate) fn next_game(&mut self) -> Result<Option<LoggedGame>, LogError> {
        if let Some(game) = self.first_games.next() {
            return Ok(Some(game));
        }
        let mut next = self.lines.next_game()?;
        if self.is_numbered_from_one {
            next.iter_mut().for_each(shift_down);
        }
        Ok(next)
    }

    /// What the user should know about the log, once all its games are read.
    pub(crate) fn warnings(&self) -> Vec<Warning> {
        let shifted = self
            .is_numbered_from_one
            .then_some(Warning::Shifted(self.board));
        let footer = self.lines.footer_line().map(Warning::Footer);
        shifted.into_iter().chain(footer).collect()
    }
}

fn shift_down(game: &mut LoggedGame) {
    for number in &mut game.numbers {
        *number = number.saturating_sub(1);
    }
}

/// Whether a line is a few numbers that end with the code of a result, as a row of
/// statistics.txt is. Some programs write 2 or -1 for a draw or a loss.
fn looks_like_row(game: &LoggedGame) -> bool {
    let has_few_columns = (2..=4).contains(&game.numbers.len());
    game.result.is_none() && has_few_columns && matches!(game.numbers.last(), Some(-1..=2))
}
