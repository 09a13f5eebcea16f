//! Simulation: bots play from every opening, in blocks, on all cores.

mod engine;
mod kernel;
mod plan;
mod run;

pub(crate) use engine::{Engine, Record};
pub(crate) use plan::{MOST_GAMES, Plan, Shard};
pub(crate) use run::{MOST_THREADS, RunError, Workers, run, tally};

use crate::bot::{Bot, BotError};
use crate::rules::Rules;
use crate::stats::Tally;
use crate::stream::Seed;

/// The results of the 64 games of a block, a bit each. The games in neither set are draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) wins: u64,
    losses: u64,
}

/// Plays `games` games from each opening field and returns X's results, indexed by that field.
///
/// X's first move is the opening; the bots make all others. The work is spread over rayon's
/// current thread pool, and the result depends on the arguments alone. [`Easy`](crate::Easy) and
/// [`Hard`](crate::Hard) play the games that `ttt-stats run` plays with this seed, though
/// without its vector kernel.
///
/// # Errors
/// If a bot offers no field or one that is not free.
pub fn simulate(
    rules: Rules,
    x: &dyn Bot,
    o: &dyn Bot,
    games: u64,
    seed: u64,
) -> Result<Vec<Tally>, BotError> {
    tally(&Engine::with_bots(rules, x, o), Plan::whole(Seed(seed), games))
}
