//! Simulation: bots play from every opening, in blocks of 64 games, on all cores.

mod candidate_table;
mod kernel;
mod matchup;
mod played;
mod shard;
#[cfg(all(test, feature = "cli"))]
mod shortcut_tests;
mod stream;
mod tally;
mod workers;

pub(crate) use matchup::{Contestant, Matchup, PlayError};
pub(crate) use played::{KnownGames, Played, Record};
pub(crate) use shard::{MAX_GAMES, Shard};
pub(crate) use stream::{BLOCK_GAMES, Seed};
#[cfg(feature = "cli")]
pub(crate) use stream::{BlockDice, NoSeed, stretches};
pub use tally::Tally;
#[cfg(feature = "cli")]
pub(crate) use workers::MAX_THREADS;
pub(crate) use workers::Workers;
