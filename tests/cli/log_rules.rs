//! `check --moves` on single games, each with a fault that can be seen by eye.

use serde_json::{Value, json};

use crate::logging_program::{fault_ids, json_report};
use crate::sandbox::Sandbox;

const EASY_BOTS: &str = "--x easy --o easy";

/// Asserts that a log has only the fault `id`, once, with this example.
#[track_caller]
fn assert_only_fault(log: &str, flags: &str, id: &str, example: Value) {
    let report = json_report(log, flags);
    assert_eq!(fault_ids(&report), [id], "{log}");
    assert_eq!(report["faults"][0]["count"], 1, "{log}");
    assert_eq!(report["faults"][0]["example"], example, "{log}");
}

fn example(moves: &[usize], played: Option<i64>, expected: &[usize]) -> Value {
    json!({"line": 1, "moves": moves, "played": played, "expected": expected})
}

#[test]
fn a_field_may_be_played_once_and_on_the_board_only() {
    for played in [0, 9, 77, -1] {
        let shown = example(&[0, 4, 1], Some(played), &[2]);
        assert_only_fault(&format!("0 4 1 {played} 5"), "", "taken-field", shown);
    }
    let draw = [4, 0, 8, 2, 1, 7, 6, 3, 5];
    let shown = example(&draw, Some(5), &[]);
    assert_only_fault("4 0 8 2 1 7 6 3 5 5", EASY_BOTS, "taken-field", shown);
}

#[test]
fn a_win_that_is_claimed_too_early_is_quoted() {
    Sandbox::new()
        .feed("check --moves -", "win 0 3 4\n")
        .says("the line says \"win\", but nobody has won and O is to move");
}

#[test]
fn a_log_without_some_openings_is_warned_of() {
    Sandbox::new()
        .feed(&format!("check --moves - {EASY_BOTS}"), "win 0 3 1 4 2\n")
        .ok()
        .says_on_stderr("no game opens on fields 1, 2, 3, 4, 5, 6, 7 and 8");
}

#[test]
fn rows_with_a_code_for_draws_are_no_log() {
    let rows: String = (0..90)
        .map(|row| format!("{} {}\n", row / 10, row % 3))
        .collect();
    Sandbox::new()
        .feed("check --moves -", rows)
        .fails(1, "Leave out --moves");
}

#[test]
fn a_game_ends_with_its_win_and_not_before() {
    let shown = example(&[0, 3, 1, 4, 2], Some(5), &[]);
    assert_only_fault("win 0 3 1 4 2 5", EASY_BOTS, "after-the-end", shown);
    assert_only_fault(
        "draw 0 4 1",
        "",
        "unfinished",
        example(&[0, 4, 1], None, &[2]),
    );
}

#[test]
fn the_word_in_front_must_be_what_happened() {
    let shown = example(&[0, 3, 1, 4, 2], None, &[]);
    assert_only_fault("loss 0 3 1 4 2", EASY_BOTS, "wrong-result", shown);
    assert_eq!(
        json_report("win 0 3 1 4 2", EASY_BOTS),
        json!({
            "version": 1, "fits": true, "board_inferred": true, "games": 1, "faults": [],
            "functions": {
                "check_win": "not-tried", "policy": "not-tried", "random_v": "not-tried",
                "bot_move_hard": "not-tried", "bot_move_easy": "not-tried"
            }
        })
    );
}

#[test]
fn a_hard_bot_must_win_and_else_block() {
    let shown = example(&[0, 3, 1], Some(4), &[2]);
    assert_only_fault("0 3 1 4 2", "", "missed-block", shown);
    let shown = example(&[0, 3, 1, 4], Some(8), &[2]);
    assert_only_fault("0 3 1 4 8 5", "--o easy", "missed-win", shown);
}

#[test]
fn a_perfect_bot_must_answer_a_corner_in_the_centre() {
    let shown = example(&[0], Some(1), &[4]);
    assert_only_fault("0 1 4 8 6 3 2", "--o perfect", "not-a-candidate", shown);
}

