//! Simulation: bots play from every opening, in blocks of 64 games, on all cores.

mod candidate_table;
mod kernel;
mod matchup;
mod played;
mod shard;
#[cfg(test)]
mod shortcut_tests;
mod stream;
mod tally;
mod workers;

pub(crate) use matchup::{Contestant, Matchup, PlayError};
pub(crate) use played::{KnownGames, Played, Record};
pub(crate) use shard::{MAX_GAMES, Shard};
pub(crate) use stream::{BLOCK_GAMES, BlockDice, NoSeed, Seed, stretches};
pub use tally::Tally;
pub use workers::simulate;
pub(crate) use workers::{MAX_THREADS, Workers};
