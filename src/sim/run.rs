//! Spreads games over threads, and hands on their results in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::matchup::{Matchup, PlayError, Played};
use super::stream::Seed;
use super::tally::Tally;
use crate::bots::{Bot, BotError};
use crate::cancellation::Cancellation;
use crate::rules::{Field, PerPlayer, Rules};

pub(crate) const MAX_THREADS: usize = 1024;

/// The threads that play.
pub(crate) enum Workers {
    Caller,
    Pool(ThreadPool),
    /// Those of rayon's current pool.
    Shared,
}

impl Workers {
    pub(crate) fn new(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        match threads {
            0 | 1 => Ok(Self::Caller),
            _ => ThreadPoolBuilder::new()
                .num_threads(threads.min(MAX_THREADS))
                .build()
                .map(Self::Pool),
        }
    }

    /// A thread per core, or the caller's alone where the system allows no more.
    pub(crate) fn per_core() -> Self {
        Self::new(std::thread::available_parallelism().map_or(1, usize::from))
            .unwrap_or(Self::Caller)
    }

    /// Plays the `games` of each field, and hands them to `receive` in the order of the rows. An
    /// error stops the run, and so does `stop`, which is asked after each piece of work.
    pub(crate) fn play(
        &self,
        matchup: &Matchup<'_>,
        games: &[Range<u64>],
        cancellation: &Cancellation<'_>,
        receive: impl FnMut(Played) + Send,
    ) -> Result<(), PlayError> {
        let size = matchup.games_per_task();
        let tasks = matchup.rules.board().fields().zip(games).flat_map(
            |(opening, &Range { start, end })| {
                let cuts = (start / size..end.div_ceil(size)).map(move |cut| cut * size);
                cuts.map(move |cut| (opening, cut.max(start)..end.min(cut + size)))
            },
        );
        let mut tasks = tasks.filter(|(_, games)| !games.is_empty()).enumerate();
        let queue = Mutex::new((0, BTreeMap::new(), receive));
        let work = |(number, (opening, games)): (usize, (Field, Range<u64>))| {
            let played = matchup.play(opening, games, cancellation);
            let (next, waiting, receive) = &mut *queue.lock().expect("no receiver has panicked");
            waiting.insert(number, played);
            // After an error `next` stays where it is, so nothing more is handed on.
            while let Some(played) = waiting.remove(next) {
                receive(played?);
                *next += 1;
            }
            if cancellation.is_requested() {
                Err(PlayError::Stopped)
            } else {
                Ok(())
            }
        };
        match self {
            Self::Caller => tasks.try_for_each(work),
            Self::Pool(pool) => pool.install(|| tasks.par_bridge().panic_fuse().try_for_each(work)),
            Self::Shared => tasks.par_bridge().panic_fuse().try_for_each(work),
        }
    }

    /// Plays `games` games per field between two bots, for their tallies alone.
    pub(crate) fn tally(&self, matchup: &Matchup<'_>, games: u64) -> Result<Vec<Tally>, BotError> {
        let mut tallies = vec![Tally::default(); matchup.rules.board().field_count()];
        match self.play(
            matchup,
            &vec![0..games; tallies.len()],
            &Cancellation::never(),
            |played| tallies[played.opening.index()] += played.tally,
        ) {
            Ok(()) => Ok(tallies),
            Err(PlayError::Bot(error)) => Err(error),
            Err(PlayError::Engine(_) | PlayError::Stopped) => {
                unreachable!("only bots play, and nothing stops them")
            }
        }
    }
}

/// Plays `games` games from each opening field and returns X's results, indexed by that field.
///
/// X's first move is the opening; the bots make all others. The work is spread over rayon's
/// current thread pool, and the result depends on the arguments alone. The built-in bots play the
/// games that `ttt-stats run` plays with this seed, and as fast.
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
    Workers::Shared.tally(
        &Matchup::of_bots(rules, PerPlayer { x, o }, Seed(seed))?,
        games,
    )
}
