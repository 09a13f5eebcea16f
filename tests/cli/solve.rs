//! `solve`: its page, its files, and how it ends early.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_holds_all_of, column};

/// Gomoku, of which nothing can be proven in the time of a test.
const TOO_HARD: &str = "solve --size 15 --win 5";

#[test]
fn the_answer_comes_first_and_then_the_board() {
    let solved = Sandbox::new().run("solve --from 4").ok().has_empty_stderr();
    let expected = "\
3x3, 3 in a line; O to move after 4; perfect play
O draws on fields 0, 2, 6 and 8, and loses on fields 1, 3, 5 and 7.

    +0  +1  +2
  0  = | - | =
    ---+---+---
  3  - | X | -
    ---+---+---
  6  = | - | =

For O: `=` draw; `-` loss.
";
    assert!(solved.out.starts_with(expected), "{}", solved.out);
}

#[test]
fn the_json_and_the_csv_have_each_field_with_its_value_and_reply() {
    // X must block on field 2, or O wins there.
    let question = "solve --from 4,0,8,1 --fields 2,3";
    let solved = Sandbox::new().run_json(question);
    let expected = json!({
        "version": 1, "size": 3, "rows": 3, "columns": 3, "win": 3, "at_least": false,
        "from": [4, 0, 8, 1], "player": "X",
        "fields": [
            { "field": 2, "value": "win", "known": null, "reply": null },
            { "field": 3, "value": "loss", "known": null, "reply": 2 },
        ]
    });
    assert_eq!(solved, expected);

    let csv = Sandbox::new().run(&format!("{question} --format csv"));
    assert_eq!(csv.out, "field,value,known,reply\n2,win,,\n3,loss,,2\n");
}

#[test]
fn the_step_that_is_suggested_can_be_taken() {
    let sandbox = Sandbox::new();
    sandbox
        .run("solve --from 4,1,0,8,6")
        .says("The reply with which X ends the game:");
    let solved = sandbox.run("solve --from 4").ok();
    let (_, step) = solved.out.split_once("to follow as in ").unwrap();
    let (step, _) = step.split_once(':').unwrap();
    sandbox.run(&format!("solve {step}")).ok();
}

#[test]
fn it_agrees_with_the_perfect_play_of_exact() {
    let sandbox = Sandbox::new();
    for question in [
        "--size 1",
        "--size 3x4",
        "--size 4",
        "--size 4 --from 0,5 --at-least",
        "--size 1x15 --win 2",
        "--size 2x8 --from 3",
        "--size 5x3 --from 7,1",
    ] {
        let solved = sandbox.run_json(&format!("solve {question}"));
        let exact = sandbox.run_json(&format!("exact {question} --x expert --o expert"));
        assert_eq!(column(&solved, "value"), column(&exact, "perfect_play"));
    }
}

#[test]
fn the_bytes_are_the_same_at_any_number_of_threads() {
    let solve = |threads: usize| {
        let solve = format!("solve --size 5x6 --win 4 --threads {threads}");
        Sandbox::new().run_json(&solve)
    };
    let alone = solve(1);
    assert_eq!(solve(2), alone);
    assert_eq!(solve(7), alone);
}

#[test]
fn what_is_not_proven_in_time_is_open_and_the_status_is_0() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("{TOO_HARD} --time 0.2"))
        .ok()
        .says("Nothing is proven about any field. More --time may prove more.");
    let solved = sandbox.run_json(&format!("{TOO_HARD} --time 0.2 --fields 112"));
    let open =
        json!({ "fields": [{ "field": 112, "value": "open", "known": null, "reply": null }] });
    assert_holds_all_of(&solved, &open.to_string());
}

#[test]
fn an_easy_field_is_not_starved_by_a_hard_one() {
    // O has three in the top row, which X can stop only near them. Field 224 comes last.
    let question = "--from 112,2,128,3,200,4 --fields 5,224 --time 1 --threads 1";
    let solved = Sandbox::new().run_json(&format!("{TOO_HARD} {question}"));
    assert_eq!(column(&solved, "value")[1], "loss");
}

#[test]
fn the_chart_has_a_sign_in_each_field() {
    let sandbox = Sandbox::new();
    sandbox
        .run("solve --size 3x4 -o values.svg")
        .ok()
        .says("Wrote values.svg.");
    let chart = sandbox.text("values.svg");
    assert_eq!(chart.matches(">+<").count(), 10);
    assert_eq!(chart.matches(">−<").count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_is_proven_so_far() {
    use std::process::Stdio;

    use crate::sandbox::{Running, wait_until};

    let sandbox = Sandbox::new();
    let question = "--from 112,2,128,3,200,4 --time 1e6 --threads 2 --format json";
    let mut command = sandbox.command(&format!("{TOO_HARD} {question}"));
    command.stdout(Stdio::from(
        std::fs::File::create(sandbox.path("out")).unwrap(),
    ));
    let mut solver = Running(command.spawn().unwrap());
    // The threads start after the first round, in which the easy fields are settled.
    let threads = format!("/proc/{}/task", solver.0.id());
    wait_until(|| std::fs::read_dir(&threads).unwrap().count() > 1);
    // A test may have been started with SIGINT ignored, and SIGTERM takes the same way.
    solver.signal("TERM");
    assert!(!solver.wait_for_exit().success());

    let solved = serde_json::from_str(&sandbox.text("out")).unwrap();
    let values = column(&solved, "value");
    assert!(values.contains(&json!("loss")) && values.contains(&json!("open")));
}
