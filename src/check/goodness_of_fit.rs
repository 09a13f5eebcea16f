//! The goodness-of-fit test. Its null hypothesis is that a correct program wrote the file.
//!
//! It is made of four tests, which split the significance level between them (a weighted
//! Bonferroni correction):
//!
//! - a score test, aimed at one mistake that is common and hard to see,
//! - a test of the draws,
//! - a test for underdispersion, that is, for counts that are too close to the odds,
//! - a general test of the wins, which gets all of the level that the others leave.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use super::distribution::{Distribution, draws_among_games_not_won};
use super::rates::{Rates, symmetry_p_value};
use crate::analysis::worst_of;
use crate::rules::{Board, Field, FieldSet};
use crate::sim::Tally;

/// At most this share of a correct program's files is rejected.
pub(super) const SIGNIFICANCE_LEVEL: f64 = 0.001;

/// The part of the significance level that the score test gets, where it applies.
const SCORE_TEST_SHARE: f64 = 0.7;

/// The part of the significance level that the test of the draws gets, where it applies.
const DRAW_TEST_SHARE: f64 = 0.1;

/// The part of the significance level that the test for underdispersion gets.
const UNDERDISPERSION_TEST_SHARE: f64 = 0.03;

/// The significance level, over all fields together, at which fields are marked as off.
const FIELD_MARKING_LEVEL: f64 = 0.05;

/// A count with at least this variance is close enough to normal for a chi-squared test.
const MIN_VARIANCE_FOR_CHI_SQUARED: f64 = 5.0;

/// The score test relies on the far tail of the normal curve, so it needs larger counts.
const MIN_VARIANCE_FOR_SCORE_TEST: f64 = 50.0;

/// A weight of the score test that is smaller than this is only a rounding error.
const NEGLIGIBLE_WEIGHT: f64 = 1e-6;

/// The search for a sufficient number of games multiplies it by this in each step.
const SEARCH_GROWTH: f64 = 1.15;

/// The search for a sufficient number of games gives up here.
const MAX_GAMES_TO_SEARCH: f64 = 1e12;

/// The counts of a file, as binomial samples for each opening field.
pub(super) struct Observations {
    /// The wins among all games.
    pub(super) wins: Vec<Tally>,
    /// The draws among the games that X did not win, if the file tells draws from losses.
    pub(super) draws: Option<Vec<Tally>>,
}

impl Observations {
    /// The observations of a file that tells wins, draws and losses apart.
    pub(super) fn with_draws(tallies: &[Tally]) -> Self {
        Self {
            wins: tallies.to_vec(),
            draws: Some(draws_among_games_not_won(tallies)),
        }
    }

    /// The observations of a file that records only whether X has won.
    pub(super) fn of_wins(tallies: &[Tally]) -> Self {
        Self {
            wins: tallies.to_vec(),
            draws: None,
        }
    }
}

/// The result of the test. Both values are adjusted for the number of tests, so each can be
/// compared with [`SIGNIFICANCE_LEVEL`] as it is.
pub(super) struct PValues {
    /// This is small if the counts are further from the odds than chance allows.
    pub(super) too_far: f64,
    /// This is small if the counts are closer to the odds than chance allows.
    pub(super) too_close: f64,
}

/// The test against one correct program.
pub(super) struct GoodnessOfFitTest {
    board: Board,
    win_rates: Rates,
    draw_rates: Rates,
    /// For each field, how strongly a win speaks for the mistake that the score test is aimed at.
    score_weights: Option<Vec<f64>>,
}

impl GoodnessOfFitTest {
    /// Sets up the test against `correct`. The score test is aimed at the win rates of
    /// `alternative`, and is left out without one.
    pub(super) fn new(board: Board, correct: &Distribution, alternative: Option<&[f64]>) -> Self {
        let win_rates = correct.win_rates();
        let score_weights =
            alternative.and_then(|faulty| score_weights(faulty, &win_rates.per_field()));
        Self {
            board,
            win_rates,
            draw_rates: correct.draw_rates(),
            score_weights,
        }
    }

