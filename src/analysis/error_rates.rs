//! Measures how often the stopping rule errs where that is likeliest: when all groups of fields
//! have the same odds. The counts are drawn at random, so no games are played.
//!
//! `cargo test --lib error_rates -- --ignored --nocapture` prints the figures of docs/method.md.

use rand::SeedableRng;
use rand_distr::{Binomial, Distribution};
use rand_pcg::Pcg64;

use super::lead_test::SIGNIFICANCE_LEVEL;
use super::metric::Metric;
use super::sample::Sample;
use super::stopping::{next_look, sequential_test};
use crate::sim::Tally;

/// The chances of a win and of a draw, and the metric that judges them.
const ODDS: [(f64, f64, Metric); 7] = [
    (0.5, 0.0, Metric::Wins),
    (0.1, 0.0, Metric::Wins),
    (0.001, 0.0, Metric::Wins),
    (0.000_01, 0.0, Metric::Wins),
    (0.999, 0.0, Metric::Wins),
    (0.3, 0.5, Metric::Score),
    (0.001, 0.998, Metric::Score),
];

/// The number of fields in each group: two classes, those of 3x3 and of 10x10, and the single
/// fields of these boards.
const GROUPS: [&[u64]; 5] = [
    &[4, 4],
    &[1, 4, 4],
    &[4, 4, 4, 4, 4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8],
    &[1; 9],
    &[1; 100],
];

/// Runs in which every group has the same odds, and which no tolerance ends.
struct Tie {
    group_sizes: &'static [u64],
    win: f64,
    draw: f64,
    metric: Metric,
    max_games: u64,
}

impl Tie {
    /// The share of `runs` that make a wrong claim.
    fn error_rate(&self, runs: u64) -> f64 {
        let wrong_runs = (0..runs).filter(|&seed| self.errs(seed)).count();
        wrong_runs as f64 / runs as f64
    }

    /// Whether any look rules out the first group, or all others. A run that is decided for any
    /// group has done one of the two.
    fn errs(&self, seed: u64) -> bool {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut tallies = vec![Tally::default(); self.group_sizes.len()];
        let mut played = 0;
        while played < self.max_games {
            let look = next_look(played + 1);
            for (tally, fields) in tallies.iter_mut().zip(self.group_sizes) {
                *tally += self.random_tally((look - played) * fields, &mut random);
            }
            played = look;

            let samples: Vec<Sample> = tallies.iter().map(|&tally| tally.into()).collect();
            let test = sequential_test(samples.len(), played, self.metric);
            let is_out = |&group: &Sample| !test.is_contender(group, &samples);
            if is_out(&samples[0]) || samples[1..].iter().all(is_out) {
                return true;
            }
        }
        false
    }

    fn random_tally(&self, games: u64, random: &mut Pcg64) -> Tally {
        let wins = Binomial::new(games, self.win).unwrap().sample(random);
        let draw_if_not_won = self.draw / (1.0 - self.win);
        let draws = Binomial::new(games - wins, draw_if_not_won).unwrap();
        let draws = draws.sample(random);
        Tally {
            wins,
            draws,
            losses: games - wins - draws,
        }
    }
}

#[test]
fn a_tie_of_two_classes_is_decided_in_at_most_5_percent() {
    let tie = Tie {
        group_sizes: &[4, 4],
        win: 0.5,
        draw: 0.0,
        metric: Metric::Wins,
        max_games: 100_000,
    };
    let rate = tie.error_rate(2000);
    // A rule that never erred would be needlessly slow.
    assert!((0.01..=SIGNIFICANCE_LEVEL).contains(&rate), "{rate}");
}

#[test]
#[ignore = "it takes minutes"]
fn no_tie_is_misjudged_in_more_than_5_percent() {
    let mut worst: f64 = 0.0;
    for group_sizes in GROUPS {
        for (win, draw, metric) in ODDS {
            let tie = Tie {
                group_sizes,
                win,
                draw,
                metric,
                max_games: 1_000_000_000,
            };
            let rate = tie.error_rate(10_000);
            let groups = group_sizes.len();
            let percent = 100.0 * rate;
            println!("{groups} groups, win {win}, draw {draw}, {metric:?}: {percent:.2}%");
            worst = worst.max(rate);
        }
    }
    assert!(worst <= SIGNIFICANCE_LEVEL, "{worst}");
}
