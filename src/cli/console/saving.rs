//! Saves a game of `play` without losing another.

use std::path::Path;

use crate::cli::notes;
use crate::diagnostic::Diagnostic;
use crate::folder::{BackupReason, keep_as_backup};
use crate::game::Game;
use crate::storage;
use crate::text::printable_path;

/// The states in which one game was loaded or saved. After an `undo`, the moves alone no longer
/// tell that they are of this game.
#[derive(Default)]
pub(super) struct SavedStates(Vec<Game>);

impl SavedStates {
    pub(super) fn beginning_with(game: &Game) -> Self {
        Self(vec![game.clone()])
    }

    /// Saves `game` at `path`. An earlier state of it is replaced, and another game is kept.
    pub(super) fn save(&mut self, game: &Game, path: &Path) -> Result<(), Diagnostic> {
        if let Some(earlier) = game_at(path)?
            && !self.is_state_of(game, &earlier)
        {
            keep_as_backup(path, BackupReason::OtherGame, &notes::print)?;
        }
        game.save(path)?;
        self.0.push(game.clone());
        Ok(())
    }

    fn is_state_of(&self, game: &Game, earlier: &Game) -> bool {
        let was_saved = self.0.iter().any(|state| state.moves() == earlier.moves());
        earlier.position().rules() == game.position().rules()
            && (was_saved || game.moves().starts_with(earlier.moves()))
    }
}

/// The game that is saved at `path`, if there is a file. One of another kind is refused, since
/// the player can simply type another name.
fn game_at(path: &Path) -> Result<Option<Game>, Diagnostic> {
    let has_content = path
        .metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if !has_content {
        return Ok(None);
    }
    let mut game = Game::default();
    if game.load(path).is_err() {
        let cause = format!("{} exists and is not a saved game", printable_path(path));
        return Err(Diagnostic::new(cause).remedy("Choose another name."));
    }
    // A file that may not be replaced must not be moved away either.
    storage::check_writable(path, None)?;
    Ok(Some(game))
}
