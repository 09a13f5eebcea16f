//! The rows and the log of a run are read with the settings of the summary beside them.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use crate::inputs::repeatable_cases;
use crate::sandbox::{Sandbox, column};
use crate::submissions::{hand_in, statuses};

const INPUTS: [&str; 2] = ["statistics.txt", "--moves log"];

fn with_run(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let run = format!("run --seed 1 --moves log --no-chart {flags}");
    sandbox.run(&run).ok();
    sandbox
}

#[track_caller]
fn assert_plotted_as(flags: &str, words: &str) {
    let sandbox = with_run(flags);
    for input in INPUTS {
        let plot = sandbox.run(&format!("plot {input} --no-chart")).ok();
        plot.says(words)
            .does_not_say("inferred")
            .says_on_stderr("has the counts of statistics.json")
            .does_not_say_on_stderr("warning");
    }
}

#[test]
fn a_rectangle_is_not_taken_for_a_square() {
    assert_plotted_as("--size 2x8", "2x8, exactly 3 in a line; hard (X)");
}

#[test]
fn the_wins_after_a_position_are_those_of_the_player_to_move() {
    assert_plotted_as("--from 4", "O wins");
}

#[test]
fn chosen_fields_are_not_taken_for_a_small_board() {
    assert_plotted_as(
        "--size 7 --fields 0,1,2,3,4,5,6,7,8",
        "9 of 49 start fields",
    );
}

#[test]
fn check_takes_the_rules_and_the_bots_of_the_run_unless_flags_override_them() {
    let sandbox = with_run("--size 4 --win 4 --o easy");
    for input in INPUTS {
        let check = |flags: &str| sandbox.run(&format!("check {input} {flags}"));
        check("")
            .ok()
            .says("4x4, 4 in a line; hard (X) against easy (O)")
            .says_on_stderr("has the counts of statistics.json");
        check("--size 4").ok();
        check("--win 3").exits_with(3).says("against easy (O)");
        check("--o hard").exits_with(3).says("4 in a line");
    }
}

#[test]
fn the_length_of_a_line_overrides_the_rule_that_longer_ones_win() {
    let sandbox = with_run("--size 4 --at-least");
    for input in INPUTS {
        let check = |flags: &str| sandbox.run(&format!("check {input} {flags}"));
        check("").ok().says("at least 3");
        check("--win 3").says("exactly 3");
    }
}

#[test]
fn the_log_of_a_shard_takes_the_settings_of_its_own_summary() {
    let sandbox = with_run("--size 2x8 --o easy --shard 2/3");
    sandbox.run("run --seed 1 --shard 1/3").ok();
    for command in ["plot --no-chart", "check"] {
        let ran = sandbox.run(&format!("{command} --moves log")).ok();
        ran.says("2x8, exactly 3 in a line; hard (X) against easy (O)")
            .says_on_stderr("statistics-2-of-3.json");
    }
}

#[test]
fn flags_for_another_position_set_the_summary_aside() {
    let sandbox = with_run("--size 2x8");
    for input in INPUTS {
        let plot = sandbox.run(&format!("plot {input} --size 4 --no-chart"));
        plot.ok().says("4x4; 100 games").has_empty_stderr();
    }
}

#[test]
fn a_summary_with_other_counts_tells_nothing() {
    let sandbox = with_run("--size 4");
    let rows = sandbox.text("statistics.txt").replacen("0 1", "0 0", 1);
    sandbox.write("statistics.txt", rows);
    sandbox.write("log", sandbox.text("log").replacen("win", "loss", 1));
    for input in INPUTS {
        let plot = sandbox.run(&format!("plot {input} --no-chart")).ok();
        plot.says("4x4 (board inferred)").has_empty_stderr();
    }
}

#[test]
fn files_keep_their_settings_when_saved_again_or_left_behind_by_a_later_run() {
    let sandbox = with_run("--size 2x8");
    sandbox.run("run --no-rows --no-chart").ok();
    let rows = sandbox.text("statistics.txt");
    sandbox.write("copy.csv", rows.replace(' ', ";").replace('\n', "\r\n"));
    for input in ["statistics.txt", "copy.csv", "--moves log"] {
        let plot = sandbox.run(&format!("plot {input} --no-chart"));
        plot.ok().says("2x8");
    }
}

