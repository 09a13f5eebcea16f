//! Tells whether a user's bot without an identity is still the one that played a stored run.

use super::error::FolderError;
use super::spool::WinsSpool;
use crate::cancellation::Cancellation;
use crate::experiment::{BotName, Results, RunError};
use crate::sim::{BLOCK_GAMES, Matchup};

/// Whether the players of `matchup` win the same of the first games as `spool` has it. A bot that
/// chooses otherwise soon plays other games with the same random numbers.
pub(super) fn play_the_stored_games(
    matchup: &Matchup<'_>,
    stored: &Results,
    spool: &WinsSpool,
    cancellation: &Cancellation<'_>,
) -> Result<bool, FolderError> {
    if !stored.setup.has(BotName::Custom(None)) {
        return Ok(true);
    }
    let player = stored.setup.openings().player();
    for (opening, tally) in stored.counts.per_field() {
        let games = 0..tally.games().min(BLOCK_GAMES);
        let mut wins: u64 = 0;
        matchup
            .replay(opening, games.clone(), cancellation, |game, record| {
                wins |= record.tally(player).wins << game;
            })
            .map_err(RunError::from)?;
        let stored_wins = spool.read(opening, games).unwrap_or_default();
        if stored_wins.first().is_some_and(|&block| block != wins) {
            return Ok(false);
        }
    }
    Ok(true)
}
