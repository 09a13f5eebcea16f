//! Claims about the best opening, against the exact odds.

use std::ops::ControlFlow;

use ttt_stats::{
    Bot, Class, Easy, Experiment, FieldSet, Hard, Metric, Position, Results, Rules, Stop,
    exact_odds,
};

/// Each setting is run with this many seeds.
const SEEDS: u64 = 200;

/// A claim must be right in 95% of those runs.
const MIN_RIGHT_RUNS: usize = 190;

/// The tolerance of the runs until decided, in percentage points.
const TOLERANCE: f64 = 0.1;

/// Exact rates that are closer than this differ by rounding alone.
const MAX_ROUNDING_ERROR: f64 = 1e-12;

/// An experiment whose true answer is known.
struct Setting {
    rules: Rules,
    x: &'static dyn Bot,
    o: &'static dyn Bot,
    metric: Metric,
    /// The exact rate of each field.
    true_rates: Vec<f64>,
}

impl Setting {
    fn new(rules: Rules, x: &'static dyn Bot, o: &'static dyn Bot, metric: Metric) -> Self {
        let draw_value = match metric {
            Metric::Wins => 0.0,
            Metric::Score => 0.5,
            Metric::Unbeaten => 1.0,
            _ => panic!("this test does not know {metric:?}"),
        };
        let true_rates = exact_odds(rules, x, o)
            .unwrap()
            .iter()
            .map(|odds| odds.win + draw_value * odds.draw)
            .collect();
        Self {
            rules,
            x,
            o,
            metric,
            true_rates,
        }
    }

    /// The same experiment with each of the seeds.
    fn experiments(&self) -> impl Iterator<Item = Experiment<'static>> {
        (0..SEEDS).map(|seed| {
            Experiment::new(self.rules, self.x, self.o)
                .metric(self.metric)
                .seed(seed)
                .threads(1)
        })
    }

    fn runs_until_decided(&self) -> Vec<Results> {
        self.experiments()
            .map(|experiment| experiment.until_decided(TOLERANCE).run().unwrap())
            .collect()
    }

    /// How far the first of `fields` is truly behind the best field.
    fn true_gap(&self, fields: FieldSet) -> f64 {
        let top_rate = self.true_rates.iter().copied().fold(0.0, f64::max);
        let field = fields.iter().next().unwrap();
        top_rate - self.true_rates[field.index()]
    }

    /// Whether every class that is truly best is a contender.
    fn keeps_the_best(&self, results: &Results) -> bool {
        let classes = results.classes().unwrap();
        classes
            .iter()
            .filter(|class| self.true_gap(class.fields) <= MAX_ROUNDING_ERROR)
            .all(|class| class.contender)
    }

    /// Whether a run until decided keeps the best, and its leader is within the tolerance of it.
    fn is_decided_rightly(&self, results: &Results) -> bool {
        let gap = self.true_gap(leader(results).fields);
        self.keeps_the_best(results) && gap <= TOLERANCE / 100.0
    }
}

/// The class with the highest rate.
fn leader(results: &Results) -> &Class {
    let rate = |class: &Class| class.estimate.unwrap().rate;
    let classes = results.classes().unwrap();
    classes
        .iter()
        .max_by(|one, other| rate(one).total_cmp(&rate(other)))
        .unwrap()
}

fn default_setting() -> Setting {
    Setting::new(Rules::default(), &Hard, &Hard, Metric::Wins)
}

/// Settings in which one class alone is best.
fn settings_with_one_best_class() -> [Setting; 6] {
    let classic = Rules::default();
    [
        default_setting(),
        Setting::new(classic, &Hard, &Hard, Metric::Score),
        Setting::new(classic, &Hard, &Hard, Metric::Unbeaten),
        Setting::new(classic, &Easy, &Hard, Metric::Wins),
        Setting::new(classic, &Hard, &Easy, Metric::Unbeaten),
        Setting::new(Rules::new(4, 3).unwrap(), &Hard, &Hard, Metric::Wins),
    ]
}

/// On 4x4 with four in a line, corner and centre tie exactly.
fn setting_with_a_tie() -> Setting {
    Setting::new(Rules::new(4, 4).unwrap(), &Hard, &Hard, Metric::Wins)
}

#[test]
fn a_run_until_decided_is_wrong_in_at_most_5_percent() {
    for (index, setting) in settings_with_one_best_class().iter().enumerate() {
        let right_runs = setting
            .runs_until_decided()
            .iter()
            .filter(|results| setting.is_decided_rightly(results))
            .count();
        assert!(
            right_runs >= MIN_RIGHT_RUNS,
            "setting {index}: {right_runs}"
        );
    }
}

#[test]
fn a_tie_ends_by_the_tolerance_in_95_percent() {
    let setting = setting_with_a_tie();
    let right_runs = setting
        .runs_until_decided()
        .iter()
        .filter(|results| setting.is_decided_rightly(results))
        .filter(|results| results.stop() == Some(Stop::Tolerance))
        .count();
    assert!(right_runs >= MIN_RIGHT_RUNS, "{right_runs}");
}

#[test]
fn half_of_the_default_runs_are_decided_within_1500_games_per_field() {
    let mut games: Vec<u64> = default_setting()
        .runs_until_decided()
        .iter()
        .map(|results| results.tallies()[0].games())
        .collect();
    games.sort();
    let median = games[games.len() / 2];
    assert!(median <= 1500, "{median}");
}

#[test]
fn a_best_class_is_a_contender_in_95_percent_of_short_runs() {
    let mut settings = Vec::from(settings_with_one_best_class());
    settings.push(setting_with_a_tie());
    for (index, setting) in settings.iter().enumerate() {
        let right_runs = setting
            .experiments()
            .map(|experiment| experiment.run().unwrap())
            .filter(|results| setting.keeps_the_best(results))
            .count();
        assert!(
            right_runs >= MIN_RIGHT_RUNS,
            "setting {index}: {right_runs}"
        );
    }
}

/// Always takes the free field with the lowest number.
struct LowestFree;

impl Bot for LowestFree {
    fn candidates(&self, position: &Position) -> FieldSet {
        position.free().iter().take(1).collect()
    }
}

#[test]
fn the_fields_of_a_lopsided_bot_race_by_themselves() {
    let setting = Setting::new(Rules::default(), &LowestFree, &Easy, Metric::Wins);
    let mut fields_in_the_race = Vec::new();
    let results = Experiment::new(setting.rules, setting.x, setting.o)
        .seed(1)
        .until_decided(1.0)
        .on_progress(|progress| {
            fields_in_the_race.push(progress.in_the_race.len());
            ControlFlow::Continue(())
        })
        .run()
        .unwrap();

    assert!(results.classes().is_none());
    assert!(setting.true_gap(results.best()) <= 0.01);
    let some_dropped_out_early = fields_in_the_race
        .iter()
        .any(|count| (2..9).contains(count));
    assert!(some_dropped_out_early, "{fields_in_the_race:?}");
}
