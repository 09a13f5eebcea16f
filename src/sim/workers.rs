//! Spreads games over threads.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::matchup::{Matchup, PlayError};
use super::played::Played;
use crate::cancellation::Cancellation;
use crate::rules::Field;

pub(crate) const MAX_THREADS: usize = 1024;

/// The threads that play.
pub(crate) enum Workers {
    /// The calling thread alone.
    Caller,
    /// A pool of our own.
    Pool(ThreadPool),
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
        };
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
