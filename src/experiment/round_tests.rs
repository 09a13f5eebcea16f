//! Races from the first look on, as slow players run them, against the exact odds.

use super::results::Results;
use super::run::Experiment;
use crate::analysis::Metric;
use crate::bots::{Bot, Easy, Hard};
use crate::odds::exact_odds;
use crate::rules::{FieldSet, Position, Rules};

/// Exact rates that are closer than this differ by rounding alone.
const MAX_ROUNDING_ERROR: f64 = 1e-12;

/// The hard bot as a user would write it, whose fields are not pooled.
struct OwnHard;

impl Bot for OwnHard {
    fn candidates(&self, position: &Position) -> FieldSet {
        Hard.candidates(position)
    }
}

fn race_without_warm_up(experiment: &Experiment<'_>) -> Results {
    let start = experiment.start().unwrap();
    let matchup = experiment.matchup(start.results.setup).unwrap();
    experiment
        .play_rounds(&start, &matchup, 0, |_, _| {})
        .unwrap()
}

fn truly_best(rules: Rules, x: &dyn Bot, metric: Metric) -> FieldSet {
    let odds = exact_odds(rules, x, &Hard).unwrap();
    let rates: Vec<f64> = odds
        .iter()
        .map(|odds| odds.win + metric.draw_value() * odds.draw)
        .collect();
    let top_rate = rates.iter().copied().fold(0.0, f64::max);
    let fields = rules.board().fields();
    fields
        .filter(|&field| rates[field] >= top_rate - MAX_ROUNDING_ERROR)
        .collect()
}

#[test]
fn at_most_5_of_100_races_rule_out_a_best_opening() {
    let classic = Rules::default();
    let settings: [(Rules, &dyn Bot, Metric); 6] = [
        (classic, &Hard, Metric::Wins),
        (classic, &Hard, Metric::Score),
        (classic, &Easy, Metric::Unbeaten),
        // Four corners tie, and race by themselves.
        (classic, &OwnHard, Metric::Wins),
        (Rules::rectangle(3, 4, 3).unwrap(), &Hard, Metric::Wins),
        // Corner and centre tie.
        (Rules::new(4, 4).unwrap(), &Hard, Metric::Wins),
    ];
    for (rules, x, metric) in settings {
        let best = truly_best(rules, x, metric);
        let mut wrong_runs = 0;
        let mut raced_runs = 0;
        for seed in 0..100 {
            let experiment = Experiment::new(rules, x, &Hard).metric(metric).seed(seed);
            let tolerance = if x.built_in_type().is_some() {
                0.1
            } else {
                2.0
            };
            let results = race_without_warm_up(&experiment.threads(1).until_decided(tolerance));
            let contenders = results
                .counts
                .analysis()
                .in_the_race
                .iter()
                .flatten()
                .collect();
            wrong_runs += usize::from(!(best - contenders).is_empty());
            let (fewest, most) = results.counts.games_per_field();
            raced_runs += usize::from(fewest < most);
        }
        assert!(wrong_runs <= 5, "{rules}, {metric:?}: {wrong_runs}");
        assert!(raced_runs >= 25, "{rules}, {metric:?}: {raced_runs}");
    }
}
