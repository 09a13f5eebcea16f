//! Runs the schedule within the limits of time, memory and threads.

use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::layout::BitLayout;
use super::line::Refuted;
use super::proof::{Proof, ProofGoal, Proofs, Solution};
use super::schedule::{Allowance, Schedule};
use super::work::MustStop;
use crate::cancellation::Cancellation;
use crate::rules::{FieldSet, Question};

/// The steps that a job gets for each of its shares in the first round.
const FIRST_STEPS: u64 = 5;

/// Each round is longer than the last by one part in so many. What is proven ends the search only
/// between rounds, but a search that has paused must find its way back.
const ROUND_GROWTH: u64 = 5;

/// How much time, memory and how many threads [`solve`] and [`solve_best`] may use.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Limits {
    time: Duration,
    bytes: usize,
    threads: Option<usize>,
}

/// 60 seconds, 512 MiB, and a thread per core.
impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            bytes: 512 << 20,
            threads: None,
        }
    }
}

impl Limits {
    /// The time for all fields together. What is not proven by then stays open.
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// The bytes for the tables of positions, which are all the memory that grows with the work. With
    /// too few, a proof takes longer.
    pub fn memory(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }

    /// The threads to work on. If the system refuses them, the calling thread does all.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: Some(threads.max(1)),
            ..self
        }
    }

    /// There is none if the calling thread is to do all.
    fn thread_pool(self) -> Option<ThreadPool> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.unwrap_or_else(cores);
        if threads == 1 {
            return None;
        }
        ThreadPoolBuilder::new().num_threads(threads).build().ok()
    }
}

/// Proves what each start field of `question` is worth under perfect play, in ascending order. It
/// never guesses: a field that is not settled within the `limits` has an open
/// [`Value`](crate::Value).
///
/// ```
/// use ttt_stats::{Limits, Question, Rules, Value, solve};
///
/// // After X takes the centre, O holds in a corner and loses on an edge.
/// let proofs = solve(Question::after(Rules::default(), &[4])?, Limits::default());
/// assert_eq!(proofs[0].value, Value::Draw);
/// assert_eq!(proofs[1].value, Value::Loss);
/// # Ok::<(), ttt_stats::QuestionError>(())
/// ```
pub fn solve(question: Question, limits: Limits) -> Vec<Proof> {
    solve_afresh(question, ProofGoal::EveryField, limits).per_field
}

/// Proves only what the position of `question` is worth to the player to move. Where there is a
/// win, that takes far less time than [`solve`].
///
/// ```
/// use ttt_stats::{Limits, Question, Rules, Value, solve_best};
///
/// // O has answered the centre on an edge, and X can force a win.
/// let question = Question::after(Rules::default(), &[4, 1])?;
/// let solution = solve_best(question, Limits::default());
/// assert_eq!(solution.value, Value::Win);
/// assert_eq!(solution.line.map(|line| line[0]), solution.best);
/// # Ok::<(), ttt_stats::QuestionError>(())
/// ```
pub fn solve_best(question: Question, limits: Limits) -> Solution {
    solve_afresh(question, ProofGoal::BestField, limits).solution()
}

fn solve_afresh(question: Question, goal: ProofGoal, limits: Limits) -> Proofs {
    let nothing = Proofs::none(question, goal);
    solve_on(nothing, limits, &Cancellation::never(), &|_| {}).expect("nothing was taken on trust")
}

/// Adds to `earlier` proofs until their goal is reached, and ends early on a `cancellation`. After each round `report` is given
/// the start fields that are settled.
pub(crate) fn solve_on(
    earlier: Proofs,
    limits: Limits,
    cancellation: &Cancellation<'_>,
    report: &dyn Fn(FieldSet),
) -> Result<Proofs, Refuted> {
    let start = Instant::now();
    let must_stop = || start.elapsed() >= limits.time || cancellation.is_requested();
    match earlier.question.rules().board().field_count() {
        ..=64 => solve_with::<1>(earlier, limits, &must_stop, report),
        65..=128 => solve_with::<2>(earlier, limits, &must_stop, report),
        _ => solve_with::<4>(earlier, limits, &must_stop, report),
    }
}

/// Does the work with sets of fields that have so many `WORDS`.
fn solve_with<const WORDS: usize>(
    earlier: Proofs,
    limits: Limits,
    must_stop: MustStop<'_>,
    report: &dyn Fn(FieldSet),
) -> Result<Proofs, Refuted> {
    let layout = BitLayout::<WORDS>::new(earlier.question.rules());
    let mut schedule = Schedule::new(&layout, earlier);
    let mut pool: Option<ThreadPool> = None;
    let mut steps_per_share = FIRST_STEPS;
    while !schedule.is_done() && !must_stop() {
        let allowance = Allowance {
            steps_per_share,
            bytes: limits.bytes,
            must_stop,
        };
        schedule.play_round(allowance, pool.as_ref())?;
        report(schedule.settled_fields());
        // Many questions end in the first round, which is over before threads would have started.
        if steps_per_share == FIRST_STEPS && !schedule.is_done() {
            pool = limits.thread_pool();
        }
        steps_per_share += steps_per_share / ROUND_GROWTH;
    }
    Ok(schedule.into_proofs())
}
