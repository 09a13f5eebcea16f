//! Shares the time and the memory among the jobs.
//!
//! The jobs take turns in rounds. Each gets its share of an amount of work that grows from round to
//! round, so an easy field never waits long for a hard one. Each has tables of its own, and hears of
//! the others only between rounds. So the threads change nothing but how far the time reaches.

use rayon::ThreadPool;
use rayon::prelude::*;

use super::claim::Claim;
use super::findings::Findings;
use super::job::{Job, News, Sweep};
use super::layout::BitLayout;
use super::line::{LineWalk, Refuted};
use super::ordering::likeliest_first;
use super::proof::{ProofGoal, Proofs, Value};
use super::search::SearchTables;
use super::work::{MustStop, Work};
use crate::rules::{Field, FieldSet, PerPlayer, Player, Position};

/// A job's share of the work and of the spare memory, against those of the others.
type JobShare = u64;

/// The share of each claim about the likeliest field. Later fields get less and less, so that a
/// short time settles some of them and does not only begin all.
const FULL_SHARE: JobShare = 128;
/// The field at this place of the order has half the full share, and one twice as far a third.
const RANK_OF_HALF_SHARE: u64 = 4;

/// What all jobs of a round may use.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    pub(super) steps_per_share: u64,
    /// The bytes of all tables together.
    pub(super) bytes: usize,
    pub(super) must_stop: MustStop<'a>,
}

pub(super) struct Schedule<'a, const WORDS: usize> {
    layout: &'a BitLayout<WORDS>,
    goal: ProofGoal,
    findings: Findings,
    /// One start field of each class, the likeliest first.
    fields: Vec<Field>,
    jobs: Vec<(Job<WORDS>, JobShare)>,
    line: Option<Vec<Field>>,
    /// Whether the line has been found, or a job has been set to find it.
    is_line_seen_to: bool,
}

impl<'a, const WORDS: usize> Schedule<'a, WORDS> {
    pub(super) fn new(layout: &'a BitLayout<WORDS>, earlier: Proofs) -> Self {
        let goal = earlier.goal;
        let question = earlier.question;
        let position = question.position();
        let distinct = question.distinct().fields();
        let mut schedule = Self {
            layout,
            goal,
            findings: Findings::new(question, &earlier.per_field),
            fields: likeliest_first(layout, &position, position.to_move(), distinct),
            jobs: Vec::new(),
            is_line_seen_to: earlier.line.is_some(),
            line: earlier.line,
        };
        // A search of the whole position may come up with a move that was not asked about.
        let is_whole = question.openings().stand_for_all_free_fields();
        if is_whole && goal == ProofGoal::BestField {
            schedule.plan_for_best_field();
        } else {
            schedule.plan_for_every_field(is_whole);
        }
        schedule.revise(FieldSet::EMPTY, &[]);
        schedule
    }

    fn plan_for_best_field(&mut self) {
        let position = self.findings.question().position();
        let taker = position.to_move();
        let mut may_win = self.fields.clone();
        may_win.retain(|&field| self.findings.proof(field).value.may_be_win());
        // On the empty board a sweep of all fields after a pass shows both that none can win and
        // that none can lose.
        let is_empty = self.findings.question().moves().is_empty();
        let swept = if is_empty && may_win == self.fields {
            position.after_pass()
        } else {
            position
        };
        let win = Claim::new(position, taker).in_real_game_only();
        let loss = Claim::new(position, taker.opponent());
        self.jobs = vec![
            (Job::Sweep(Sweep::new(swept, may_win)), 8 * FULL_SHARE),
            (Job::WholePosition(win), 2 * FULL_SHARE),
            (Job::WholePosition(loss), FULL_SHARE / 2),
        ];
    }

    fn plan_for_every_field(&mut self, is_whole: bool) {
        let question = *self.findings.question();
        let position = question.position();
        let taker = position.to_move();
        let mut of_fields: Vec<(Job<WORDS>, JobShare)> = Vec::new();
        let mut rank: u64 = 0;
        for &field in &self.fields {
            let share = FULL_SHARE * RANK_OF_HALF_SHARE / (RANK_OF_HALF_SHARE + rank);
            let count_before = of_fields.len();
            for attacker in [taker, taker.opponent()] {
                if self.findings.needs_claim(field, attacker) {
                    let claim = Claim::new(position.after(field), attacker);
                    of_fields.push((Job::AfterField(field, claim), share));
                }
            }
            rank += u64::from(of_fields.len() > count_before);
        }

        // The jobs with the longest turns go first, so that no thread is left with one at the end.
        let all_fields: JobShare = of_fields.iter().map(|(_, share)| share).sum();
        let passed = position.after_pass();
        let moves = question.with_all_fields().distinct().fields();
        let moves = likeliest_first(self.layout, &passed, passed.to_move(), moves);
        self.jobs = vec![(Job::Sweep(Sweep::new(passed, moves)), all_fields / 2)];
        if is_whole {
            let win = Claim::new(position, taker).in_real_game_only();
            self.jobs.push((Job::WholePosition(win), all_fields / 4));
        }
        // On the empty board a pass would only ask the same with the players swapped.
        if !question.moves().is_empty() {
            let pass = Job::Pass(SearchTables::default());
            self.jobs.push((pass, all_fields / 8));
        }
        self.jobs.extend(of_fields);
    }

