//! Gathers what is known about one kind of fault, in memory that does not grow with the log.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::circumstance::Circumstance;
use super::fault::{FaultKind, Place, PlayedMove, Simplest};
use super::habit::Habit;
use super::situation::Situation;
use crate::rules::FieldSet;

/// The most chances without a fault that are kept. The course's 900 games have fewer.
const MAX_SAMPLE: usize = 10_000;

/// The cases of one kind of fault, and the chances in which it did not happen.
pub(super) struct FaultEvidence {
    pub(super) kind: FaultKind,
    pub(super) cases: u64,
    pub(super) simplest: Simplest,
    /// What holds in every case.
    pub(super) circumstances: Vec<Circumstance>,
    /// What was done in every case.
    pub(super) responses: Vec<SharedResponse>,
    /// How many of the cases a bot that does not look would be expected to miss.
    pub(super) blind_misses: f64,
    /// A sample of the chances in which the fault did not happen.
    pub(super) faultless: FaultSample,
}

/// What a program does in the place of the right thing.
#[derive(Clone)]
pub(super) enum Response {
    Habit(Habit),
    /// It is always this number off the board, or this word for the result.
    Same(PlayedMove),
    OffTheBoard,
}

pub(super) struct SharedResponse {
    pub(super) response: Response,
    /// The logarithm of the probability that random mistakes would all have been like this.
    pub(super) log_p_value: f64,
}

impl FaultEvidence {
    pub(super) fn new(kind: FaultKind) -> Self {
        Self {
            kind,
            cases: 0,
            simplest: Simplest::default(),
            circumstances: Vec::new(),
            responses: Vec::new(),
            blind_misses: 0.0,
            faultless: FaultSample::new(),
        }
    }

    /// The cases together with the chances that `kept` situations of the sample stand for.
    pub(super) fn chances_with(&self, kept: usize) -> f64 {
        self.cases as f64 + kept as f64 * self.faultless.weight()
    }

    /// Counts a case, and drops the circumstances and responses that it does not share.
    pub(super) fn add_case(&mut self, situation: &Situation, place: Place<'_>) {
        if self.cases == 0 {
            self.circumstances = Circumstance::all_of(situation, self.kind);
            self.responses = possible_responses(self.kind, situation, place.played);
        }
        self.cases += 1;
        self.simplest.offer(place);
        self.blind_misses += situation.blind_miss_probability();

        for circumstance in &mut self.circumstances {
            circumstance.widen(situation);
        }
        let board = situation.board();
        self.circumstances
            .retain(|circumstance| circumstance.is_brief(board) && circumstance.holds(situation));

        let wrong_fields = match self.kind {
            FaultKind::TakenField => situation.taken(),
            _ => situation.position.free() - situation.due,
        };
        for shared in &mut self.responses {
            let response = &shared.response;
            shared.log_p_value += response
                .probability(situation, wrong_fields, place.played)
                .ln();
        }
        self.responses
            .retain(|shared| shared.log_p_value.is_finite());
    }
}

fn possible_responses(
    kind: FaultKind,
    first: &Situation,
    played: PlayedMove,
) -> Vec<SharedResponse> {
    let responses = match played {
        _ if kind == FaultKind::AfterTheEnd => Vec::new(),
        PlayedMove::Field(_) => {
            let habits = Habit::of_wrong_moves(first.board());
            habits.into_iter().map(Response::Habit).collect()
        }
        PlayedMove::OffTheBoard(_) => vec![Response::Same(played), Response::OffTheBoard],
        PlayedMove::Result(_) => vec![Response::Same(played)],
        PlayedMove::Nothing => Vec::new(),
    };
    let shared = |response| SharedResponse {
        response,
        log_p_value: 0.0,
    };
    responses.into_iter().map(shared).collect()
}

impl Response {
    /// The probability that a random mistake would be of this sort, or 0 if what was `played` is not.
    fn probability(
        &self,
        situation: &Situation,
        wrong_fields: FieldSet,
        played: PlayedMove,
    ) -> f64 {
        match (self, played) {
            (Self::Habit(habit), PlayedMove::Field(field)) => {
                let picks = habit.picks(situation, wrong_fields);
                if picks.contains(field) {
                    picks.len() as f64 / wrong_fields.len() as f64
                } else {
                    0.0
                }
            }
            // There are two wrong results, and a wrong field is either taken or off the board.
            (Self::Same(same), PlayedMove::Result(_)) if *same == played => 0.5,
            (Self::OffTheBoard, PlayedMove::OffTheBoard(_)) => 0.5,
            // A number off the board is at least too high or too low.
            (Self::Same(same), PlayedMove::OffTheBoard(_)) if *same == played => 0.25,
            _ => 0.0,
        }
    }
}

/// A uniform sample of situations, which holds all of them as long as they are few.
pub(super) struct FaultSample {
    pub(super) kept: Vec<Situation>,
    /// How many situations were offered.
    pub(super) total: u64,
    random: Pcg64Mcg,
}

impl FaultSample {
    fn new() -> Self {
        Self {
            kept: Vec::new(),
            total: 0,
            // The seed is fixed, so that a file always gets the same report.
            random: Pcg64Mcg::seed_from_u64(0),
        }
    }

    /// This is reservoir sampling: the Nth situation takes a place with the chance `MAX_SAMPLE / N`.
    pub(super) fn offer(&mut self, situation: &Situation) {
        self.total += 1;
        if self.kept.len() < MAX_SAMPLE {
            self.kept.push(*situation);
            return;
        }
        let place = self.random.random_range(0..self.total);
        if place < MAX_SAMPLE as u64 {
            self.kept[place as usize] = *situation;
        }
    }

    /// How many of all the situations each kept one stands for.
    pub(super) fn weight(&self) -> f64 {
        self.total as f64 / self.kept.len().max(1) as f64
    }
}
