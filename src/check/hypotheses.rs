//! Weighs the known mistakes against each other as explanations of a file.
//!
//! The ranking is Bayesian. Each mistake has the same prior weight, and so has the explanation that
//! a correct program had bad luck.

use std::cell::OnceCell;

use super::diagnosis::{Cause, Diagnosis, NotRuledOut, each_once};
use super::fault_injector::FaultInjector;
use super::goodness_of_fit::{GoodnessOfFitTest, Observations, SIGNIFICANCE_LEVEL};
use super::likelihood::ProgramModel;
use super::mistakes::{DRAWS_LEFT_OUT_ID, MISTAKES, Mistake};
use super::rates::{Rates, closest_rates};
use crate::order;
use crate::rules::Board;

/// A cause is named only if its posterior weight is at least this share of the best cause's.
const MIN_SHARE_OF_BEST: f64 = 0.01;

/// A diagnosis is clear only if its first cause has at least this posterior probability.
const MIN_POSTERIOR_IF_CLEAR: f64 = 0.95;

/// A diagnosis is clear only if the file fits its first cause with at least this p-value.
const MIN_P_VALUE_IF_CLEAR: f64 = 0.01;

/// The hypothesis that a file comes from one of several faulty programs, which are all described to
/// the user by the same sentence.
struct Hypothesis {
    cause: Cause,
    programs: Vec<ProgramModel>,
    /// The variants of a mistake split its prior weight of 1 evenly, and each gets this much.
    prior_per_program: f64,
    /// The games per field that would show the mistake. They are worked out once for all files.
    games_needed: OnceCell<Option<u64>>,
}

impl Hypothesis {
    /// The p-value of the program that explains the file best.
    fn p_value(&self, observed: &Observations) -> f64 {
        // A program that leaves out draws would hardly ever write as many rows for every field.
        if self.cause.id == DRAWS_LEFT_OUT_ID && has_equal_games_per_field(observed) {
            return 0.0;
        }
        let likeliest = self
            .programs
            .iter()
            .map(|program| (program, program.log_likelihood(observed)))
            .max_by(|(_, one), (_, other)| one.total_cmp(other));
        match likeliest {
            Some((program, _)) => program.p_value(observed),
            None => 0.0,
        }
    }
}

fn has_equal_games_per_field(observed: &Observations) -> bool {
    observed
        .wins
        .windows(2)
        .all(|pair| pair[0].games() == pair[1].games())
}

/// A hypothesis that a file does not reject, with the measures of how well it explains that file.
struct Explanation<'a> {
    cause: &'a Cause,
    /// The prior weight times the likelihood. It is proportional to the posterior probability.
    posterior_weight: f64,
    p_value: f64,
}

/// All hypotheses about what may be wrong with a program, for one set of rules and one pairing.
pub(super) struct Hypotheses {
    board: Board,
    correct: ProgramModel,
    faulty: Vec<Hypothesis>,
    /// The mistakes that the program may have, but for which no faulty program could be built.
    not_modelled: Vec<&'static Mistake>,
}

impl Hypotheses {
    /// Works out the odds of every known mistake.
    pub(super) fn new(injector: &FaultInjector<'_>) -> Self {
        let board = injector.rules.board();
        let mut hypotheses = Self {
            board,
            correct: ProgramModel::new(board, injector.correct),
            faulty: Vec::new(),
            not_modelled: Vec::new(),
        };
        for mistake in MISTAKES {
            if mistake.is_possible_with(injector.pairing) {
                hypotheses.add(mistake, injector);
            }
        }
        hypotheses
    }

    /// Adds the variants of a mistake. Those with the same wording become one hypothesis.
    fn add(&mut self, mistake: &'static Mistake, injector: &FaultInjector<'_>) {
        let variants = (mistake.variants)(injector);
        if variants.is_empty() {
            self.not_modelled.push(mistake);
            return;
        }

        let prior_per_program = 1.0 / variants.len() as f64;
        for variant in variants {
            let program = ProgramModel::new(self.board, &variant.distribution);
            if program.is_same_as(&self.correct) {
                // No file can show a mistake that leaves the odds as they are.
                continue;
            }
            let description = variant
                .description
                .as_deref()
                .unwrap_or(mistake.description);
            let remedy = variant.remedy.as_deref().unwrap_or(mistake.remedy);
            let cause = Cause::new(mistake.id, description, remedy);
            match self.faulty.last_mut() {
                Some(last) if last.cause == cause => last.programs.push(program),
                _ => self.faulty.push(Hypothesis {
                    cause,
                    programs: vec![program],
                    prior_per_program,
                    games_needed: OnceCell::new(),
                }),
            }
        }
    }