    pub(super) fn is_done(&self) -> bool {
        self.jobs.is_empty()
    }

    pub(super) fn settled_fields(&self) -> FieldSet {
        self.findings.fields_where(Value::is_settled)
    }

    /// Gives each job a turn, and draws the conclusions.
    pub(super) fn play_round(
        &mut self,
        allowance: Allowance<'_>,
        pool: Option<&ThreadPool>,
    ) -> Result<(), Refuted> {
        let held: usize = self.jobs.iter().map(|(job, _)| job.bytes()).sum();
        let shares: JobShare = self.jobs.iter().map(|(_, share)| share).sum();
        let bytes_per_share = (allowance.bytes - held) / shares.max(1) as usize;
        let take_turn = |(job, share): &mut (Job<WORDS>, JobShare)| {
            if (allowance.must_stop)() {
                return Ok(News::default());
            }
            let steps = allowance.steps_per_share.saturating_mul(*share);
            let bytes = bytes_per_share * *share as usize;
            let mut work = Work::new(steps, bytes, allowance.must_stop);
            job.take_turn(self.layout, &self.findings, &mut work)
        };
        let turns: Vec<Result<News, Refuted>> = match pool {
            Some(pool) => {
                let jobs = self.jobs.par_iter_mut().with_max_len(1);
                pool.install(|| jobs.map(take_turn).collect())
            }
            None => self.jobs.iter_mut().map(take_turn).collect(),
        };
        let all_news: Vec<News> = turns.into_iter().collect::<Result<_, _>>()?;

        let settled_before = self.settled_fields();
        for news in &all_news {
            for &fact in &news.facts {
                self.findings.learn(fact);
            }
            if news.line.is_some() {
                self.line.clone_from(&news.line);
            }
        }
        self.revise(self.settled_fields() - settled_before, &all_news);
        Ok(())
    }

    /// Drops the jobs that have become needless, and begins the line once the value is known.
    /// `all_news` has what each job has just found, which has settled the `latest` fields.
    fn revise(&mut self, latest: FieldSet, all_news: &[News]) {
        let proofs = self.findings.proofs();
        let is_enough = self.goal == ProofGoal::BestField && Value::of_best(&proofs).is_settled();
        let mut finished: Vec<Claim<WORDS>> = Vec::new();
        for (index, (job, share)) in std::mem::take(&mut self.jobs).into_iter().enumerate() {
            let is_done = all_news.get(index).is_some_and(|news| news.is_done);
            let is_wanted = !is_enough || matches!(job, Job::Line(_));
            if !is_done && is_wanted && job.is_of_use(&self.findings) {
                self.jobs.push((job, share));
            } else if is_done && let Job::AfterField(_, claim) | Job::WholePosition(claim) = job {
                finished.push(claim);
            }
        }

        let value = Value::of_position(self.findings.question(), &proofs);
        if value.is_settled() && !self.is_line_seen_to {
            self.is_line_seen_to = true;
            let walk = self.begin_line(value, latest, finished);
            let others: JobShare = self.jobs.iter().map(|(_, share)| share).sum();
            let share = others.max(8 * FULL_SHARE);
            self.jobs.insert(0, (Job::Line(Box::new(walk)), share));
        }
    }

    /// A line from a field with this `value`. For a win or a loss it takes one of the `latest` if
    /// it can, since their proofs are still in the tables of the claims that have just `finished`.
    fn begin_line(
        &self,
        value: Value,
        latest: FieldSet,
        mut finished: Vec<Claim<WORDS>>,
    ) -> LineWalk<WORDS> {
        let position: Position = self.findings.question().position();
        let mut best = self.findings.fields_where(|other| other == value);
        if value != Value::Draw {
            best = (best & latest).or(best);
        }
        let field = self.fields.iter().find(|&&field| best.contains(field));
        let field = *field.expect("a field has the value of the position");

        let mut claim_of = |attacker: Player| {
            let place = finished
                .iter()
                .position(|claim| claim.attacker() == attacker);
            match place {
                Some(place) => finished.remove(place),
                None => Claim::new(position, attacker),
            }
        };
        let claims = PerPlayer {
            x: claim_of(Player::X),
            o: claim_of(Player::O),
        };
        LineWalk::new(position, self.findings.proof(field), claims)
    }

    pub(super) fn into_proofs(self) -> Proofs {
        Proofs {
            question: *self.findings.question(),
            goal: self.goal,
            per_field: self.findings.proofs(),
            line: self.line,
        }
    }
}
