//! Spreads games over threads.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::matchup::{Matchup, PlayError};
use super::played::Played;
use super::shard::Shard;
use super::stream::Seed;
use super::tally::Tally;
use crate::bots::{Bot, BotError};
use crate::cancellation::Cancellation;
use crate::rules::{Field, PerPlayer, Rules};

pub(crate) const MAX_THREADS: usize = 1024;

/// The threads that play.
pub(crate) enum Workers {
    /// The calling thread alone.
    Caller,
    /// A pool of our own.
    Pool(ThreadPool),
    /// Rayon's current pool, which a library user may have set up.
    Shared,
}

/// The games that one thread plays at a stretch. Tasks are ordered as the rows are.
#[derive(Clone)]
struct Task {
    opening: Field,
    games: Range<u64>,
}

impl Workers {
    pub(crate) fn new(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        if threads <= 1 {
            return Ok(Self::Caller);
        }
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads.min(MAX_THREADS))
            .build()?;
        Ok(Self::Pool(pool))
    }

    /// A thread per core, or the caller's alone where the system allows no more.
    pub(crate) fn per_core() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self::new(cores).unwrap_or(Self::Caller)
    }

    /// Plays the `games` of each field. `receive` gets them as soon as they are finished, in any
    /// order, so a game that fails or hangs takes no other game with it.
    ///
    /// After an error no new task is begun. Of several errors, that of the earliest task is
    /// returned, so that it does not depend on the timing of the threads.
    pub(crate) fn play(
        &self,
        matchup: &Matchup<'_>,
        games: &[Range<u64>],
        cancellation: &Cancellation<'_>,
        receive: impl FnMut(Played) + Send,
    ) -> Result<(), PlayError> {
        let receive = Mutex::new(receive);
        let errors: Mutex<Vec<(Task, PlayError)>> = Mutex::default();
        let play_task = |task: Task| -> Result<(), PlayError> {
            let played = matchup.play(task.opening, task.games, cancellation)?;
            receive.lock().expect("no receiver has panicked")(played);
            Ok(cancellation.check()?)
        };
        self.run_until_failure(tasks(matchup, games), |task| {
            play_task(task.clone()).map_err(|error| {
                let mut errors = errors.lock().expect("a push does not panic");
                errors.push((task, error));
            })
        });
        let errors = errors.into_inner().expect("a push does not panic");
        let earliest = errors
            .into_iter()
            .min_by_key(|(task, _)| (task.opening, task.games.start));
        match earliest {
            Some((_, error)) => Err(error),
            None => Ok(()),
        }
    }

    /// Begins the tasks in their order, until `work` fails for one of them.
    fn run_until_failure(
        &self,
        mut tasks: impl Iterator<Item = Task> + Send,
        work: impl Fn(Task) -> Result<(), ()> + Send + Sync,
    ) {
        let _ = match self {
            Self::Caller => tasks.try_for_each(work),
            Self::Pool(pool) => pool.install(|| tasks.par_bridge().panic_fuse().try_for_each(work)),
            Self::Shared => tasks.par_bridge().panic_fuse().try_for_each(work),
        };
    }

    /// Plays `games` games per field between two bots, for their tallies alone.
    pub(crate) fn tally(&self, matchup: &Matchup<'_>, games: u64) -> Result<Vec<Tally>, BotError> {
        let games = Shard::WHOLE.games(matchup.question.openings(), games);
        let mut tallies = vec![Tally::default(); games.len()];
        let outcome = self.play(matchup, &games, &Cancellation::never(), |played| {
            tallies[played.opening.index()] += played.tally;
        });
        match outcome {
            Ok(()) => Ok(tallies),
            Err(PlayError::Bot(error)) => Err(error),
            Err(PlayError::Engine(_) | PlayError::Cancelled) => {
                unreachable!("only bots play, and nothing cancels them")
            }
        }
    }
}

/// Cuts the games of each field into tasks.
fn tasks(matchup: &Matchup<'_>, games: &[Range<u64>]) -> impl Iterator<Item = Task> + Send {
    let task_size = matchup.games_per_task();
    let openings = matchup.question.rules().board().fields();
    openings.zip(games).flat_map(move |(opening, games)| {
        split_at_multiples(games.clone(), task_size).map(move |games| Task { opening, games })
    })
}

/// Cuts a range at the multiples of `size`, so that no block of games is cut needlessly.
fn split_at_multiples(range: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let parts = range.start / size..range.end.div_ceil(size);
    parts
        .map(move |part| range.start.max(part * size)..range.end.min((part + 1) * size))
        .filter(|part| !part.is_empty())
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
    let matchup = Matchup::of_bots(rules.into(), PerPlayer { x, o }, Seed(seed))?;
    Workers::Shared.tally(&matchup, games)
}
