//! The file of `run --moves`: a line per game, with the outcome and then the fields as played.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use super::error::{FolderError, WriteCause};
use super::spool::MovesSpool;
use crate::cancellation::Cancellation;
use crate::experiment::{Results, RunError, Stage};
use crate::rules::{Board, Field};
use crate::sim::{Matchup, Record};
use crate::storage::{Draft, FileError};

/// The games of fast players that are played again before their lines are written.
const PIECE_GAMES: u64 = 1024;

/// Where the moves of a run's games come from: the spool if it has them, else they are played again.
pub(super) struct MoveSource<'a> {
    pub(super) matchup: &'a Matchup<'a>,
    pub(super) spool: Option<&'a MovesSpool>,
}

/// Writes the games of `results` into a draft of the file at `path`, in the order of the rows.
pub(super) fn draft(
    path: &Path,
    results: &Results,
    source: &MoveSource<'_>,
    cancellation: &Cancellation<'_>,
) -> Result<Draft, FolderError> {
    let unwritable = |cause: io::Error| FileError::writing(path, cause);
    let draft = Draft::begin(path)?;
    let mut file = BufWriter::new(draft.file());
    let board = results.setup.board();
    let mut lines = Lines::new(board);
    let piece_games = if source.matchup.is_slow {
        1
    } else {
        PIECE_GAMES
    };
    let game_numbers = Stage::finished(results.clone()).played_games();
    for (opening, games) in board.fields().zip(game_numbers) {
        for first in games.clone().step_by(piece_games as usize) {
            cancellation.check()?;
            let piece: Range<u64> = first..games.end.min(first + piece_games);
            if let Some(record) = source.spooled(opening, first) {
                lines.push(&record);
            } else if results.setup.has_engine() {
                // An engine need not play the same game again.
                return Err(WriteCause::LostMoves(path.to_owned()).into());
            } else {
                source
                    .matchup
                    .replay(opening, piece, cancellation, |_, record| lines.push(record))
                    .map_err(RunError::from)?;
            }
            lines.write_to(&mut file).map_err(unwritable)?;
        }
    }
    file.flush().map_err(unwritable)?;
    drop(file);
    draft.sync()?;
    Ok(draft)
}

impl MoveSource<'_> {
    fn spooled(&self, opening: Field, game: u64) -> Option<Record> {
        self.spool?.read(opening, game)
    }
}

/// Lines that wait to be written.
struct Lines {
    text: String,
    /// Each field's number behind a space, which is copied faster than it is formatted.
    words: Vec<String>,
}

impl Lines {
    fn new(board: Board) -> Self {
        Self {
            text: String::new(),
            words: board.fields().map(|field| format!(" {field}")).collect(),
        }
    }

    fn push(&mut self, record: &Record) {
        self.text.push_str(record.outcome.name());
        for field in &record.moves {
            self.text.push_str(&self.words[field.index()]);
        }
        self.text.push('\n');
    }

    /// Writes the lines, and forgets them.
    fn write_to(&mut self, file: &mut impl Write) -> io::Result<()> {
        file.write_all(self.text.as_bytes())?;
        self.text.clear();
        Ok(())
    }
}
