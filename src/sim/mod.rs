//! Simulation: bots play from every opening, in blocks, on all cores.

mod book;
mod kernel;
mod matchup;
mod run;
mod shard;
mod stream;
mod tally;

pub(crate) use matchup::{Contestant, Matchup, PlayError, Played, Record};
pub use run::simulate;
pub(crate) use run::{MOST_THREADS, Workers};
pub(crate) use shard::{MOST_GAMES, Shard};
pub(crate) use stream::{BLOCK_GAMES, BlockDice, NoSeed, Seed, stretches};
pub use tally::Tally;
