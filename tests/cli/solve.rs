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
It is a draw, which O holds on field 0. O draws on fields 0, 2, 6 and 8, and loses on fields 1, 3, 5 and 7.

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
    // X must block on field 2, or O wins there. That block threatens both 5 and 6.
    let question = "solve --from 4,0,8,1 --fields 2,3";
    let solved = Sandbox::new().run_json(question);
    let expected = json!({
        "version": 1, "size": 3, "rows": 3, "columns": 3, "win": 3, "at_least": false,
        "from": [4, 0, 8, 1], "player": "X",
        "value": "win", "known": null, "best": 2, "line": [2, 5, 6],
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
    for question in ["--size 5x6 --win 4", "--size 4x7 --win 4 --best"] {
        let solve = |threads: usize| {
            let solve = format!("solve {question} --threads {threads}");
            Sandbox::new().run_json(&solve)
        };
        let alone = solve(1);
        assert_eq!(solve(2), alone);
        assert_eq!(solve(7), alone);
    }
}

#[test]
fn what_is_not_proven_in_time_is_open_and_the_status_is_0() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("{TOO_HARD} --time 0.2"))
        .ok()
        .says("Who wins is open. Nothing is proven about any field. More --time may prove more.");
    let solved = sandbox.run_json(&format!("{TOO_HARD} --time 0.2 --fields 112"));
    let open = json!({ "value": "open", "best": null, "line": null, "fields": [{ "field": 112, "value": "open", "known": null, "reply": null }] });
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
fn ctrl_c_prints_and_draws_what_is_proven_so_far() {
    use std::process::Stdio;

    use crate::sandbox::{Running, wait_until};

    let sandbox = Sandbox::new();
    let question = "--from 112,2,128,3,200,4 --time 1e6 --threads 2 --format json -o a.svg";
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
    assert!(sandbox.text("a.svg").contains(">−<"));
}

#[test]
fn the_sentence_begins_with_who_wins() {
    for (question, sentence) in [
        ("--from 4,0,8,1", "X can force a win, starting on field 2."),
        ("--from 4,1,0", "X can force a win, whatever O plays."),
        ("--from 0", "It is a draw, which O holds on field 4."),
    ] {
        for flag in ["", "--best"] {
            let solved = Sandbox::new().run(&format!("solve {question} {flag}")).ok();
            let second_line = solved.out.lines().nth(1).unwrap();
            assert!(second_line.starts_with(sentence), "{}", solved.out);
        }
    }
}

#[test]
fn best_ends_with_the_win_and_shows_its_line() {
    // X has three in a row with both ends open. The other fields would take far too long.
    let sandbox = Sandbox::new();
    let solve = format!("{TOO_HARD} --from g8,a1,h8,a3,i8,o1 --best --time 1e6");
    let printed = sandbox.run(&format!("{solve} -o a.svg")).ok();
    let printed = printed.says("X can force a win, starting on field f8.\n");
    printed.says("(fields f8,j8,e8). Its moves in their order, X first:");
    assert_eq!(sandbox.run_json(&solve)["line"], json!([110, 114, 109]));
    let chart = sandbox.text("a.svg");
    assert!(chart.contains("move of O") && chart.contains(">j8<"));
}

/// The JSON of 3x3 after the centre, with these values of a corner and an edge.
fn half_known(corner: &str, edge: &str) -> String {
    let entry = |field: usize, text: &str| match text.strip_prefix("cannot") {
        Some(_) => json!({ "field": field, "value": "open", "known": text }),
        None => json!({ "field": field, "value": text }),
    };
    let fields = [entry(0, corner), entry(1, edge)];
    json!({ "version": 1, "size": 3, "win": 3, "from": [4], "fields": fields }).to_string()
}

#[test]
fn a_value_follows_from_half_known_fields() {
    let sandbox = Sandbox::new();
    for (corner, edge, value, known) in [
        ("draw", "cannot win", "draw", None),
        ("win", "open", "win", None),
        ("draw", "open", "open", Some("cannot lose")),
        ("loss", "cannot win", "open", Some("cannot win")),
        ("loss", "open", "open", None),
    ] {
        sandbox.write("a.json", half_known(corner, edge));
        let plotted = sandbox.run_json("plot a.json --no-chart");
        assert_eq!(plotted["value"], value, "{corner}, {edge}");
        assert_eq!(plotted["known"], json!(known), "{corner}, {edge}");
    }
}

#[test]
fn resume_keeps_what_is_proven_and_adds_the_rest() {
    let sandbox = Sandbox::new();
    let best = sandbox.run_json("solve --size 6 --win 4 --best");
    assert!(column(&best, "value").contains(&json!("open")));
    sandbox.write("best.json", best.to_string());

    let resumed = sandbox.run_json("solve --resume best.json");
    let unbroken = sandbox.run_json("solve --size 6 --win 4");
    assert_eq!(column(&resumed, "value"), column(&unbroken, "value"));
    assert_eq!(resumed["line"], best["line"]);

    // Nothing is left to do, so no time is needed. The flags may repeat the question.
    sandbox.write("all.json", resumed.to_string());
    let again = "solve --size 6 --win 4 --resume all.json --time 0.001";
    assert_eq!(sandbox.run_json(again), resumed);
}

#[test]
fn resume_finds_the_replies_and_the_line_that_an_earlier_file_lacks() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", half_known("cannot win", "loss"));
    let resumed = sandbox.run_json("solve --resume a.json");
    assert_eq!(column(&resumed, "value"), ["draw", "loss"]);
    assert!(column(&resumed, "reply").iter().all(|reply| reply.is_u64()));
    assert_eq!(resumed["line"].as_array().unwrap().len(), 8);
}

#[test]
fn a_false_value_that_the_line_comes_upon_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", half_known("win", "loss"));
    let resumed = sandbox.run("solve --resume a.json");
    resumed.fails(1, "the search contradicts a value");
}

#[test]
fn resume_refuses_other_files_and_other_questions() {
    let sandbox = Sandbox::new();
    let proofs = sandbox.run_json("solve --from 4,0,8,1");
    let with = |key: &str, value: serde_json::Value| {
        let mut edited = proofs.clone();
        edited[key] = value;
        edited.to_string()
    };
    for (content, cause) in [
        (String::new(), "is empty"),
        ("4 1\n".to_owned(), "holds no proofs"),
        (sandbox.run_json("exact").to_string(), "holds no proofs"),
        (with("value", json!("draw")), "does not follow"),
        (with("best", json!(3)), "does not follow"),
        (with("line", json!([])), "`line` is no game"),
        (with("line", json!([2, 5])), "`line` is no game"),
        (with("line", json!([2, 2, 6])), "`line` is no game"),
        (with("line", json!([3, 2])), "`line` is no game"),
    ] {
        sandbox.write("a.json", content);
        sandbox.run("solve --resume a.json").fails(1, cause);
    }
    sandbox.write("a.svg", proofs.to_string());
    for (flags, cause) in [
        ("--size 4", "another question"),
        ("--from 4", "another question"),
        ("--fields 2", "another question"),
        ("-o a.svg", "would replace the input"),
    ] {
        let resumed = sandbox.run(&format!("solve --resume a.svg {flags}"));
        resumed.fails(2, cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_gives_a_result_if_the_system_has_less_memory_than_is_allowed() {
    let script = format!("ulimit -v 70000; ttt-stats {TOO_HARD} --from 17 --time 2 --threads 1");
    Sandbox::new().shell(&script).ok().says("Who wins is open.");
}
