//! A student's way: the harness logs the games of a program, and `check --moves` finds its slip.

use serde_json::Value;

use crate::harness::with_harness;
use crate::logging_program::{Moves, assert_has_pattern, fault_ids, json_report};

fn numbers(list: &Value) -> Vec<usize> {
    serde_json::from_value(list.clone()).unwrap()
}

/// Asserts that the example of a fault stands in the log, and that it is such a fault.
#[track_caller]
fn assert_example_is_true(fault: &Value, log: &str) {
    let example = &fault["example"];
    let line_number = example["line"].as_u64().unwrap() as usize;
    let mut words = log.lines().nth(line_number - 1).unwrap().split(' ');
    let stated = words.next();
    let logged: Vec<usize> = words.map(|word| word.parse().unwrap()).collect();

    let before = Moves(numbers(&example["moves"]));
    let played = logged.get(before.0.len());
    let expected = numbers(&example["expected"]);
    assert!(logged.starts_with(&before.0), "{fault}");
    assert_eq!(
        example["played"].as_u64(),
        played.map(|&field| field as u64)
    );

    let is_missed = played.is_some_and(|field| !expected.contains(field));
    let is_true = match fault["id"].as_str().unwrap() {
        "after-the-end" => before.result().is_some() && played.is_some(),
        "wrong-result" => before.result().is_some() && before.result() != stated,
        "missed-win" => expected == before.wins() && is_missed,
        "missed-block" => before.wins().is_empty() && expected == before.blocks() && is_missed,
        "uneven-choice" => before.urgent().is_none() && expected == before.free(),
        other => panic!("no slip leads to {other}"),
    };
    assert!(is_true, "{fault}");
}

/// Asserts that student.c with this `slip` has just these faults, each with the `pattern`.
#[track_caller]
fn assert_is_found(slip: &str, ids: &[&str], pattern: &str) {
    let sandbox = with_harness(include_str!("student.c"), &format!("-D{slip}"));
    sandbox.shell("./a.out 100 1").ok();
    let log = sandbox.text("moves.txt");
    let report = json_report(&log, "");
    assert_eq!(fault_ids(&report), ids);
    for id in ids {
        assert_has_pattern(&report, id, pattern);
    }
    for fault in report["faults"].as_array().unwrap() {
        assert_example_is_true(fault, &log);
    }
}

#[test]
fn the_program_without_a_slip_fits() {
    assert_is_found("NO_SLIP", &[], "");
}

#[test]
fn a_field_that_is_overlooked_is_named() {
    let misses = ["missed-win", "missed-block"];
    assert_is_found("FIELD_ZERO", &misses, "are on field 0;");
    assert_is_found("LAST_FIELD", &misses, "are on field 8;");
}

#[test]
fn a_bot_that_always_blocks_x_fails_only_as_x() {
    assert_is_found("BLOCKS_X", &["missed-block"], ": only as X; in ");
}

#[test]
fn a_bot_that_blocks_first_misses_wins_where_it_could_block() {
    let pattern = ": always where it could have blocked instead;";
    assert_is_found("BLOCKS_FIRST", &["missed-win"], pattern);
}

#[test]
fn a_missing_line_is_named_in_every_fault() {
    let ids = [
        "after-the-end",
        "wrong-result",
        "missed-win",
        "missed-block",
    ];
    assert_is_found("NO_DIAGONAL", &ids, ": only on the line 2 4 6;");
}

#[test]
fn stepping_on_favours_the_field_after_a_taken_one() {
    let pattern = "too often plays the next field after a taken one";
    assert_is_found("STEPS_ON", &["uneven-choice"], pattern);
}
