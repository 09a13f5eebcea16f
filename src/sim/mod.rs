//! Simulation: bots play from every opening, in blocks, on all cores.

mod candidate_table;
mod kernel;
mod matchup;
mod run;
mod shard;
mod stream;
mod tally;

pub(crate) use matchup::{Contestant, Matchup, PlayError, Played, Record};
pub use run::simulate;
pub(crate) use run::{MAX_THREADS, Workers};
pub(crate) use shard::{MAX_GAMES, Shard};
pub(crate) use stream::{BLOCK_GAMES, BlockDice, NoSeed, Seed, stretches};
pub use tally::Tally;
