//! `Experiment`, `Folder` and positions that a bot can play on.

use std::ops::ControlFlow;

use ttt_stats::{
    Bot, BotError, Easy, Experiment, FieldSet, Folder, FolderError, Hard, Metric, Outcome, Perfect,
    Position, Rules, RunError, exact_odds, simulate,
};

/// The hard bot, written with nothing but trial moves.
struct LooksAhead;

impl Bot for LooksAhead {
    fn candidates(&self, position: &Position) -> FieldSet {
        let winning = |position: Position| -> FieldSet {
            let wins = |after: Position| after.outcome().and_then(Outcome::winner).is_some();
            position
                .free()
                .iter()
                .filter(|&field| position.play(field).is_some_and(wins))
                .collect()
        };
        let replies = position
            .free()
            .iter()
            .filter_map(|field| position.play(field));
        winning(*position)
            .or(replies.flat_map(|after| winning(after).iter()).collect())
            .or(position.free())
    }
}

fn indices(fields: FieldSet) -> Vec<usize> {
    fields.iter().map(|field| field.index()).collect()
}

#[test]
fn a_bot_that_tries_moves_gets_the_known_odds_and_the_games_of_the_kernel() {
    let rules = Rules::default();
    assert!(
        (exact_odds(rules, &LooksAhead, &LooksAhead).unwrap()[0].win - 719.0 / 2016.0).abs()
            < 1e-12
    );
    let own = Experiment::new(rules, &LooksAhead, &LooksAhead)
        .games(1000)
        .seed(5)
        .threads(3)
        .run()
        .unwrap();
    assert_eq!(
        own.tallies(),
        simulate(rules, &Hard, &Hard, 1000, 5).unwrap()
    );
}

#[test]
fn a_taken_field_and_a_finished_game_cannot_be_played_on() {
    let empty = Position::empty(Rules::new(2, 2).unwrap());
    let fields: Vec<_> = empty.free().iter().collect();
    assert_eq!(empty.play(fields[0]).unwrap().play(fields[0]), None);
    let won = fields[..3]
        .iter()
        .try_fold(empty, |position, &field| position.play(field))
        .unwrap();
    assert_eq!(
        (won.outcome(), won.play(fields[3])),
        (Some(Outcome::Win), None)
    );
}

#[test]
fn each_corner_is_a_contender_in_95_percent_of_short_runs_and_long_runs_rule_out_the_rest() {
    let contenders = |games: u64, seed: u64| {
        indices(
            Experiment::new(Rules::default(), &Hard, &Hard)
                .games(games)
                .seed(seed)
                .threads(1)
                .run()
                .unwrap()
                .contenders(),
        )
    };
    let runs: Vec<Vec<usize>> = (0..1000).map(|seed| contenders(100, seed)).collect();
    for corner in [0, 2, 6, 8] {
        assert!(
            runs.iter()
                .filter(|fields| fields.contains(&corner))
                .count()
                >= 950,
            "field {corner}"
        );
    }
    assert!(
        (0..100)
            .flat_map(|seed| contenders(100_000, seed))
            .all(|field| [0, 2, 6, 8].contains(&field))
    );
}

#[test]
fn a_fresh_seed_is_told_and_the_metric_decides_what_is_best() {
    let experiment = || {
        Experiment::new(Rules::default(), &Hard, &Hard)
            .games(100_000)
            .metric(Metric::Unbeaten)
    };
    let first = experiment().run().unwrap();
    assert_eq!(
        experiment()
            .seed(first.seed().unwrap())
            .run()
            .unwrap()
            .tallies(),
        first.tallies()
    );
    assert_eq!(indices(first.best()), [4]);
}

#[test]
fn the_perfect_bot_never_loses_and_knows_its_limit() {
    let (perfect, large) = (Perfect::default(), Rules::new(5, 4).unwrap());
    for rules in [Rules::default(), Rules::new(4, 3).unwrap()] {
        assert!(
            simulate(rules, &perfect, &Easy, 200, 1)
                .unwrap()
                .iter()
                .all(|tally| tally.losses == 0)
        );
    }
    assert!(matches!(
        Experiment::new(large, &Hard, &perfect).run(),
        Err(RunError::Bot(BotError::TooLarge))
    ));
    assert!(matches!(
        Experiment::new(large, &Hard, &Hard).games(0).run(),
        Err(RunError::Games(0))
    ));
}

#[test]
fn the_callback_sees_the_progress_and_stops_the_run_without_leaving_files() {
    let (folder, mut seen) = (tempfile::tempdir().unwrap(), Vec::new());
    let experiment = Experiment::new(Rules::default(), &Hard, &Hard)
        .games(1_000_000)
        .threads(1)
        .on_progress(|progress| {
            seen.push((progress.played, progress.planned));
            if progress.played == 0 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
    assert!(matches!(
        Folder::new(&folder).run(&experiment),
        Err(FolderError::Run(RunError::Stopped))
    ));
    drop(experiment);
    assert!(
        seen.is_sorted() && matches!(seen.last(), Some((1..9_000_000, 9_000_000))),
        "{seen:?}"
    );
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}
