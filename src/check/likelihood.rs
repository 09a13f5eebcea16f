//! How well one program, correct or faulty, explains the counts of a file.

use libm::lgamma;

use super::distribution::Distribution;
use super::goodness_of_fit::Observations;
use super::rates::Rates;
use crate::rules::Board;
use crate::sim::Tally;

/// Stands in for a chance of 0, whose logarithm would be infinite.
const MIN_CHANCE: f64 = 1e-300;

/// An unknown mistake moves a rate about as far as a sample of this many games would stray from it.
const GAMES_BEHIND_AN_ALTERED_RATE: f64 = 8.0;

/// The statistical model of a program: a binomial distribution for the wins of each field, and one
/// for its draws.
pub(super) struct ProgramModel {
    board: Board,
    pub(super) win_rates: Rates,
    draw_rates: Rates,
    /// The logarithms are kept, because a batch asks for the likelihood of many files.
    win_log_chances: Vec<LogChances>,
    draw_log_chances: Vec<LogChances>,
}

impl ProgramModel {
    pub(super) fn new(board: Board, distribution: &Distribution) -> Self {
        let win_rates = distribution.win_rates();
        let draw_rates = distribution.draw_rates();
        let log_chances = |rates: &Rates| -> Vec<LogChances> {
            let smoothed = rates.smoothed(board);
            smoothed.into_iter().map(LogChances::of_rate).collect()
        };
        Self {
            board,
            win_log_chances: log_chances(&win_rates),
            draw_log_chances: log_chances(&draw_rates),
            win_rates,
            draw_rates,
        }
    }

    /// Whether both programs win and draw equally often.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.win_rates.is_same_as(&other.win_rates) && self.draw_rates.is_same_as(&other.draw_rates)
    }

    /// The logarithm of the chance that this program writes the observed rows.
    pub(super) fn log_likelihood(&self, observed: &Observations) -> f64 {
        let mut sum = 0.0;
        for (&sample, chances) in observed.wins.iter().zip(&self.win_log_chances) {
            sum += chances.log_likelihood(sample);
        }
        if let Some(draws) = &observed.draws {
            for (&sample, chances) in draws.iter().zip(&self.draw_log_chances) {
                sum += chances.log_likelihood(sample);
            }
        }
        sum
    }

    /// The same for a program that is this one with some unknown mistake.
    pub(super) fn log_likelihood_if_altered(&self, observed: &Observations) -> f64 {
        let mut sum = altered_log_likelihood(self.board, &self.win_rates, &observed.wins);
        if let Some(draws) = &observed.draws {
            sum += altered_log_likelihood(self.board, &self.draw_rates, draws);
        }
        sum
    }

    /// The p-value of the hypothesis that this program wrote the file.
    pub(super) fn p_value(&self, observed: &Observations) -> f64 {
        let of_wins = self.win_rates.p_value(self.board, &observed.wins);
        let Some(draws) = &observed.draws else {
            return of_wins;
        };
        let of_draws = self.draw_rates.p_value(self.board, draws);
        // The factor is the Bonferroni correction for two tests.
        2.0 * of_wins.min(of_draws)
    }
}

/// The logarithm of the chance of the `samples`, if each class of mirror fields draws its rate from a
/// beta distribution around the given one.
fn altered_log_likelihood(board: Board, rates: &Rates, samples: &[Tally]) -> f64 {
    let log_beta = |one: f64, other: f64| lgamma(one) + lgamma(other) - lgamma(one + other);
    let rates = rates.pooled(board);
    let mut sum = 0.0;
    for class in board.mirror_classes() {
        let rate = class
            .fields
            .first()
            .map_or(0.0, |field| rates[field.index()]);
        // The halves keep both results possible where the given rate is 0 or 1.
        let successes = GAMES_BEHIND_AN_ALTERED_RATE * rate + 0.5;
        let failures = GAMES_BEHIND_AN_ALTERED_RATE * (1.0 - rate) + 0.5;
        let sample = Tally::pooled(samples, class.fields);
        let seen_successes = sample.wins as f64;
        let seen_failures = (sample.games() - sample.wins) as f64;
        sum += log_beta(successes + seen_successes, failures + seen_failures);
        sum -= log_beta(successes, failures);
    }
    sum
}

/// The natural logarithms of the chances of the two results of one trial.
struct LogChances {
    success: f64,
    failure: f64,
}

impl LogChances {
    fn of_rate(rate: f64) -> Self {
        Self {
            success: rate.max(MIN_CHANCE).ln(),
            failure: (1.0 - rate).max(MIN_CHANCE).ln(),
        }
    }

    fn log_likelihood(&self, sample: Tally) -> f64 {
        let successes = sample.wins as f64;
        let failures = (sample.games() - sample.wins) as f64;
        successes * self.success + failures * self.failure
    }
}