    /// Tests the counts of a file.
    pub(super) fn p_values(&self, observed: &Observations) -> PValues {
        let residuals = residuals(&observed.wins, &self.win_rates);
        PValues {
            too_far: self.p_value_too_far(observed, &self.win_rates),
            too_close: underdispersion_p_value(&residuals) / UNDERDISPERSION_TEST_SHARE,
        }
    }

    /// Runs the three tests for counts that are too far off, with the given `win_rates` as the
    /// correct ones. Returns the smallest adjusted p-value.
    fn p_value_too_far(&self, observed: &Observations, win_rates: &Rates) -> f64 {
        let mut smallest: f64 = 1.0;
        let mut used_share = 0.0;

        if let Some(weights) = &self.score_weights
            && let Some(p_value) = score_test(weights, &residuals(&observed.wins, win_rates))
        {
            smallest = smallest.min(p_value / SCORE_TEST_SHARE);
            used_share += SCORE_TEST_SHARE;
        }

        if let Some(draws) = &observed.draws {
            let p_value = self.draw_rates.p_value(self.board, draws);
            smallest = smallest.min(p_value / DRAW_TEST_SHARE);
            used_share += DRAW_TEST_SHARE;
        }

        let tests = win_rates.field_tests(self.board, &observed.wins);
        let p_value = worst_of(&[
            tests.worst_field,
            tests.all_fields,
            tests.all_classes,
            symmetry_p_value(self.board, &observed.wins),
        ]);
        let remaining_share = 1.0 - UNDERDISPERSION_TEST_SHARE - used_share;
        smallest.min(p_value / remaining_share)
    }

    /// The fields to point out in a file that does not fit: those without games, and those whose
    /// counts are significantly off.
    pub(super) fn fields_off(&self, observed: &Observations) -> FieldSet {
        let has_no_games = |field: Field| observed.wins[field.index()].games() == 0;
        let single_fields: FieldSet = self
            .board
            .fields()
            .filter(|&field| has_no_games(field) || self.are_off(field.into(), observed))
            .collect();
        if !single_fields.is_empty() {
            return single_fields;
        }

        // Fields that are each a little off may show only when their mirror class is added up.
        self.board
            .mirror_classes()
            .iter()
            .filter(|class| self.are_off(class.fields, observed))
            .flat_map(|class| class.fields.iter())
            .collect()
    }

    /// Whether the wins or the draws of `fields`, added up, are significantly off.
    fn are_off(&self, fields: FieldSet, observed: &Observations) -> bool {
        let tests_per_field = if observed.draws.is_some() { 2 } else { 1 };
        let level = FIELD_MARKING_LEVEL / (self.board.field_count() * tests_per_field) as f64;
        let is_significant = |rates: &Rates, counts: &[Tally]| {
            let p_value = rates.p_value_of_fields(fields, counts);
            p_value.is_some_and(|p_value| p_value < level)
        };

        if is_significant(&self.win_rates, &observed.wins) {
            return true;
        }
        match &observed.draws {
            Some(draws) => is_significant(&self.draw_rates, draws),
            None => false,
        }
    }

    /// About how many games per field it takes to reject a program with the `faulty` win rates nine
    /// times in ten. Returns `None` if no number of games within reason is enough.
    pub(super) fn games_to_reject(&self, faulty: &[f64]) -> Option<u64> {
        // A longer file is compared with a longer simulation, so the sampling error is ignored.
        let correct = Rates::Exact(self.win_rates.pooled(self.board));
        let rejects_average_file = |games: f64| {
            let file = average_file(faulty, games);
            self.p_value_too_far(&file, &correct) < SIGNIFICANCE_LEVEL
        };

        let mut games: f64 = 1.0;
        while games < MAX_GAMES_TO_SEARCH {
            // With very few games, rounding to whole wins can be enough to get a file rejected.
            // So some longer files must be rejected too.
            let lengths = [games, games * 2.0, games * 3.0, games * 7.0];
            if lengths.into_iter().all(rejects_average_file) {
                // At this length about half of the program's files are rejected. Twice the games
                // raise the power to about 90%.
                return Some(round_up(2 * games as u64));
            }
            games = (games * SEARCH_GROWTH).ceil();
        }
        None
    }
}

