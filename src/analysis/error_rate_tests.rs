//! Measures how often the stopping rule errs where that is likeliest: in a tie, and where the best
//! group of fields leads by just the tolerance. The counts are drawn at random, without games, and
//! a group that is ruled out plays no more from the first look on.
//!
//! `cargo test --lib error_rates -- --ignored` measures the table in docs/method.md.

use rand::SeedableRng;
use rand_distr::{Binomial, Distribution};
use rand_pcg::Pcg64;

use super::estimate::Estimate;
use super::lead_test::SIGNIFICANCE_LEVEL;
use super::metric::Metric;
use super::sample::Sample;
use super::stopping::{Entrant, Race, Stop, Tolerance, next_look};
use crate::rules::Board;
use crate::sim::Tally;

/// The number of fields in each group, for each column of the table: two classes, the classes and
/// the fields of 3x3, and those of 10x10.
const GROUP_SIZES: [&[usize]; 5] = [
    &[4, 4],
    &[1, 4, 4],
    &[1; 9],
    &[4, 4, 4, 4, 4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8],
    &[1; 100],
];

/// Runs whose true odds are known. The best groups come first, and all others have the same odds.
#[derive(Clone, Copy, Debug)]
struct Case {
    win: f64,
    draw: f64,
    metric: Metric,
    /// How many groups win more than the others, by `lead` percentage points.
    leaders: usize,
    lead: f64,
    max_games: u64,
}

impl Case {
    fn of_wins(win: f64) -> Self {
        Self {
            win,
            draw: 0.0,
            metric: Metric::Wins,
            leaders: 0,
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
    fn error_rate(self, group_sizes: &[usize], runs: u64) -> f64 {
        let wrong_runs = (0..runs).filter(|&seed| self.errs(group_sizes, seed));
        wrong_runs.count() as f64 / runs as f64
    }

    fn errs(self, group_sizes: &[usize], seed: u64) -> bool {
        let race = Race {
            // A tie is played on, so that every look can go wrong.
            tolerance: Tolerance(if self.leaders == 1 { self.lead } else { 0.0 }),
            by_this_metric: true,
        };
        let mut random = Pcg64::seed_from_u64(seed);
        let mut groups = groups_without_games(group_sizes);
        let mut contenders = groups.clone();
        let mut played = 0;
        while played < self.max_games {
            let look = next_look(played + 1);
            for (index, group) in groups.iter_mut().enumerate() {
                if is_among(*group, &contenders) {
                    let games = (look - played) * group.fields.len() as u64;
                    let mut tally = group.sample.tally;
                    tally += self.random_tally(index, games, &mut random);
                    group.sample = tally.into();
                }
            }
            played = look;

            let found = race.look_at(&groups, self.metric);
            contenders = found.contenders;
            let best = &groups[..self.leaders.max(1)];
            if !best.iter().all(|&group| is_among(group, &contenders)) {
                return true;
            }
            if self.leaders == 1 && found.stop != Stop::Limit {
                return !first_leads(&contenders, self.metric);
            }
            if found.stop == Stop::Decided {
                return true;
            }
        }
        false
    }

    fn random_tally(self, group: usize, games: u64, random: &mut Pcg64) -> Tally {
        let lead = if group < self.leaders {
            self.lead / 100.0
        } else {
            0.0
        };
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

fn groups_without_games(sizes: &[usize]) -> Vec<Entrant> {
    let mut fields = Board::LARGEST.fields();
    let group = |&size: &usize| Entrant {
        fields: fields.by_ref().take(size).collect(),
        sample: Sample::default(),
    };
    sizes.iter().map(group).collect()
}

fn is_among(group: Entrant, groups: &[Entrant]) -> bool {
    groups.iter().any(|other| other.fields == group.fields)
}

fn first_leads(groups: &[Entrant], metric: Metric) -> bool {
    let rate = |group: &Entrant| Estimate::new(group.sample, metric).unwrap().rate;
    groups[1..]
        .iter()
        .all(|rival| rate(rival) < rate(&groups[0]))
}

/// Asserts that the worst of `cases` errs as often as docs/method.md says. `documented` is a row of
/// its table, in percent.
#[track_caller]
fn assert_worst_rates(cases: &[Case], documented: [&str; 5]) {
    let worst_rate = |group_sizes: &[usize]| {
        // The work of a look grows with the square of the groups.
        let runs = if group_sizes.len() < 100 {
            10_000
        } else {
            2_000
        };
        let rates = cases.iter().map(|case| case.error_rate(group_sizes, runs));
        format!("{:.1}", 100.0 * rates.fold(0.0, f64::max))
    };
    assert_eq!(GROUP_SIZES.map(worst_rate), documented);
}

/// Cases in which so many `leaders` are ahead of the others by a small or a large lead.
fn cases_with(leaders: usize) -> Vec<Case> {
    let mut cases = Vec::new();
    for lead in [0.1, 5.0] {
        for win in [0.5, 0.1, 0.001] {
            cases.push(Case {
                leaders,
                lead,
                ..Case::of_wins(win)
            });
        }
    }
    cases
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
    assert_worst_rates(&cases, ["2.5", "1.4", "1.5", "1.4", "1.7"]);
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
    assert_worst_rates(&cases, ["0.9", "0.6", "0.4", "0.8", "0.3"]);
}

#[test]
#[ignore = "it takes minutes"]
fn a_lead_of_just_the_tolerance_is_missed_as_rarely_as_documented() {
    assert_worst_rates(&cases_with(1), ["0.6", "2.1", "1.0", "0.7", "0.9"]);
}

#[test]
#[ignore = "it takes minutes"]
fn one_of_two_best_is_ruled_out_as_rarely_as_documented() {
    assert_worst_rates(&cases_with(2), ["2.8", "2.3", "2.0", "1.6", "1.4"]);
}
