//! Spreads the blocks of a plan over threads, and hands on the results in the order of the rows.

use std::convert::Infallible;
use std::ops::Range;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::{Block, Engine, Plan};
use crate::bot::BotError;
use crate::rules::Field;
use crate::stats::Tally;
use crate::stream::BLOCK_GAMES;

pub(crate) const MOST_THREADS: usize = 1024;

/// Threads wait for each other only after a batch; its size bounds the memory.
const BATCH_TASKS_PER_THREAD: usize = 256;
const MOST_BATCH_TASKS: usize = 4096;

/// The threads of a run: its own, or by default those of rayon's current pool.
#[derive(Default)]
pub(crate) struct Workers(Option<ThreadPool>);

impl Workers {
    pub(crate) fn new(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        ThreadPoolBuilder::new().num_threads(threads).build().map(Some).map(Self)
    }

    fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

/// Consecutive games from one opening.
pub(crate) struct Played {
    pub(crate) opening: Field,
    pub(crate) tally: Tally,
    pub(crate) blocks: Vec<Block>,
}

pub(crate) enum RunError<E> {
    Bot(BotError),
    Receiver(E),
}

/// Plays the plan and returns a tally per opening. An error from `receive` stops the run.
pub(crate) fn run<E>(
    engine: &Engine<'_>,
    plan: Plan,
    workers: &Workers,
    mut receive: impl FnMut(&Played) -> Result<(), E>,
) -> Result<Vec<Tally>, RunError<E>> {
    let (board, task_size) = (engine.rules().board(), engine.blocks_per_task());
    let mut tasks = board.fields().flat_map(|opening| {
        let Range { start, end } = plan.blocks(board, opening);
        (start..end)
            .step_by(task_size as usize)
            .map(move |first| (opening, first..end.min(first + task_size)))
    });
    let batch_size =
        MOST_BATCH_TASKS.min(BATCH_TASKS_PER_THREAD * workers.install(rayon::current_num_threads));
    let mut tallies = vec![Tally::default(); board.field_count()];
    loop {
        let batch: Vec<(Field, Range<u64>)> = tasks.by_ref().take(batch_size).collect();
        if batch.is_empty() {
            return Ok(tallies);
        }
        let results: Vec<Result<Played, BotError>> = workers.install(|| {
            batch
                .into_par_iter()
                .with_max_len(1)
                .map(|(opening, blocks)| play(engine, plan, opening, blocks))
                .collect()
        });
        for result in results {
            let played = result.map_err(RunError::Bot)?;
            tallies[played.opening.index()] += played.tally;
            receive(&played).map_err(RunError::Receiver)?;
        }
    }
}

/// Plays the plan for its tallies alone.
pub(crate) fn tally(engine: &Engine<'_>, plan: Plan) -> Result<Vec<Tally>, BotError> {
    run(engine, plan, &Workers::default(), |_| Ok::<(), Infallible>(())).map_err(|RunError::Bot(error)| error)
}

fn play(engine: &Engine<'_>, plan: Plan, opening: Field, numbers: Range<u64>) -> Result<Played, BotError> {
    let games = plan.games_in(&numbers);
    let mut blocks = vec![Block::default(); (numbers.end - numbers.start) as usize];
    engine.play(plan.seed, opening, numbers.start, &mut blocks)?;
    if let Some(last) = blocks.last_mut() {
        let asked_for = u64::MAX >> (games.next_multiple_of(BLOCK_GAMES) - games);
        last.wins &= asked_for;
        last.losses &= asked_for;
    }
    let wins: u64 = blocks.iter().map(|block| u64::from(block.wins.count_ones())).sum();
    let losses: u64 = blocks.iter().map(|block| u64::from(block.losses.count_ones())).sum();
    Ok(Played { opening, tally: Tally { wins, draws: games - wins - losses, losses }, blocks })
}
