//! What a file does not state is never the ground for a wrong verdict.

use crate::inputs::{EXAMPLE_ROWS, row};
use crate::sandbox::Sandbox;

/// The rows and the log of a run, without its summary.
fn rows_and_log(flags: &str) -> (String, String) {
    let sandbox = Sandbox::new();
    let run = format!("run --seed 1 --moves log --no-chart {flags}");
    sandbox.run(&run).ok();
    (sandbox.text("statistics.txt"), sandbox.text("log"))
}

#[test]
fn a_board_that_is_only_inferred_is_called_so() {
    let sandbox = Sandbox::new();
    let (rows, log) = rows_and_log("--size 4");
    for (command, input) in [
        ("plot - --no-chart", &rows),
        ("plot --moves - --no-chart", &log),
        ("check -", &rows),
        ("check --moves -", &log),
    ] {
        let feed = |flags: &str| sandbox.feed(&format!("{command} {flags}"), input.as_str());
        feed("").ok().says("(board inferred)");
        assert_eq!(feed("--format json").json()["board_inferred"], true);
        feed("--size 4").ok().does_not_say("inferred");
    }

    let summary = sandbox.feed("plot - --no-chart --format json", EXAMPLE_ROWS);
    sandbox.feed("plot - -o chart.svg", summary.out).ok();
    assert!(sandbox.text("chart.svg").contains("3x3 (board inferred)"));
}

#[test]
fn check_infers_no_board_below_3x3_from_rows() {
    let sandbox = Sandbox::new();
    for rows in ["0 1\n", "1 1\n", "0 1\n1 1\n2 1\n3 1\n"] {
        let check = sandbox.feed("check -", rows.repeat(900));
        check.exits_with(3).says("3x3");
    }
    sandbox.feed("check - --size 1", "0 1\n".repeat(900)).ok();

    let summary = sandbox.feed("plot - --no-chart --format json", "0 1\n".repeat(900));
    sandbox.feed("check -", summary.out).fails(1, "--size");
}

#[test]
fn check_infers_no_board_below_3x3_from_a_log() {
    let sandbox = Sandbox::new();
    for log in ["0\n", "1\n", "0 1 2\n1 0 3\n2 3 0\n3 2 1\n"] {
        let check = sandbox.feed("check --moves -", log);
        check.exits_with(3).says("unfinished");
    }
    sandbox.feed("check --moves - --size 1", "0\n").ok();
}

#[test]
fn a_correct_program_with_other_rules_is_asked_for_them_and_not_blamed() {
    let sandbox = Sandbox::new();
    for (board, rules) in [("--size 4", "--win 4"), ("--size 6", "--win 5")] {
        let (rows, log) = rows_and_log(&format!("{board} {rules} --games 300"));
        for (command, input) in [("check -", rows), ("check --moves -", log)] {
            let feed = |flags: &str| sandbox.feed(&format!("{command} {flags}"), input.as_str());
            feed("").fails(1, rules);
            feed(rules).ok();
            feed("--win 3").exits_with(3);
        }
    }
    let (_, log) = rows_and_log("--size 5 --at-least --x easy");
    let check = sandbox.feed("check --moves - --x easy", log);
    check.fails(1, "--win 3 --at-least");
}

#[test]
fn a_rectangle_with_the_fields_of_a_square_is_asked_for_and_not_blamed() {
    let sandbox = Sandbox::new();
    let (rows, log) = rows_and_log("--size 2x8");
    for (command, input) in [
        ("check -", &rows),
        ("check - --win 3", &rows),
        ("check --moves -", &log),
        ("plot --moves - --no-chart", &log),
    ] {
        let feed = |flags: &str| sandbox.feed(&format!("{command} {flags}"), input.as_str());
        feed("").fails(1, "--size 2x8 --win 3");
        feed("--size 2x8").ok();
    }
}

#[test]
fn a_file_that_suits_no_other_rules_does_not_fit() {
    let sandbox = Sandbox::new();
    let (_, log) = rows_and_log("--size 4 --x easy");
    let lopsided = (0..1600).map(|game| row(game / 100, game < 800));
    sandbox
        .feed("check -", lopsided.collect::<String>())
        .exits_with(3);
    sandbox.feed("check --moves -", log).exits_with(3);
}

#[test]
fn files_with_games_on_no_common_field_are_not_compared() {
    let sandbox = Sandbox::new();
    sandbox.write("corner", "0 1\n0 0\n");
    sandbox.write("centre", "4 1\n4 1\n");
    let plot = sandbox.run("plot corner centre --size 3 --no-chart");
    plot.fails(1, "no start field in common");
}
