//! `Experiment`, `Folder` and positions that a bot can play on.

use std::fs;
use std::ops::ControlFlow;

use ttt_stats::{
    Bot, BotError, Easy, Experiment, Field, FieldSet, Folder, FolderError, Hard, Metric, Outcome,
    Perfect, Position, Rules, RunError, exact_odds, simulate,
};

/// The corners of 3x3, which are the best openings between hard bots.
const CORNERS: [usize; 4] = [0, 2, 6, 8];

/// The hard bot, written with nothing but trial moves.
struct LooksAhead;

impl Bot for LooksAhead {
    fn candidates(&self, position: &Position) -> FieldSet {
        let wins = winning_moves(position);
        let mut blocks = FieldSet::default();
        for field in position.free().iter() {
            let after = position.play(field).unwrap();
            blocks = blocks | winning_moves(&after);
        }
        wins.or(blocks).or(position.free())
    }
}

/// The fields on which the side to move wins at once.
fn winning_moves(position: &Position) -> FieldSet {
    let wins = |&field: &Field| {
        let outcome = position.play(field).and_then(|after| after.outcome());
        outcome.and_then(Outcome::winner).is_some()
    };
    position.free().iter().filter(wins).collect()
}

fn indices(fields: FieldSet) -> Vec<usize> {
    fields.iter().map(|field| field.index()).collect()
}

fn hard_against_hard<'a>() -> Experiment<'a> {
    Experiment::new(Rules::default(), &Hard, &Hard)
}

#[test]
fn a_bot_that_tries_moves_gets_the_known_odds_and_the_games_of_the_kernel() {
    let rules = Rules::default();
    let odds = exact_odds(rules, &LooksAhead, &LooksAhead).unwrap();
    assert!((odds[0].win - 719.0 / 2016.0).abs() < 1e-12);

    let results = Experiment::new(rules, &LooksAhead, &LooksAhead)
        .games(1000)
        .seed(5)
        .threads(3)
        .run()
        .unwrap();
    let by_the_kernel = simulate(rules, &Hard, &Hard, 1000, 5).unwrap();
    assert_eq!(results.tallies(), by_the_kernel);
}

#[test]
fn a_taken_field_and_a_finished_game_cannot_be_played_on() {
    let mut position = Position::empty(Rules::new(2, 2).unwrap());
    let fields: Vec<Field> = position.free().iter().collect();

    position = position.play(fields[0]).unwrap();
    assert_eq!(position.play(fields[0]), None);

    position = position.play(fields[1]).unwrap();
    position = position.play(fields[2]).unwrap();
    assert_eq!(position.outcome(), Some(Outcome::Win));
    assert_eq!(position.play(fields[3]), None);
}

/// The contenders of a run between hard bots.
fn contenders(games: u64, seed: u64) -> Vec<usize> {
    let experiment = hard_against_hard().games(games).seed(seed).threads(1);
    indices(experiment.run().unwrap().contenders())
}

#[test]
fn each_corner_is_a_contender_in_95_percent_of_short_runs() {
    let runs: Vec<Vec<usize>> = (0..1000).map(|seed| contenders(100, seed)).collect();
    for corner in CORNERS {
        let runs_with_it = runs.iter().filter(|run| run.contains(&corner)).count();
        assert!(runs_with_it >= 950, "field {corner}: {runs_with_it}");
    }
}

#[test]
fn long_runs_rule_out_all_but_the_corners() {
    for seed in 0..100 {
        for field in contenders(100_000, seed) {
            assert!(CORNERS.contains(&field), "field {field} with seed {seed}");
        }
    }
}

#[test]
fn a_fresh_seed_is_told_and_the_metric_decides_what_is_best() {
    let experiment = || hard_against_hard().games(100_000).metric(Metric::Unbeaten);
    let first = experiment().run().unwrap();
    let again = experiment().seed(first.seed().unwrap()).run().unwrap();
    assert_eq!(again.tallies(), first.tallies());
    assert_eq!(indices(first.best()), [4]);
}

#[test]
fn the_perfect_bot_never_loses() {
    let perfect = Perfect::default();
    for rules in [Rules::default(), Rules::new(4, 3).unwrap()] {
        let tallies = simulate(rules, &perfect, &Easy, 200, 1).unwrap();
        assert!(tallies.iter().all(|tally| tally.losses == 0));
    }
}

#[test]
fn a_board_too_large_for_the_perfect_bot_and_a_run_without_games_are_refused() {
    let rules = Rules::new(5, 4).unwrap();
    let too_large = Experiment::new(rules, &Hard, &Perfect::default()).run();
    assert!(matches!(too_large, Err(RunError::Bot(BotError::TooLarge))));

    let without_games = Experiment::new(rules, &Hard, &Hard).games(0).run();
    assert!(matches!(without_games, Err(RunError::Games(0))));
}

#[test]
fn the_callback_sees_the_progress_and_stops_the_run_without_leaving_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut reports = Vec::new();
    let experiment = hard_against_hard()
        .games(1_000_000)
        .threads(1)
        .on_progress(|progress| {
            reports.push(progress.clone());
            if progress.played == 0 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
    let outcome = Folder::new(&folder).run(&experiment);
    // The experiment borrows the reports for as long as it lives.
    drop(experiment);

    assert!(matches!(outcome, Err(FolderError::Run(RunError::Stopped))));
    assert!(reports.is_sorted_by_key(|progress| (progress.played, progress.planned)));
    let last = reports.last().unwrap();
    assert_eq!(last.planned, 9_000_000);
    assert!((1..last.planned).contains(&last.played), "{last:?}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
