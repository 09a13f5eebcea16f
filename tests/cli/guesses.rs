//! What `check` admits about the limits of rows, and what it reads from their order.

use serde_json::Value;

use crate::check::{DOES_NOT_FIT, verdict_on};
use crate::inputs::row;
use crate::sandbox::Sandbox;
use crate::student_program::Look::{Block, Win};
use crate::student_program::{CORRECT, Mark, Program};

/// Both sides block X, so X looks for its own win twice and never blocks.
const BLOCKS_X: Program = Program {
    x_looks: &[Win],
    o_looks: &[Win, Block],
    ..CORRECT
};

/// The verdicts on the files that a program writes from so many seeds, at 100 games per field.
fn verdicts_on(program: &Program, seeds: u64) -> Vec<Value> {
    let sandbox = Sandbox::new();
    for seed in 0..seeds {
        sandbox.write(&format!("statistics{seed}.txt"), program.rows(100, seed));
    }
    let report = sandbox.run_json("check .");
    report["files"].as_array().unwrap().clone()
}

fn seeded_by_a_clock(games_per_tick: usize) -> Program {
    Program {
        games_per_clock_tick: Some(games_per_tick),
        ..CORRECT
    }
}

#[test]
fn no_bot_is_named_that_the_course_does_not_have() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run --x expert --o expert --games 5000 --seed 1 --no-chart")
        .ok();
    sandbox
        .feed("check -", sandbox.read("statistics.txt"))
        .exits_with(DOES_NOT_FIT)
        .says("The counts do not tell why")
        .does_not_say("expert");
}

#[test]
fn missing_games_are_no_guess() {
    Sandbox::new()
        .feed("check - --games 101", CORRECT.rows(100, 1))
        .says("Field 0 has 100 games, not 101")
        .does_not_say("point to");
}

#[test]
fn every_verdict_on_one_file_ends_with_the_way_to_the_board() {
    let sandbox = Sandbox::new();
    for rows in [CORRECT.rows(100, 1), BLOCKS_X.rows(1000, 1), row(0, true)] {
        for (flags, way) in [
            ("", "`ttt-stats harness` writes.\n"),
            ("--format markdown", "`ttt-stats harness` writes.\n"),
            ("--o easy", "`ttt-stats check --moves`.\n"),
        ] {
            let ran = sandbox.feed(&format!("check - {flags}"), rows.clone());
            assert!(ran.out.ends_with(way), "{ran:?}");
        }
    }
}

#[test]
fn a_clock_that_ticks_every_few_games_is_found() {
    for games_per_tick in [2, 7] {
        for verdict in verdicts_on(&seeded_by_a_clock(games_per_tick), 40) {
            assert_eq!(verdict["causes"][0]["id"], "reseeded");
        }
    }
}

#[test]
fn rows_sorted_into_losses_wins_and_draws_fit() {
    let mut games = CORRECT.games(100, 1);
    games.sort_by_key(|game| match game.winner {
        Some(Mark::O) => 0,
        Some(Mark::X) => 1,
        None => 2,
    });
    let rows = games
        .iter()
        .map(|game| row(game.opening, game.winner == Some(Mark::X)));
    assert_eq!(verdict_on(rows.collect())["fits"], true);
}

#[test]
fn rows_sorted_by_the_length_of_the_game_fit_without_ruling_out_a_clock() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run --games 1000 --seed 1 --no-chart --moves moves.txt")
        .ok();
    let log = sandbox.text("moves.txt");
    let mut games: Vec<Vec<&str>> = log.lines().map(|line| line.split(' ').collect()).collect();
    games.sort_by_key(Vec::len);
    let rows = games
        .iter()
        .map(|words| row(words[1].parse().unwrap(), words[0] == "win"));
    sandbox
        .feed("check -", rows.collect::<String>())
        .ok()
        .says("re-seeded");
}

#[test]
fn a_pass_admits_the_mistakes_that_are_not_modelled_for_its_bots() {
    let sandbox = Sandbox::new();
    for bots in ["--x expert", "--o master", "--x easy --o perfect"] {
        let run = format!("run {bots} --games 20000 --seed 1 --no-chart --no-rows");
        sandbox.run(&run).ok();
        sandbox
            .run("check statistics.json")
            .ok()
            .does_not_say("rules out the usual")
            .says("a win on the last free field is missed")
            .says("X moves again");
    }
}

#[test]
fn a_pass_names_no_mistake_of_a_bot_that_does_not_play() {
    let sandbox = Sandbox::new();
    for board in ["--size 3", "--size 5 --win 4"] {
        let run = format!("run {board} --x easy --o easy --seed 1 --no-chart");
        sandbox.run(&run).ok();
        sandbox
            .run("check statistics.json")
            .ok()
            .does_not_say("the hard bot");
    }
}