/// The file in which each field has `games` games, and as many wins as its rate leads one to
/// expect.
fn average_file(win_rates: &[f64], games: f64) -> Observations {
    let tally = |rate: &f64| Tally::of_wins((rate * games).round() as u64, games as u64);
    Observations {
        wins: win_rates.iter().map(tally).collect(),
        draws: None,
    }
}

/// Rounds up to two significant digits, and at least to a multiple of ten.
fn round_up(games: u64) -> u64 {
    let digits = games.ilog10() + 1;
    let zeros = digits.saturating_sub(2).max(1);
    games.next_multiple_of(10_u64.pow(zeros))
}

/// How far the wins of one field are from their expected number.
struct Residual {
    /// The observed wins minus the expected ones.
    value: f64,
    /// The variance of `value` for a correct program.
    variance: f64,
}

fn residuals(observed: &[Tally], win_rates: &Rates) -> Vec<Residual> {
    observed
        .iter()
        .zip(win_rates.per_field())
        .map(|(tally, rate)| {
            let expected_wins = tally.games() as f64 * rate;
            Residual {
                value: tally.wins as f64 - expected_wins,
                variance: expected_wins * (1.0 - rate),
            }
        })
        .collect()
}

/// The weights with which a score test best tells the `faulty` win rates from the `correct` ones.
/// There are none if the rates are the same, or if a correct rate is 0 or 1.
fn score_weights(faulty: &[f64], correct: &[f64]) -> Option<Vec<f64>> {
    let weights: Vec<f64> = faulty
        .iter()
        .zip(correct)
        .map(|(faulty, correct)| (faulty - correct) / (correct * (1.0 - correct)))
        .collect();
    let are_finite = weights.iter().all(|weight| weight.is_finite());
    let rates_differ = weights
        .iter()
        .any(|weight| weight.abs() > NEGLIGIBLE_WEIGHT);
    (are_finite && rates_differ).then_some(weights)
}

/// The p-value of the one-sided score test, which asks whether the weighted sum of the residuals is
/// too large. There is none if a field has too few games.
fn score_test(weights: &[f64], residuals: &[Residual]) -> Option<f64> {
    let has_enough_games = residuals
        .iter()
        .all(|residual| residual.variance >= MIN_VARIANCE_FOR_SCORE_TEST);
    if !has_enough_games {
        return None;
    }

    let mut score = 0.0;
    let mut variance = 0.0;
    for (weight, residual) in weights.iter().zip(residuals) {
        score += weight * residual.value;
        variance += weight * weight * residual.variance;
    }
    let z = score / f64::sqrt(variance);
    Some(Normal::standard().sf(z))
}

/// The p-value of the lower tail of a chi-squared test. It is small if the counts are too close to
/// the odds, as they are when they were calculated and not played.
fn underdispersion_p_value(residuals: &[Residual]) -> f64 {
    let mut degrees_of_freedom = 0.0;
    let mut chi_squared: f64 = 0.0;
    let mut chi_squared_of_rounding: f64 = 0.0;
    for residual in residuals {
        if residual.variance >= MIN_VARIANCE_FOR_CHI_SQUARED {
            degrees_of_freedom += 1.0;
            chi_squared += residual.value * residual.value / residual.variance;
            chi_squared_of_rounding += 0.5 * 0.5 / residual.variance;
        }
    }
    let Ok(distribution) = ChiSquared::new(degrees_of_freedom) else {
        // No field has enough games for this test.
        return 1.0;
    };

    // Counts are whole numbers, so they can hit the expected value exactly, which a normal variable
    // never does. This continuity correction allows for half a win in each field.
    let corrected = (chi_squared.sqrt() + chi_squared_of_rounding.sqrt()).powi(2);
    distribution.cdf(corrected)
}
