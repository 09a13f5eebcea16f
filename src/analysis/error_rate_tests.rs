//! Measures how often the stopping rule errs where that is likeliest: in a tie, and where the best
//! group of fields leads by just the tolerance. The counts are drawn at random, without games.
//!
//! `cargo test --lib error_rates -- --ignored` measures the table in docs/method.md.

use rand::SeedableRng;
use rand_distr::{Binomial, Distribution};
use rand_pcg::Pcg64;

use super::estimate::Estimate;
use super::lead_test::{LeadTest, SIGNIFICANCE_LEVEL};
use super::metric::Metric;
use super::sample::Sample;
use super::stopping::{Stop, Tolerance, next_look, reason_to_stop, sequential_test};
use crate::sim::Tally;

/// The number of fields in each group, for each column of the table: two classes, the classes and
/// the fields of 3x3, and those of 10x10.
const GROUP_SIZES: [&[u64]; 5] = [
    &[4, 4],
    &[1, 4, 4],
    &[1; 9],
    &[4, 4, 4, 4, 4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8],
    &[1; 100],
];

/// Runs whose true odds are known. All groups but the first have the same.
#[derive(Clone, Copy, Debug)]
struct Case {
    win: f64,
    draw: f64,
    metric: Metric,
    /// The percentage points by which the first group wins more, which are the tolerance too.
    lead: f64,
    max_games: u64,
}

impl Case {
    fn of_wins(win: f64) -> Self {
        Self {
            win,
            draw: 0.0,
            metric: Metric::Wins,
            lead: 0.0,
            max_games: 1_000_000_000,
        }
    }

    fn of_score(win: f64, draw: f64) -> Self {
        Self {
            draw,
            metric: Metric::Score,
            ..Self::of_wins(win)
        }
    }

    /// The share of `runs` that make a wrong claim.
    fn error_rate(self, group_sizes: &[u64], runs: u64) -> f64 {
        let wrong_runs = (0..runs).filter(|&seed| self.errs(group_sizes, seed));
        wrong_runs.count() as f64 / runs as f64
    }

    fn errs(self, group_sizes: &[u64], seed: u64) -> bool {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut tallies = vec![Tally::default(); group_sizes.len()];
        let mut played = 0;
        while played < self.max_games {
            let look = next_look(played + 1);
            for (group, fields) in group_sizes.iter().enumerate() {
                tallies[group] += self.random_tally(group, (look - played) * fields, &mut random);
            }
            played = look;

            let samples: Vec<Sample> = tallies.iter().map(|&tally| tally.into()).collect();
            let test = sequential_test(samples.len(), played, self.metric);
            if self.lead == 0.0 {
                if misjudges_tie(test, &samples) {
                    return true;
                }
            } else if stops(test, &samples, Tolerance(self.lead)) {
                return !first_leads(&samples, self.metric);
            }
        }
        false
    }

    fn random_tally(self, group: usize, games: u64, random: &mut Pcg64) -> Tally {
        let lead = if group == 0 { self.lead / 100.0 } else { 0.0 };
        let win = self.win + lead;
        let wins = Binomial::new(games, win).unwrap().sample(random);
        let draws = Binomial::new(games - wins, self.draw / (1.0 - win)).unwrap();
        let draws = draws.sample(random);
        Tally {
            wins,
            draws,
            losses: games - wins - draws,
        }
    }
}

/// Whether the first group is ruled out, or all others are. A run that is decided for any group
/// has done one of the two.
fn misjudges_tie(test: LeadTest, samples: &[Sample]) -> bool {
    let is_out = |&group: &Sample| !test.is_contender(group, samples);
    is_out(&samples[0]) || samples[1..].iter().all(is_out)
}

fn stops(test: LeadTest, samples: &[Sample], tolerance: Tolerance) -> bool {
    let mut contenders = samples.to_vec();
    contenders.retain(|&group| test.is_contender(group, samples));
    reason_to_stop(test, contenders, tolerance) != Stop::Limit
}

fn first_leads(samples: &[Sample], metric: Metric) -> bool {
    let rate = |sample: Sample| Estimate::new(sample, metric).unwrap().rate;
    samples[1..]
        .iter()
        .all(|&rival| rate(rival) < rate(samples[0]))
}

/// Asserts that the worst of `cases`, in 10,000 runs each, errs as often as docs/method.md says.
/// `documented` is a row of its table, in percent.
#[track_caller]
fn assert_worst_rates(cases: &[Case], documented: &[f64]) {
    const MAX_ROUNDING: f64 = 0.051;
    for (group_sizes, documented) in GROUP_SIZES.iter().zip(documented) {
        let rates: Vec<f64> = cases
            .iter()
            .map(|case| 100.0 * case.error_rate(group_sizes, 10_000))
            .collect();
        let worst = rates.iter().copied().fold(0.0, f64::max);
        let is_as_documented = (worst - documented).abs() <= MAX_ROUNDING;
        assert!(is_as_documented, "{rates:?} with {group_sizes:?}");
    }
}

#[test]
fn a_tie_of_two_classes_is_decided_in_at_most_5_percent() {
    let case = Case {
        max_games: 100_000,
        ..Case::of_wins(0.5)
    };
    let rate = case.error_rate(&[4, 4], 2000);
    // A rule that never erred would be needlessly slow.
    assert!((0.01..=SIGNIFICANCE_LEVEL).contains(&rate), "{rate}");
}

#[test]
#[ignore = "it takes minutes"]
fn ties_are_misjudged_as_rarely_as_documented() {
    let cases = [
        Case::of_wins(0.5),
        Case::of_wins(0.1),
        Case::of_score(0.3, 0.5),
    ];
    assert_worst_rates(&cases, &[2.5, 1.5, 1.6, 1.5, 1.4]);
}

#[test]
#[ignore = "it takes minutes"]
fn ties_in_which_nearly_all_games_end_alike_are_misjudged_as_rarely_as_documented() {
    let cases = [
        Case::of_wins(0.001),
        Case::of_wins(0.000_01),
        Case::of_wins(0.999),
        Case::of_score(0.001, 0.998),
    ];
    assert_worst_rates(&cases, &[1.0, 0.7, 0.4, 0.9, 0.3]);
}

#[test]
#[ignore = "it takes minutes"]
fn a_lead_of_just_the_tolerance_is_missed_as_rarely_as_documented() {
    let mut cases = Vec::new();
    for lead in [0.1, 5.0] {
        for win in [0.5, 0.1, 0.001] {
            let tie = Case::of_wins(win);
            cases.push(Case { lead, ..tie });
        }
    }
    assert_worst_rates(&cases, &[0.6, 2.1, 0.2]);
}
