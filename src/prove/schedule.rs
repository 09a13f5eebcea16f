//! Shares the time and the memory among the claims, and draws the conclusions.
//!
//! The claims take turns in rounds. Each gets the same amount of work, which grows from round to
//! round, so an easy field never waits long for a hard one. Each has tables of its own, and hears of
//! the others only between rounds. So the threads change nothing but how far the time reaches.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::claim::{Allowance, Claim, Pass, PassState, Ruling};
use super::layout::BitLayout;
use super::proof::{Proof, Value};
use super::work::MustStop;
use crate::cancellation::Cancellation;
use crate::order;
use crate::rules::{Field, FieldSet, Outcome, Question};

/// The positions that each search may look at in the first round.
const FIRST_POSITIONS: u64 = 500;

/// How much time, memory and how many threads [`solve`] may use.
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

    /// The bytes for the tables of positions. With too few, a proof takes longer.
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
/// never guesses: a field that is not settled within the `limits` has an open [`Value`].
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
    solve_until(question, limits, &Cancellation::never(), &|_| {})
}

/// Does what [`solve`] does, but ends early on a `cancellation`. After each round `report` is given
/// the start fields that are settled.
pub(crate) fn solve_until(
    question: Question,
    limits: Limits,
    cancellation: &Cancellation<'_>,
    report: &dyn Fn(FieldSet),
) -> Vec<Proof> {
    let start = Instant::now();
    let must_stop = || start.elapsed() >= limits.time || cancellation.is_requested();
    match question.rules().board().field_count() {
        ..=64 => solve_with::<1>(question, limits, &must_stop, report),
        65..=128 => solve_with::<2>(question, limits, &must_stop, report),
        _ => solve_with::<4>(question, limits, &must_stop, report),
    }
}

/// Does the work with sets of fields that have so many `WORDS`.
fn solve_with<const WORDS: usize>(
    question: Question,
    limits: Limits,
    must_stop: MustStop<'_>,
    report: &dyn Fn(FieldSet),
) -> Vec<Proof> {
    let layout = BitLayout::<WORDS>::new(question.rules());
    let mut schedule = Schedule::new(&layout, question);
    let mut pool: Option<ThreadPool> = None;
    let mut positions = FIRST_POSITIONS;
    while !schedule.jobs.is_empty() && !must_stop() {
        let allowance = Allowance {
            positions,
            bytes: limits.bytes / schedule.jobs.len(),
            must_stop,
        };
        schedule.play_round(allowance, pool.as_ref());
        report(schedule.settled_fields());
        // Many questions end in the first round, which is over before threads would have started.
        if positions == FIRST_POSITIONS && !schedule.jobs.is_empty() {
            pool = limits.thread_pool();
        }
        positions += positions / 3;
    }
    schedule.proofs()
}

/// What is known about the lowest start field of a class.
#[derive(Clone, Copy)]
struct Knowledge {
    field: Field,
    /// Whether the player who takes the field can force a win.
    taker: Option<Ruling>,
    /// Whether its opponent can.
    opponent: Option<Ruling>,
}

/// An answer that comes with no move.
const fn answer(attacker_wins: bool) -> Option<Ruling> {
    Some(Ruling {
        attacker_wins,
        best_move: None,
    })
}

impl Knowledge {
    fn value(&self) -> Value {
        let wins = |answer: Option<Ruling>| answer.map(|answer| answer.attacker_wins);
        match (wins(self.taker), wins(self.opponent)) {
            (Some(true), _) => Value::Win,
            (_, Some(true)) => Value::Loss,
            (Some(false), Some(false)) => Value::Draw,
            (None, Some(false)) => Value::CannotLose,
            (Some(false), None) => Value::CannotWin,
            (None, None) => Value::Open,
        }
    }

    fn reply(&self) -> Option<Field> {
        match self.value() {
            Value::Loss => self.opponent?.best_move,
            // The opponent cannot win, so no move is better than one that keeps the taker from it.
            Value::Draw => self.taker?.best_move,
            Value::Win | Value::CannotLose | Value::CannotWin | Value::Open => None,
        }
    }
}

/// Work that is still to be done. `class` is an index into the list of what is known.
enum Job<'a, const WORDS: usize> {
    Taker {
        class: usize,
        claim: Box<Claim<'a, WORDS>>,
    },
    Opponent {
        class: usize,
        claim: Box<Claim<'a, WORDS>>,
    },
    Pass(Box<Pass<'a, WORDS>>),
}

/// What a job has found in its turn.
enum News {
    Nothing,
    Taker(usize, Ruling),
    Opponent(usize, Ruling),
    Pass(PassState),
}

