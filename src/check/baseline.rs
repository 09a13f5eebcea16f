//! Compares a file with the correct program, and puts together what is reported about it.

use std::cell::OnceCell;

use super::diagnosis::{Diagnosis, NotRuledOut};
use super::distribution::Distribution;
use super::fault_injector::{Effort, FaultInjector, solves_faulty_programs};
use super::fit::Fit;
use super::goodness_of_fit::{GoodnessOfFitTest, Observations, PValues, SIGNIFICANCE_LEVEL};
use super::hypotheses::Hypotheses;
use super::mistakes::{ONE_PASS, OTHER_BOTS_ID};
use super::rates::{closest_rates, symmetry_p_value};
use super::symptoms::{self, LongRuns};
use crate::bots::{Pairing, Roster};
use crate::experiment::Counts;
use crate::formats::rows::RowOrder;
use crate::odds::ExactError;
use crate::order;
use crate::rules::{Board, Field, FieldSet, Rules};
use crate::sim::Tally;

/// A biased random choice has no model. What stands for it is a program in which the win rate of
/// one field is off by this much.
const BIAS: f64 = 0.05;

/// All that a [`Baseline`] depends on. Files with the same settings can share one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Settings {
    pub(super) rules: Rules,
    pub(super) pairing: Pairing,
    /// The games per field with which the correct program is simulated. With `None` it is solved.
    pub(super) simulated_games: Option<u64>,
}

/// The odds of a correct program, and all that is needed to compare files with it. The parts that
/// take long are worked out when the first file needs them.
pub(super) struct Baseline {
    pub(super) settings: Settings,
    roster: Roster,
    correct: Distribution,
    test: GoodnessOfFitTest,
    quick_hypotheses: OnceCell<Hypotheses>,
    thorough_hypotheses: OnceCell<Hypotheses>,
    games_to_show_bias: OnceCell<Option<u64>>,
}

impl Baseline {
    /// Solves or simulates the correct program.
    pub(super) fn new(settings: Settings) -> Result<Self, ExactError> {
        let Settings { rules, pairing, .. } = settings;
        let roster = Roster::default();
        let bots = pairing.bots(&roster);
        let correct = match settings.simulated_games {
            Some(games) => Distribution::simulate(rules, bots, games)?,
            None => Distribution::solve(rules, bots)?,
        };

        let alternative = score_test_alternative(&FaultInjector {
            rules,
            pairing,
            correct: &correct,
            roster: &roster,
            effort: Effort::Quick,
        });
        let test = GoodnessOfFitTest::new(rules.board(), &correct, alternative.as_deref());

        Ok(Self {
            settings,
            roster,
            correct,
            test,
            quick_hypotheses: OnceCell::new(),
            thorough_hypotheses: OnceCell::new(),
            games_to_show_bias: OnceCell::new(),
        })
    }

    /// Checks the `counts` of a file. `order` describes its rows, if it has any, and
    /// `required_games` are the games that each field must have, if the user has said so.
    pub(super) fn check(
        &self,
        counts: &Counts,
        order: Option<&RowOrder>,
        required_games: Option<u64>,
    ) -> Fit {
        let observed = observations(counts);
        let long_runs = order.and_then(|order| LongRuns::find(&observed.wins, order));
        let p_values = self.p_values(&observed, long_runs);
        let mut p_value = p_values.too_far.min(p_values.too_close);
        let mut diagnosis = self.diagnose(&p_values, &observed, long_runs);
        if let Some(cause) = symptoms::incomplete(self.board(), &observed.wins, required_games) {
            // No correct program leaves games out, however well the other games fit.
            p_value = 0.0;
            diagnosis.causes.insert(0, cause);
            diagnosis.is_clear = true;
        }

        let mut fit = Fit {
            rules: self.settings.rules,
            pairing: self.settings.pairing,
            p_value,
            counts: counts.clone(),
            expected: self.correct.pooled_odds(self.board()),
            simulated_games: self.settings.simulated_games,
            fields_off: FieldSet::default(),
            diagnosis,
            not_ruled_out: Vec::new(),
        };
        if fit.fits() {
            fit.not_ruled_out = self.not_ruled_out(&observed, long_runs);
        } else {
            fit.fields_off = self.test.fields_off(&observed);
        }
        fit
    }