#[test]
fn a_longer_line_wins_only_with_at_least() {
    let log = "0 12 1 13 3 8 2";
    let flags = format!("{EASY_BOTS} --size 4 --win 3");
    assert_eq!(fault_ids(&json_report(log, &flags)), ["unfinished"]);
    assert_eq!(
        json_report(log, &format!("{flags} --at-least"))["fits"],
        true
    );
}

#[test]
fn the_example_is_the_simplest_board_with_its_line_in_the_file() {
    let log = "# two games\n0 4 1 2 6\n\n0 4 1\n8 4 7\n";
    let fault = &json_report(log, "")["faults"][0];
    assert_eq!(fault["count"], 3);
    assert_eq!(fault["example"]["line"], 4);
}

#[test]
fn a_game_counts_as_often_as_the_log_has_it() {
    // The second game differs from the first only in its result.
    let log = "win 0 3 1 4 2\ndraw 0 3 1 4 2\n0 4 1\n".repeat(500);
    let report = json_report(&log, "");
    assert_eq!(report["games"], 1500);
    let faults = report["faults"].as_array().unwrap();
    let count_and_line = |id: &str| {
        let fault = faults.iter().find(|fault| fault["id"] == id).unwrap();
        json!([fault["count"], fault["example"]["line"]])
    };
    assert_eq!(count_and_line("missed-block"), json!([1000, 1]));
    assert_eq!(count_and_line("wrong-result"), json!([500, 2]));
    assert_eq!(count_and_line("unfinished"), json!([500, 3]));
}

#[test]
fn the_report_draws_the_board_before_the_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("log", "0 3 1 4 2\n");
    sandbox
        .run("check --moves log")
        .exits_with(3)
        .says("Line 1, after 0 3 1: O played field 4, but had to block on field 2.")
        .says("   X |[X]|          0 | 1 | 2\n");
    sandbox
        .run("check --moves log --format markdown")
        .says("```text\n   X |[X]|");
}

#[test]
fn a_fault_in_every_game_is_not_taken_for_a_misreading() {
    let one_move_more =
        "win 0 8 4 7 6 2 3 1\n".to_owned() + &"draw 0 4 3 6 2 1 7 8 5 -1\n".repeat(3);
    let stuck_on_0 = "0 8 4 0 0 0 0 0 0\n1 4 3 0 0 0 0 0 0\n2 1 8 0 0 0 0 0 0\n";
    let draws_for_o = "X 0 8 4 7 6 2 3\n".to_owned() + &"O 0 4 3 6 2 1 7 8 5\n".repeat(3);
    for (log, flags, id) in [
        (&*one_move_more, "", "after-the-end"),
        (stuck_on_0, "", "taken-field"),
        (&draws_for_o, "", "wrong-result"),
        (&draws_for_o, "--win-code X", "wrong-result"),
    ] {
        assert!(fault_ids(&json_report(log, flags)).contains(&id), "{log}");
    }
}

#[test]
fn a_correct_log_of_another_board_is_not_blamed() {
    let sandbox = Sandbox::new();
    for flags in [
        "--size 3x4 --win 3",
        "--size 2x4 --win 3",
        "--size 6x7 --win 4",
    ] {
        let run = format!("run {flags} --games 9 --seed 1 --no-chart --moves log");
        sandbox.run(&run).ok();
        let log = sandbox.text("log");
        sandbox.feed("check --moves -", log.clone()).fails(1, flags);
        sandbox.feed(&format!("check --moves - {flags}"), log).ok();
    }
    let log = sandbox.text("log");
    sandbox
        .feed("check --moves - --size 3", log)
        .fails(1, "field 9 is not on the 3x3 board");
}

#[test]
fn a_game_that_counts_up_is_no_header() {
    let log = "0 1 2 3 4 5 6 7 8\n15 0 1 2 3 4 5 6 7 8\n";
    assert_eq!(json_report(log, "--size 4 --x easy --o easy")["games"], 2);
}
