//! A student's way: the harness tries the functions of a program, and `check --moves` finds its slip.

use std::io::read_to_string;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::harness::{STUDENT, edited, grades, report_in, with_harness};
use crate::logging_program::{Moves, json_report};
use crate::sandbox::Sandbox;
use crate::submissions::statuses;

const SET_THE_MARK: &str = "    game_table[field] = sign;";
const DRAW_A_NUMBER: &str = "return (int)(*start_value % 9);";

fn numbers(list: &Value) -> Vec<usize> {
    serde_json::from_value(list.clone()).unwrap()
}

/// Asserts that the example of a fault is on the board that its line has, and that it is such a fault.
#[track_caller]
fn assert_example_is_true(fault: &Value, log: &str) {
    let example = &fault["example"];
    let line = log
        .lines()
        .nth(example["line"].as_u64().unwrap() as usize - 1)
        .unwrap();
    let before = Moves(numbers(&example["moves"]));
    let mut board = ['.'; 9];
    for (index, &field) in before.0.iter().enumerate() {
        board[field] = ['x', 'o'][index % 2];
    }
    assert!(line.contains(&String::from_iter(board)), "{line}: {fault}");

    let expected = numbers(&example["expected"]);
    let is_missed = expected.iter().all(|&field| example["played"] != field);
    let is_true = match fault["id"].as_str().unwrap() {
        "missed-winner" => matches!(before.result(), Some("win" | "loss")),
        "false-winner" => matches!(before.result(), None | Some("draw")),
        "overlooked-win" | "false-win" => {
            [before.wins(), before.blocks()].contains(&expected) && is_missed
        }
        "missed-win" => expected == before.wins() && is_missed,
        "missed-block" => before.wins().is_empty() && expected == before.blocks() && is_missed,
        "uneven-choice" => expected == before.free(),
        "taken-field" => before.0.iter().any(|&field| example["played"] == field),
        _ => example["played"].is_null(),
    };
    assert!(is_true, "{fault}");
}

/// Asserts that the first fault of the harness in `sandbox` is this one, and returns the report.
#[track_caller]
fn assert_first_fault(sandbox: &Sandbox, function: &str, id: &str, words: &str) -> Value {
    let report = report_in(sandbox);
    let first = &report["faults"][0];
    assert_eq!(
        [&first["function"], &first["id"]],
        [function, id],
        "{report:#}"
    );
    assert!(first["text"].as_str().unwrap().contains(words), "{first}");
    if function != "random_v" {
        assert_example_is_true(first, &sandbox.text("moves.txt"));
    }
    report
}

fn with_edit(old: &str, new: &str) -> Sandbox {
    with_harness(&edited(&[(old, new)]), "-w")
}

#[test]
fn each_slip_of_the_student_is_blamed_on_its_function() {
    for (slip, function, id, words) in [
        (
            "FIELD_ZERO",
            "bot_move_hard",
            "missed-win",
            "are on field 0;",
        ),
        ("LAST_FIELD", "policy", "overlooked-win", "are on field 8;"),
        ("BLOCKS_X", "bot_move_hard", "missed-block", ": only as X;"),
        (
            "BLOCKS_FIRST",
            "bot_move_hard",
            "missed-win",
            ": it blocks where it could win;",
        ),
        (
            "NO_DIAGONAL",
            "check_win",
            "missed-winner",
            ": only on the line 2 4 6;",
        ),
        (
            "STEPS_ON",
            "bot_move_hard",
            "uneven-choice",
            "the next field after a taken one",
        ),
    ] {
        assert_first_fault(
            &with_harness(STUDENT, &format!("-D{slip}")),
            function,
            id,
            words,
        );
    }
}

#[test]
fn a_win_check_that_returns_at_an_empty_line_is_wrong_although_its_games_are_right() {
    let sandbox = with_edit("sign != ' ' && ", "");
    assert_first_fault(
        &sandbox,
        "check_win",
        "missed-winner",
        "while another line is wholly empty",
    );
}

#[test]
fn a_win_check_must_give_a_blank_where_nobody_has_won() {
    let sandbox = with_edit(
        "    return ' ';",
        "return memchr(game_table, ' ', 9) ? ' ' : 'd';",
    );
    assert_first_fault(
        &sandbox,
        "check_win",
        "false-winner",
        "on 16 boards: only after move 9; it always gives 'd'",
    );
    let sandbox = with_harness(
        &edited(&[
            ("[8][3]", "[9][3]"),
            ("{2, 4, 6}}", "{2, 4, 6}, {2, 4, 7}}"),
            ("lines = 8", "lines = 9"),
        ]),
        "",
    );
    assert_first_fault(
        &sandbox,
        "check_win",
        "false-winner",
        "once a player has fields 2, 4 and 7",
    );
}

#[test]
fn a_policy_must_give_a_winning_field_and_leave_the_board() {
    let sandbox = with_edit("return -1;", "return 0;");
    assert_first_fault(&sandbox, "policy", "false-win", "it always gives field 0");
    let sandbox = with_edit(
        "game_table[i] = ' ';",
        "if (winner != sign) game_table[i] = ' ';",
    );
    assert_first_fault(
        &sandbox,
        "policy",
        "spoiled-board",
        "does not leave the board as it was",
    );
}

