//! Weighs the known mistakes against each other, and against an unknown one, as explanations of a
//! file.
//!
//! The ranking is Bayesian. Each known mistake has a prior weight of 1.

use std::cell::OnceCell;

use super::diagnosis::{Cause, Diagnosis, NotRuledOut};
use super::distribution::Distribution;
use super::goodness_of_fit::{GoodnessOfFitTest, Observations, SIGNIFICANCE_LEVEL};
use super::likelihood::ProgramModel;
use super::mistakes::{GamesPerField, Mistake};
use super::rates::Rates;
use crate::order;
use crate::rules::Board;

/// The prior weight of all slips in bots and win checks together. Most faulty programs have one.
const WEIGHT_OF_UNKNOWN_MISTAKES: f64 = 10.0;

/// Causes are named only if together they have this posterior probability, and the first is clear if
/// it has that alone.
const MIN_POSTERIOR: f64 = 0.95;

/// A cause is named only if the file fits it with at least this p-value.
const MIN_P_VALUE_OF_A_CAUSE: f64 = 0.02;

/// A cause is named only if its posterior weight is at least this share of the best cause's.
const MIN_SHARE_OF_BEST: f64 = 0.01;

/// The hypothesis that a file comes from a program with one known mistake.
struct Hypothesis {
    cause: Cause,
    program: ProgramModel,
    games_per_field: GamesPerField,
    /// The games per field that would show the mistake. They are worked out once for all files.
    games_needed: OnceCell<Option<u64>>,
}

impl Hypothesis {
    /// Whether a test at this `level` lets the file pass for one of this program.
    fn can_have_written(&self, observed: &Observations, level: f64) -> bool {
        let mut neighbours = observed.wins.windows(2);
        let has_equal_games = neighbours.all(|pair| pair[0].games() == pair[1].games());
        let has_its_games = match self.games_per_field {
            GamesPerField::Equal => has_equal_games,
            GamesPerField::Unequal => !has_equal_games,
            GamesPerField::Either => true,
        };
        has_its_games && self.program.p_value(observed) >= level
    }
}

/// All hypotheses about what may be wrong with a program, for one set of rules and one pairing.
pub(super) struct Hypotheses {
    board: Board,
    correct: ProgramModel,
    faulty: Vec<Hypothesis>,
    /// The mistakes that the program may have, but whose odds are not known.
    not_modelled: Vec<Cause>,
}

impl Hypotheses {
    pub(super) fn new(board: Board, correct: &Distribution, mistakes: Vec<Mistake>) -> Self {
        let mut hypotheses = Self {
            board,
            correct: ProgramModel::new(board, correct),
            faulty: Vec::new(),
            not_modelled: Vec::new(),
        };
        for mistake in mistakes {
            let Some(distribution) = &mistake.distribution else {
                hypotheses.not_modelled.push(mistake.cause);
                continue;
            };
            let program = ProgramModel::new(board, distribution);
            // No file can show a mistake that leaves the odds as they are.
            if !program.is_same_as(&hypotheses.correct) {
                hypotheses.faulty.push(Hypothesis {
                    cause: mistake.cause,
                    program,
                    games_per_field: mistake.games_per_field,
                    games_needed: OnceCell::new(),
                });
            }
        }
        hypotheses
    }

    /// Finds the mistakes that explain a file that does not fit, far better than an unknown one would.
    pub(super) fn diagnose(&self, observed: &Observations) -> Diagnosis {
        let mut ranked: Vec<(&Cause, f64)> = self
            .faulty
            .iter()
            .filter(|hypothesis| hypothesis.can_have_written(observed, MIN_P_VALUE_OF_A_CAUSE))
            .filter(|hypothesis| self.is_distinct(&hypothesis.program))
            .map(|hypothesis| {
                (
                    &hypothesis.cause,
                    hypothesis.program.log_likelihood(observed),
                )
            })
            .collect();
        order::sort_by(&mut ranked, |(_, one), (_, other)| other.total_cmp(one));
        let Some(&(_, best)) = ranked.first() else {
            return Diagnosis::default();
        };

        // The likelihoods themselves are too small for an f64, so each is divided by the best cause's.
        let weight = |log_likelihood: f64| (log_likelihood - best).exp();
        let of_known: f64 = ranked.iter().map(|&(_, known)| weight(known)).sum();
        let of_unknown = weight(self.correct.log_likelihood_if_altered(observed));
        let of_bad_luck = weight(self.correct.log_likelihood(observed));
        let total = of_known + WEIGHT_OF_UNKNOWN_MISTAKES * of_unknown + of_bad_luck;
        if of_known < MIN_POSTERIOR * total {
            return Diagnosis::default();
        }

        ranked.retain(|&(_, known)| weight(known) >= MIN_SHARE_OF_BEST);
        Diagnosis {
            causes: ranked.into_iter().map(|(cause, _)| cause.clone()).collect(),
            is_clear: weight(best) >= MIN_POSTERIOR * total,
        }
    }

    /// Lists the mistakes that could also have led to a file that fits, each with the games that
    /// `test` would need to show it.
    pub(super) fn not_ruled_out(
        &self,
        observed: &Observations,
        test: &GoodnessOfFitTest,
    ) -> Vec<NotRuledOut> {
        let changes_wins =
            |program: &ProgramModel| !program.win_rates.is_same_as(&self.correct.win_rates);
        let modelled = self
            .faulty
            .iter()
            .filter(|hypothesis| hypothesis.can_have_written(observed, SIGNIFICANCE_LEVEL))
            // A mistake that changes only the draws does not matter to a file without them.
            .filter(|hypothesis| observed.draws.is_some() || changes_wins(&hypothesis.program))
            .map(|hypothesis| NotRuledOut {
                mistake: hypothesis.cause.description.clone(),
                games_needed: self.games_needed(hypothesis, test),
            });
        let not_modelled = self.not_modelled.iter().map(|cause| NotRuledOut {
            mistake: cause.description.clone(),
            games_needed: None,
        });
        modelled.chain(not_modelled).collect()
    }

    /// The games per field with which `test` rejects the program of the hypothesis.
    fn games_needed(&self, hypothesis: &Hypothesis, test: &GoodnessOfFitTest) -> Option<u64> {
        let program = &hypothesis.program;
        *hypothesis.games_needed.get_or_init(|| {
            if !self.is_distinct(program) {
                return None;
            }
            test.games_to_reject(&program.win_rates.pooled(self.board))
        })
    }

    /// Whether a faulty program is known to differ from the correct one. A simulated program may
    /// only seem to differ, through its sampling error.
    fn is_distinct(&self, program: &ProgramModel) -> bool {
        match &program.win_rates {
            Rates::Exact(_) => true,
            Rates::Sampled(samples) => {
                self.correct.win_rates.p_value(self.board, samples) < SIGNIFICANCE_LEVEL
            }
        }
    }
}
