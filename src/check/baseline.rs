//! Compares a file with the correct program, and puts together what is reported about it.

use std::cell::OnceCell;

use super::diagnosis::{Diagnosis, NotRuledOut};
use super::distribution::Distribution;
use super::fit::Fit;
use super::goodness_of_fit::{GoodnessOfFitTest, Observations, PValues, SIGNIFICANCE_LEVEL};
use super::hypotheses::Hypotheses;
use super::mistakes::{Mistake, is_the_course};
use super::symptoms::{self, LongRuns};
use crate::bots::{Pairing, Roster};
use crate::experiment::Counts;
use crate::formats::rows::RowOrder;
use crate::odds::ExactError;
use crate::order;
use crate::rules::{Board, FieldSet, Rules};
use crate::sim::Tally;

/// A biased random choice has no model. What stands for it is a program in which the win rate of
/// one field is off by this much.
const BIAS: f64 = 0.05;

/// X's win rates in the classic game if both hard bots look for wins and blocks in one pass over the
/// rows, columns and diagonals. Of the common slips this is the hardest to see, so a part of the test is
/// aimed at it. A bot may start from any corner, so each rate is the mean of its mirror fields.
const ONE_PASS_WIN_RATES: [f64; 9] = {
    let corner = 0.324355;
    let edge = 0.252579;
    let centre = 0.2875;
    [
        corner, edge, corner, edge, centre, edge, corner, edge, corner,
    ]
};

/// All that a [`Baseline`] depends on. Files with the same settings can share one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Settings {
    pub(super) rules: Rules,
    pub(super) pairing: Pairing,
    /// The games per field with which the correct program is simulated. With `None` it is solved.
    pub(super) simulated_games: Option<u64>,
}

impl Settings {
    fn one_pass_win_rates(self) -> Option<&'static [f64]> {
        is_the_course(self.rules, self.pairing).then_some(&ONE_PASS_WIN_RATES)
    }
}

/// The odds of a correct program, and all that is needed to compare files with it. The parts that
/// take long are worked out when the first file needs them.
pub(super) struct Baseline {
    pub(super) settings: Settings,
    correct: Distribution,
    test: GoodnessOfFitTest,
    hypotheses: OnceCell<Hypotheses>,
    slips_in_bots: OnceCell<Vec<NotRuledOut>>,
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

        let test = GoodnessOfFitTest::new(rules.board(), &correct, settings.one_pass_win_rates());

        Ok(Self {
            settings,
            correct,
            test,
            hypotheses: OnceCell::new(),
            slips_in_bots: OnceCell::new(),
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
            return Diagnosis::unclear(symptoms::one_result_per_field(&observed.wins));
        }

        if long_runs.is_some() {
            return Diagnosis::clear(symptoms::seeded_by_the_clock());
        }

        self.hypotheses().diagnose(observed)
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

        let mut mistakes = self.hypotheses().not_ruled_out(observed, &self.test);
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

        let slips = self.slips_in_bots.get_or_init(|| self.slips_in_bots());
        for slip in slips {
            if slip.games_needed.is_some_and(|games| games > games_in_file) {
                mistakes.push(slip.clone());
            }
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

    /// Slips that stand for all those in a bot, each with the games per field that would show it.
    fn slips_in_bots(&self) -> Vec<NotRuledOut> {
        let mut slips = Vec::new();
        if let Some(rates) = self.settings.one_pass_win_rates() {
            slips.push(NotRuledOut {
                mistake: "the hard bot looks for wins and blocks in one pass".to_owned(),
                games_needed: self.test.games_to_reject(rates),
            });
        }
        if self.board().field_count() > 1 {
            let mut rates = self.correct.win_rates().pooled(self.board());
            // Moving the rate towards one half keeps it between 0 and 1.
            rates[0] += if rates[0] < 0.5 { BIAS } else { -BIAS };
            let points = 100.0 * BIAS;
            slips.push(NotRuledOut {
                mistake: format!("a biased choice moves one field by {points:.0} points"),
                games_needed: self.test.games_to_reject(&rates),
            });
        }
        slips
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
    fn hypotheses(&self) -> &Hypotheses {
        self.hypotheses.get_or_init(|| {
            let mistakes = Mistake::all(self.settings.rules, self.settings.pairing, &self.correct);
            Hypotheses::new(self.board(), &self.correct, mistakes)
        })
    }

    fn board(&self) -> Board {
        self.settings.rules.board()
    }
}

fn observations(counts: &Counts) -> Observations {
    if counts.knows_draws() {
        Observations::with_draws(counts.tallies())
    } else {
        Observations::of_wins(counts.tallies())
    }
}
