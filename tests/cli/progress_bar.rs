//! What the bar of a long run shows on a terminal.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::sandbox::{PROGRAM, Running, Sandbox, wait_until};

/// No thread of any machine plays this many games a second, so the test does not depend on speed.
const IMPOSSIBLE_SPEED: f64 = 5e9;

/// The games a second in the first frames of a run's bar that show any.
fn first_speeds(sandbox: &Sandbox, flags: &str) -> Vec<f64> {
    let run = format!("exec '{PROGRAM}' run --games 1e15 --no-rows --threads 1 {flags}");
    sandbox.write("screen", "");
    let mut terminal = Command::new("script");
    terminal
        .args(["--quiet", "--flush", "--command", &run, "screen"])
        .current_dir(sandbox.path(""))
        .env("TERM", "xterm")
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    let mut terminal = Running(terminal.spawn().unwrap());
    let screen = || String::from_utf8_lossy(&sandbox.read("screen")).into_owned();
    wait_until(|| screen().matches(" games/s").count() >= 3);
    terminal.signal("TERM");
    terminal.wait_for_exit();

    let screen = screen();
    let words: Vec<&str> = screen.split_whitespace().collect();
    let speeds = words.windows(2).filter(|pair| pair[1] == "games/s");
    speeds
        .map(|pair| pair[0].replace(',', "").parse().unwrap())
        .collect()
}

#[track_caller]
fn assert_possible(speeds: &[f64]) {
    let is_possible = |speed: &f64| *speed > 0.0 && *speed < IMPOSSIBLE_SPEED;
    assert!(speeds.iter().all(is_possible), "{speeds:?}");
}

#[test]
fn the_games_before_the_bar_do_not_count_as_speed() {
    assert_possible(&first_speeds(&Sandbox::new(), ""));
}

#[test]
fn the_games_of_a_resumed_run_do_not_count_as_speed() {
    let sandbox = Sandbox::new();
    let mut summary = sandbox.run_json("run --no-rows --no-chart");
    for field in summary["fields"].as_array_mut().unwrap() {
        for key in ["games", "wins", "draws", "losses"] {
            field[key] = json!(field[key].as_u64().unwrap() * 1_000_000_000_000);
        }
    }
    sandbox.write("statistics.json", summary.to_string());
    assert_possible(&first_speeds(&sandbox, "--resume"));
}