impl<const WORDS: usize> Job<'_, WORDS> {
    /// The pass stands in for `open_classes` claims, and gets as much work as they do.
    fn take_turn(&mut self, allowance: Allowance<'_>, open_classes: usize) -> News {
        if (allowance.must_stop)() {
            return News::Nothing;
        }
        match self {
            Self::Taker { class, claim } => match claim.take_turn(allowance) {
                Some(answer) => News::Taker(*class, answer),
                None => News::Nothing,
            },
            Self::Opponent { class, claim } => match claim.take_turn(allowance) {
                Some(answer) => News::Opponent(*class, answer),
                None => News::Nothing,
            },
            Self::Pass(pass) => News::Pass(pass.take_turn(Allowance {
                positions: allowance.positions * open_classes as u64,
                ..allowance
            })),
        }
    }
}

struct Schedule<'a, const WORDS: usize> {
    question: Question,
    /// Has an entry for each class of start fields.
    known: Vec<Knowledge>,
    jobs: Vec<Job<'a, WORDS>>,
}

impl<'a, const WORDS: usize> Schedule<'a, WORDS> {
    fn new(layout: &'a BitLayout<WORDS>, question: Question) -> Self {
        let taker = question.openings().player();
        let mut known = Vec::new();
        // The pass has the longest turns, so it goes first.
        let pass = Pass::new(layout, &question).map(Box::new);
        let mut jobs: Vec<Job<'a, WORDS>> = pass.into_iter().map(Job::Pass).collect();
        for (class, field) in question.distinct().fields().iter().enumerate() {
            let position = question.position().after(field);
            let mut knowledge = Knowledge {
                field,
                taker: None,
                opponent: None,
            };
            if let Some(outcome) = position.outcome() {
                knowledge.taker = answer(outcome != Outcome::Draw);
                knowledge.opponent = answer(false);
            } else {
                let claim_of = |attacker| Box::new(Claim::new(layout, &position, attacker));
                let claim = claim_of(taker);
                jobs.push(Job::Taker { class, claim });
                let claim = claim_of(taker.opponent());
                jobs.push(Job::Opponent { class, claim });
            }
            known.push(knowledge);
        }
        Self {
            question,
            known,
            jobs,
        }
    }

    /// Gives each job a turn, and then drops those that have become needless.
    fn play_round(&mut self, allowance: Allowance<'_>, pool: Option<&ThreadPool>) {
        let open_classes = self.classes_that_may_lose();
        let take_turn = |job: &mut Job<'a, WORDS>| job.take_turn(allowance, open_classes);
        let news: Vec<News> = match pool {
            Some(pool) => pool.install(|| {
                self.jobs
                    .par_iter_mut()
                    .with_max_len(1)
                    .map(take_turn)
                    .collect()
            }),
            None => self.jobs.iter_mut().map(take_turn).collect(),
        };

        let mut pass_state = PassState::Open;
        for news in news {
            match news {
                News::Nothing => {}
                News::Taker(class, answer) => self.known[class].taker = Some(answer),
                News::Opponent(class, answer) => self.known[class].opponent = Some(answer),
                News::Pass(state) => pass_state = state,
            }
        }
        if pass_state == PassState::Holds {
            for knowledge in &mut self.known {
                knowledge.opponent = answer(false);
            }
        }

        let is_pass_wanted = pass_state == PassState::Open && self.is_pass_of_use();
        let known = &self.known;
        self.jobs.retain(|job| match *job {
            Job::Taker { class, .. } => {
                matches!(known[class].value(), Value::Open | Value::CannotLose)
            }
            Job::Opponent { class, .. } => {
                matches!(known[class].value(), Value::Open | Value::CannotWin)
            }
            Job::Pass(_) => is_pass_wanted,
        });
    }

    /// The number of classes for which it is open whether the opponent can win.
    fn classes_that_may_lose(&self) -> usize {
        let values = self.known.iter().map(Knowledge::value);
        values
            .filter(|value| matches!(value, Value::Open | Value::CannotWin))
            .count()
    }

    /// A single loss shows that the pass cannot hold.
    fn is_pass_of_use(&self) -> bool {
        let has_loss = self.known.iter().any(|known| known.value() == Value::Loss);
        !has_loss && self.classes_that_may_lose() > 0
    }

    fn settled_fields(&self) -> FieldSet {
        let settled = self.known.iter().filter(|known| known.value().is_settled());
        let openings = self.question.openings();
        settled
            .flat_map(|known| openings.mirror_images(known.field).iter())
            .collect()
    }

    /// Carries what is known of each class over to all its fields.
    fn proofs(&self) -> Vec<Proof> {
        let openings = self.question.openings();
        let board = openings.board();
        let mut proofs: Vec<Proof> = Vec::new();
        for known in &self.known {
            let mut others = openings.mirror_images(known.field);
            for symmetry in openings.symmetries() {
                let field = board.image(known.field, symmetry);
                if others.contains(field) {
                    others.remove(field);
                    proofs.push(Proof {
                        field,
                        value: known.value(),
                        reply: known.reply().map(|reply| board.image(reply, symmetry)),
                    });
                }
            }
        }
        order::sort_by_key(&mut proofs, |proof| proof.field);
        proofs
    }
}