    /// Whether the counts of a file fit. It seeks no cause, and so is much faster than a check.
    pub(super) fn accepts(&self, counts: &Counts) -> bool {
        let p_values = self.p_values(&observations(counts), None);
        p_values.too_far.min(p_values.too_close) >= SIGNIFICANCE_LEVEL
    }

    fn p_values(&self, observed: &Observations, long_runs: Option<LongRuns>) -> PValues {
        let mut p_values = self.test.p_values(observed);
        if let Some(long_runs) = long_runs {
            // Chance hardly ever gives such runs, so they need no share of the significance level.
            p_values.too_far = p_values.too_far.min(long_runs.p_value());
        }
        p_values
    }

    /// Explains why the test has rejected a file. The diagnosis is empty if it has not.
    fn diagnose(
        &self,
        p_values: &PValues,
        observed: &Observations,
        long_runs: Option<LongRuns>,
    ) -> Diagnosis {
        let is_too_far = p_values.too_far < SIGNIFICANCE_LEVEL;
        let is_too_close = p_values.too_close < SIGNIFICANCE_LEVEL;
        if is_too_far {
            let mut diagnosis = self.explain_deviation(observed, long_runs);
            // The wins can be too close to the odds while the draws are too far from them.
            if is_too_close {
                diagnosis.causes.insert(0, symptoms::too_regular());
            }
            diagnosis
        } else if is_too_close {
            Diagnosis::clear(symptoms::too_regular())
        } else {
            Diagnosis::default()
        }
    }

    /// Explains counts that are too far from the correct odds.
    fn explain_deviation(&self, observed: &Observations, long_runs: Option<LongRuns>) -> Diagnosis {
        let has_repeated_games = observed.wins.iter().any(|tally| tally.games() > 1);
        if has_repeated_games && self.lacks_randomness(&observed.wins) {
            return self.explain_lack_of_randomness(observed);
        }

        if long_runs.is_some() {
            return Diagnosis::clear(symptoms::seeded_by_the_clock());
        }

        let diagnosis = self.hypotheses(Effort::Thorough).diagnose(observed);
        if diagnosis.causes.is_empty()
            && symmetry_p_value(self.board(), &observed.wins) < SIGNIFICANCE_LEVEL
        {
            return Diagnosis::unclear(vec![symptoms::mirrors_disagree()]);
        }
        diagnosis
    }

    /// Explains a file in which all games of a field have the same result.
    fn explain_lack_of_randomness(&self, observed: &Observations) -> Diagnosis {
        let mut causes = symptoms::one_result_per_field(&observed.wins);
        // A correct program can write such rows too, if it lets strong bots play.
        let by_odds = self.hypotheses(Effort::Thorough).diagnose(observed);
        for cause in by_odds.causes {
            if cause.id == OTHER_BOTS_ID {
                causes.push(cause);
            }
        }
        Diagnosis::unclear(causes)
    }

    /// Lists the mistakes that a program may have although its file fits. Those that are easiest to
    /// rule out come first.
    fn not_ruled_out(
        &self,
        observed: &Observations,
        long_runs: Option<LongRuns>,
    ) -> Vec<NotRuledOut> {
        let games_per_field = observed.wins.iter().map(|tally| tally.games());
        let games_in_file = games_per_field.min().unwrap_or(0);

        let hypotheses = self.hypotheses(Effort::Quick);
        let mut mistakes = hypotheses.not_ruled_out(observed, &self.test);
        for mistake in &mut mistakes {
            // The file has as many games as usually suffice, but by luck or through the error of
            // a short simulation they did not. Useful advice must ask for more than it has.
            if let Some(games) = mistake.games_needed
                && games <= games_in_file
            {
                mistake.games_needed = Some(2 * games_in_file);
            }
        }

        if self.lacks_randomness(&observed.wins) {
            mistakes.push(NotRuledOut {
                mistake: symptoms::RESEEDED_DESCRIPTION.to_owned(),
                games_needed: self.games_to_show_reseeding(),
            });
        } else if long_runs.is_some() {
            mistakes.push(NotRuledOut {
                mistake: symptoms::RESEEDED_DESCRIPTION.to_owned(),
                games_needed: None,
            });
        }

        if self.board().field_count() > 1
            && let Some(games) = self.games_to_show_bias()
            && games > games_in_file
        {
            let points = 100.0 * BIAS;
            mistakes.push(NotRuledOut {
                mistake: format!("a biased choice moves one field by {points:.0} points"),
                games_needed: Some(games),
            });
        }

        order::sort_by_key(&mut mistakes, |mistake| {
            mistake.games_needed.unwrap_or(u64::MAX)
        });
        mistakes
    }