#[test]
fn a_generator_is_blamed_before_the_bots_that_it_spoils() {
    for (slip, id, words) in [
        ("return *start_value % 10;", "out-of-range", "such as 9"),
        (
            "return *start_value % 16 % 9;",
            "uneven-numbers",
            "about 3,333 would be fair",
        ),
        (
            "static int calls; return calls++ % 9;",
            "repeated-numbers",
            "after 9 numbers",
        ),
        (
            "static int last; return last = (last + 1 + *start_value % 3) % 9;",
            "dependent-numbers",
            "depend on each other",
        ),
    ] {
        assert_first_fault(&with_edit(DRAW_A_NUMBER, slip), "random_v", id, words);
    }
}

#[test]
fn an_easy_bot_that_plays_hard_is_the_only_fault() {
    let sandbox = with_edit("int lowest = 0;", "int lowest = 0; if (hard = 1) {}");
    let report = assert_first_fault(
        &sandbox,
        "bot_move_easy",
        "uneven-choice",
        "completes its own line",
    );
    assert_eq!(
        grades(&report),
        ["right", "right", "right", "right", "wrong"]
    );
}

/// Asserts what is found if the hard bot runs `slip` when X has the fields 0 and 2, and O has field 1.
#[track_caller]
fn assert_mishap(slip: &str, id: &str, words: &str) {
    let slipping =
        format!("if (hard && !memcmp(game_table, \"xox      \", 9)) {{ {slip}; }} {SET_THE_MARK}");
    let program = edited(&[
        (SET_THE_MARK, &slipping),
        ("#include <time.h>", "#include <stdlib.h>"),
    ]);
    let report = assert_first_fault(&with_harness(&program, "-w"), "bot_move_hard", id, words);
    assert_eq!(report["faults"][0]["example"]["moves"], json!([0, 1, 2]));
    assert_eq!(
        grades(&report),
        ["right", "right", "right", "wrong", "right"]
    );
}

#[test]
fn a_crash_is_a_fault_of_its_function_and_hides_no_other() {
    assert_mishap("*(volatile int *)0 = 1", "crash", "crashes");
    assert_mishap("abort()", "crash", "crashes");
    assert_mishap(
        "bot_move(game_table, sign, hard, start_value)",
        "crash",
        "crashes",
    );
    assert_mishap("exit(0)", "crash", "ends the program");
}

#[test]
fn a_hang_is_a_fault_of_its_function_and_hides_no_other() {
    assert_mishap("for (;;) getchar()", "hang", "hangs");
}

#[test]
fn a_bot_must_set_one_mark_on_a_free_field() {
    assert_mishap("return", "spoiled-board", "sets no mark");
    assert_mishap(
        "game_table[-1] = sign",
        "spoiled-board",
        "writes outside the board",
    );
    assert_mishap("sign = 'x'", "spoiled-board", "sets another mark");
    assert_mishap(
        "game_table[0] = ' '",
        "spoiled-board",
        "changes more than one field",
    );
    assert_mishap("field = 2", "taken-field", "on 1 board");
}

#[test]
fn a_log_without_games_still_shows_its_crash() {
    let sandbox = with_edit("    int lines = 8;", "int lines = *(volatile int *)0;");
    let report = assert_first_fault(&sandbox, "check_win", "crash", "crashes");
    assert_eq!(report["games"], 0);
    assert_eq!(report["functions"]["random_v"], "right");
    sandbox.run("plot --moves moves.txt").fails(1, "no games");

    sandbox
        .shell("mkdir all && cp moves.txt all/ann.log && cp moves.txt all/bob.log")
        .ok();
    let course = sandbox.run_json("check --course all --moves");
    assert_eq!(
        statuses(&course),
        ["ann.log does-not-fit", "bob.log does-not-fit"]
    );
    assert_eq!(course["same_rows"], json!([]));
}

/// The log of student.c with LAST_FIELD.
fn stored_log() -> String {
    let packed: &[u8] = include_bytes!("../fixtures/harness-v1.txt.gz");
    read_to_string(GzDecoder::new(packed)).unwrap()
}

#[test]
fn a_stored_log_is_read_however_it_was_saved() {
    let report = json_report(&stored_log(), "");
    assert_eq!(
        grades(&report),
        ["right", "wrong", "right", "wrong", "right"]
    );
    let resaved = format!("\u{feff}{}\r\n", stored_log().replace('\n', "\r\n"));
    assert_eq!(json_report(&resaved, ""), report);
}

#[test]
fn a_log_with_lines_missing_is_refused_and_not_passed() {
    let log = stored_log();
    let without = |start: &str| -> String {
        let lines = log.split_inclusive('\n');
        lines.filter(|line| !line.starts_with(start)).collect()
    };
    for damaged in [
        without("# end"),
        without("# policy"),
        without("# policy x xx"),
    ] {
        Sandbox::new()
            .feed("check --moves -", damaged)
            .fails(1, "lacks some of the lines");
    }
    let newer = log.replacen("log 1", "log 2", 1);
    Sandbox::new()
        .feed("check --moves -", newer)
        .fails(1, "another version");
}

#[test]
fn a_course_has_a_column_for_each_function() {
    let sandbox = Sandbox::new();
    sandbox.write("ann.txt", stored_log());
    sandbox
        .run("check --course . --moves --format csv")
        .says(",check_win,policy,random_v,bot_move_hard,bot_move_easy\n")
        .says("policy overlooked a winning field")
        .says(",right,wrong,right,wrong,right\n");
    sandbox
        .run("check --course . --moves")
        .says("bot_move (easy)");
}