#[cfg(unix)]
#[test]
fn the_files_of_an_engine_are_checked_as_those_of_the_hard_bot() {
    let sandbox = crate::engines::with_example_engine();
    let run = r"ttt-stats run --x 'engine:./my\ bot' --o easy --games 5 --moves log --no-chart";
    sandbox.shell(run).ok();
    for input in INPUTS {
        let check = sandbox.run(&format!("check {input}"));
        check.says("hard (X) against easy (O)");
    }
}

#[test]
fn a_course_takes_no_settings_from_a_submission() {
    let run = with_run("--x easy");
    let summary = run.text("statistics.json");
    let tiny = with_run("--size 1").text("statistics.json");
    let sandbox = Sandbox::new();
    hand_in(&sandbox, "ann/statistics.json", &summary);
    hand_in(&sandbox, "ann/statistics.txt", run.text("statistics.txt"));
    hand_in(&sandbox, "ann/moves.txt", run.text("log"));
    hand_in(&sandbox, "bob/statistics.txt", &summary);
    hand_in(&sandbox, "cy/statistics.txt", tiny);

    let rows = statuses(&sandbox.run_json("check --course ."));
    assert_eq!(
        rows,
        ["ann does-not-fit", "bob does-not-fit", "cy does-not-fit"]
    );
    let logs = statuses(&sandbox.run_json("check --course . --moves"));
    assert_eq!(logs[0], "ann does-not-fit");
}

/// The flags for a board, its rules, some moves and some start fields. The moves may end the game.
fn any_question() -> impl Strategy<Value = String> {
    (1..=6_usize, 1..=6_usize).prop_flat_map(|(rows, columns)| {
        let fields: Vec<usize> = (0..rows * columns).collect();
        let win = 1..=rows.max(columns);
        let move_count = select(vec![0, 0, 0, 1, 2, 3]);
        let chosen = prop::option::weighted(0.3, subsequence(fields.clone(), 1..=fields.len()));
        let order = Just(fields).prop_shuffle();
        (win, any::<bool>(), order, move_count, chosen).prop_map(
            move |(win, at_least, mut moves, move_count, chosen)| {
                moves.truncate(move_count);
                let mut flags = format!("--size {rows}x{columns} --win {win}");
                if at_least {
                    flags += " --at-least";
                }
                flags += &format!(" --from={}", with_commas(&moves));
                if let Some(mut chosen) = chosen {
                    chosen.retain(|field| !moves.contains(field));
                    flags += &format!(" --fields={}", with_commas(&chosen));
                }
                flags
            },
        )
    })
}

fn with_commas(fields: &[usize]) -> String {
    let words: Vec<String> = fields.iter().map(usize::to_string).collect();
    words.join(",")
}

fn any_bot() -> impl Strategy<Value = &'static str> {
    select(vec!["easy", "hard"])
}

fn any_length() -> impl Strategy<Value = &'static str> {
    select(vec![
        "--games 1",
        "--games 40",
        "--until-decided --games 200",
    ])
}

#[track_caller]
fn assert_same_answer(plot: &Value, run: &Value) {
    let settings = [
        "rows", "columns", "win", "at_least", "from", "player", "x", "o",
    ];
    for key in settings
        .into_iter()
        .chain(["best", "contenders", "decided", "stop"])
    {
        assert_eq!(plot[key], run[key], "{key}");
    }
    for key in ["field", "games", "wins", "low", "high"] {
        assert_eq!(column(plot, key), column(run, key), "{key}");
    }
}

proptest! {
    #![proptest_config(repeatable_cases(80))]

    #[test]
    fn plot_and_check_agree_with_any_run(
        question in any_question(),
        (x, o) in (any_bot(), any_bot()),
        length in any_length(),
        seed: u32,
    ) {
        let sandbox = Sandbox::new();
        let players = format!("--x {x} --o {o} --seed {seed}");
        let flags = format!("{question} {players} {length} --moves log --no-chart --format json");
        let ran = sandbox.run(&format!("run {flags}"));
        prop_assume!(ran.status != Some(2));
        let run = ran.json();

        for input in INPUTS {
            assert_same_answer(&sandbox.run_json(&format!("plot {input} --no-chart")), &run);
            let check = sandbox.run(&format!("check {input}"));
            let has_position = run["from"] != json!([]);
            let may_refuse = has_position || question.contains("--fields");
            if may_refuse && check.status != Some(0) {
                check.fails(1, "empty board can be checked");
            } else {
                check.ok();
            }
        }
    }
}
