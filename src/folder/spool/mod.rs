//! Spools: files that hold something about every game until the run ends.
//!
//! The rows and the moves file are ordered by field, so they cannot grow while a run does not know
//! its length. They are written from the spools in the end.

mod moves;
mod paged_file;
mod wins;

pub(super) use moves::MovesSpool;
pub(super) use wins::WinsSpool;

use rand::TryRng;
use rand::rngs::SysRng;

use crate::storage::FileError;
use paged_file::PagedFile;

/// The spools that one process writes. No other process ever writes them: a run that is resumed
/// gets copies under a new number.
pub(super) struct Spools {
    /// Stands in the names of both spools.
    pub(super) number: u32,
    /// Is there in a run with rows.
    pub(super) wins: Option<WinsSpool>,
    /// Is there in a run of slow players.
    pub(super) moves: Option<MovesSpool>,
}

impl Spools {
    /// No spools yet, and a number that no other run into the folder has.
    pub(super) fn with_fresh_number() -> Self {
        // A run with a seed of its own must work even where the system has no random numbers.
        let number = SysRng.try_next_u32().unwrap_or(std::process::id());
        Self {
            number,
            wins: None,
            moves: None,
        }
    }

    /// Makes the spools, with all that has been written to them, outlast this process.
    pub(super) fn persist(&mut self) -> Result<(), FileError> {
        if let Some(wins) = &mut self.wins {
            wins.file.persist()?;
        }
        if let Some(moves) = &mut self.moves {
            moves.file.persist()?;
        }
        Ok(())
    }

    pub(super) fn remove(self) {
        let wins: Option<PagedFile> = self.wins.map(|spool| spool.file);
        let moves: Option<PagedFile> = self.moves.map(|spool| spool.file);
        for file in [wins, moves].into_iter().flatten() {
            file.remove();
        }
    }
}