    /// The games per field that show a program which repeats the likelier result on each field.
    fn games_to_show_reseeding(&self) -> Option<u64> {
        let correct_rates = self.correct.win_rates().pooled(self.board());
        let faulty_rates: Vec<f64> = correct_rates.into_iter().map(f64::round).collect();
        self.test.games_to_reject(&faulty_rates)
    }

    /// The games per field that show a program whose first field is off by [`BIAS`].
    fn games_to_show_bias(&self) -> Option<u64> {
        *self.games_to_show_bias.get_or_init(|| {
            let mut rates = self.correct.win_rates().pooled(self.board());
            // Moving the rate towards one half keeps it between 0 and 1.
            if rates[0] < 0.5 {
                rates[0] += BIAS;
            } else {
                rates[0] -= BIAS;
            }
            self.test.games_to_reject(&rates)
        })
    }

    /// Whether each field has only wins or no wins, although a correct program's results vary.
    fn lacks_randomness(&self, observed: &[Tally]) -> bool {
        let correct_rates = self.correct.win_rates().per_field();
        let should_vary = correct_rates.iter().any(|&rate| 0.0 < rate && rate < 1.0);
        let has_one_result_per_field = observed
            .iter()
            .all(|tally| tally.wins == 0 || tally.wins == tally.games());
        should_vary && has_one_result_per_field
    }

    /// The models of the known mistakes, which are built on the first call.
    fn hypotheses(&self, effort: Effort) -> &Hypotheses {
        // Exact odds do not depend on the effort, so they are worked out only once.
        let cache = if effort == Effort::Quick || solves_faulty_programs(self.board()) {
            &self.quick_hypotheses
        } else {
            &self.thorough_hypotheses
        };
        cache.get_or_init(|| {
            Hypotheses::new(&FaultInjector {
                rules: self.settings.rules,
                pairing: self.settings.pairing,
                correct: &self.correct,
                roster: &self.roster,
                effort,
            })
        })
    }

    fn board(&self) -> Board {
        self.settings.rules.board()
    }
}

/// The win rates that the score test is aimed at: those of the subtlest variant of [`ONE_PASS`].
/// There are none unless the exact odds of that mistake are known.
fn score_test_alternative(injector: &FaultInjector<'_>) -> Option<Vec<f64>> {
    let board = injector.rules.board();
    if !solves_faulty_programs(board) || !ONE_PASS.is_possible_with(injector.pairing) {
        return None;
    }
    let variants = (ONE_PASS.variants)(injector);
    // A faulty program may scan the board from any corner, so the test must treat them all alike.
    let faulty_rates = variants
        .iter()
        .map(|variant| variant.distribution.win_rates().per_field())
        .map(|rates| averaged_over_mirror_images(board, &rates));
    closest_rates(faulty_rates, &injector.correct.win_rates().per_field())
}

/// Replaces the rate of each field by the mean rate of its mirror images.
fn averaged_over_mirror_images(board: Board, rates: &[f64]) -> Vec<f64> {
    let mean_rate = |field: Field| {
        let symmetries = board.symmetries();
        let images = symmetries
            .iter()
            .map(|&symmetry| board.image(field, symmetry));
        let sum: f64 = images.map(|image| rates[image.index()]).sum();
        sum / symmetries.len() as f64
    };
    board.fields().map(mean_rate).collect()
}

fn observations(counts: &Counts) -> Observations {
    if counts.knows_draws() {
        Observations::with_draws(counts.tallies())
    } else {
        Observations::of_wins(counts.tallies())
    }
}