    /// Finds the mistakes that would explain a file that does not fit.
    pub(super) fn diagnose(&self, observed: &Observations) -> Diagnosis {
        // The likelihoods themselves are too small for an f64, so each is divided by the largest.
        let max_log_likelihood = self.max_log_likelihood(observed);
        let likelihood =
            |program: &ProgramModel| (program.log_likelihood(observed) - max_log_likelihood).exp();

        let explanations = self.ranked_explanations(observed, likelihood);
        let Some(best) = explanations.first() else {
            return Diagnosis::default();
        };

        let weight_of_mistakes: f64 = explanations
            .iter()
            .map(|explanation| explanation.posterior_weight)
            .sum();
        let total_weight = weight_of_mistakes + likelihood(&self.correct);
        let is_clear = best.posterior_weight >= MIN_POSTERIOR_IF_CLEAR * total_weight
            && best.p_value >= MIN_P_VALUE_IF_CLEAR;

        let min_weight = MIN_SHARE_OF_BEST * best.posterior_weight;
        let likely = explanations
            .iter()
            .filter(|explanation| explanation.posterior_weight >= min_weight)
            .map(|explanation| explanation.cause);
        let causes = each_once(likely);
        Diagnosis { causes, is_clear }
    }

    /// The largest log-likelihood of any program, the correct one included.
    fn max_log_likelihood(&self, observed: &Observations) -> f64 {
        self.faulty
            .iter()
            .flat_map(|hypothesis| &hypothesis.programs)
            .chain([&self.correct])
            .map(|program| program.log_likelihood(observed))
            .fold(f64::MIN, f64::max)
    }

    /// The hypotheses that the file does not reject, the most probable first.
    fn ranked_explanations(
        &self,
        observed: &Observations,
        likelihood: impl Fn(&ProgramModel) -> f64,
    ) -> Vec<Explanation<'_>> {
        let mut explanations = Vec::new();
        for hypothesis in &self.faulty {
            let programs = &hypothesis.programs;
            let p_value = hypothesis.p_value(observed);
            if p_value >= SIGNIFICANCE_LEVEL
                && programs.iter().any(|program| self.is_distinct(program))
            {
                let summed_likelihood: f64 = programs.iter().map(&likelihood).sum();
                explanations.push(Explanation {
                    cause: &hypothesis.cause,
                    posterior_weight: hypothesis.prior_per_program * summed_likelihood,
                    p_value,
                });
            }
        }
        order::sort_by(&mut explanations, |one, other| {
            other.posterior_weight.total_cmp(&one.posterior_weight)
        });
        explanations
    }

    /// Lists the mistakes that could also have led to a file that fits, each with the games that
    /// `test` would need to show it.
    pub(super) fn not_ruled_out(
        &self,
        observed: &Observations,
        test: &GoodnessOfFitTest,
    ) -> Vec<NotRuledOut> {
        let possible = self
            .faulty
            .iter()
            .filter(|hypothesis| hypothesis.p_value(observed) >= SIGNIFICANCE_LEVEL)
            // A mistake that changes only the draws does not matter to a file without them.
            .filter(|hypothesis| observed.draws.is_some() || self.changes_wins(hypothesis));

        let mut mistakes: Vec<NotRuledOut> = Vec::new();
        for hypothesis in possible {
            let games_needed = self.games_needed(hypothesis, test);
            match mistakes.last_mut() {
                // Hypotheses that differ only in their remedy are listed as one mistake.
                Some(last) if last.mistake == hypothesis.cause.description => {
                    last.games_needed = last.games_needed.max(games_needed);
                }
                _ => mistakes.push(NotRuledOut {
                    mistake: hypothesis.cause.description.clone(),
                    games_needed,
                }),
            }
        }

        for mistake in &self.not_modelled {
            mistakes.push(NotRuledOut {
                mistake: mistake.description.to_owned(),
                games_needed: None,
            });
        }
        mistakes
    }

    /// Whether any program of the hypothesis has other win rates than the correct one.
    fn changes_wins(&self, hypothesis: &Hypothesis) -> bool {
        hypothesis
            .programs
            .iter()
            .any(|program| !program.win_rates.is_same_as(&self.correct.win_rates))
    }

    /// The games per field with which `test` rejects the subtlest program of the hypothesis.
    fn games_needed(&self, hypothesis: &Hypothesis, test: &GoodnessOfFitTest) -> Option<u64> {
        *hypothesis.games_needed.get_or_init(|| {
            let correct_rates = self.correct.win_rates.pooled(self.board);
            let faulty_rates = hypothesis
                .programs
                .iter()
                .filter(|program| self.is_distinct(program))
                .map(|program| program.win_rates.pooled(self.board));
            let subtlest = closest_rates(faulty_rates, &correct_rates)?;
            test.games_to_reject(&subtlest)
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
