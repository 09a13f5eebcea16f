//! `run`: the files that it writes, what it prints, and what a seed promises.

use serde_json::{Value, json};
use ttt_stats::{Easy, Experiment, Folder, Hard, Rules, simulate};

use crate::sandbox::{Sandbox, Snapshot, column};

/// The files of a run, sorted by name.
pub const FILES_OF_A_RUN: [&str; 3] = ["statistics.json", "statistics.png", "statistics.txt"];

/// The rows that `run` writes into an empty folder with these flags.
fn rows_of_run(flags: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run --no-chart {flags}")).ok();
    sandbox.text("statistics.txt")
}

#[test]
fn the_default_run_writes_its_three_files_with_100_rows_per_field() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("run --format json").ok().has_empty_stderr();
    assert_eq!(sandbox.names(), FILES_OF_A_RUN);
    assert_eq!(ran.out, sandbox.text("statistics.json"));

    let rows = sandbox.text("statistics.txt");
    let fields: Vec<char> = rows
        .lines()
        .map(|row| row.chars().next().unwrap())
        .collect();
    let expected: Vec<char> = ('0'..='8').flat_map(|field| [field; 100]).collect();
    assert_eq!(fields, expected);
}

#[test]
fn plot_reads_the_rows_of_a_run_to_the_same_answer() {
    let sandbox = Sandbox::new();
    let run = sandbox.run_json("run");
    let plot = sandbox.run_json("plot statistics.txt --no-chart");
    for key in ["games", "wins", "rate", "low", "high"] {
        assert_eq!(column(&plot, key), column(&run, key), "{key}");
    }
    assert_eq!(plot["best"], run["best"]);
    assert_eq!(plot["contenders"], run["contenders"]);

    // Rows do not hold these.
    assert!(plot["seed"].is_null());
    assert!(plot["fields"][0]["draws"].is_null());
}

#[test]
fn plot_draws_the_chart_of_a_run_again_from_its_summary() {
    let sandbox = Sandbox::new();
    sandbox.run("run").ok();
    sandbox.run("plot statistics.json -o again.png").ok();
    assert!(sandbox.read("again.png") == sandbox.read("statistics.png"));
}

#[test]
fn a_seed_gives_the_same_bytes_at_any_thread_count() {
    fn files_on_threads(threads: usize) -> Snapshot {
        let sandbox = Sandbox::new();
        let arguments = format!("run --games 70_001 --seed 5 --threads {threads}");
        sandbox.run(&arguments).ok();
        sandbox.snapshot()
    }

    let on_one_thread = files_on_threads(1);
    assert!(files_on_threads(2) == on_one_thread);
    assert!(files_on_threads(7) == on_one_thread);
}

#[test]
fn runs_without_a_seed_play_different_games() {
    assert_ne!(rows_of_run(""), rows_of_run(""));
}

#[test]
fn a_longer_run_begins_with_the_games_of_a_shorter_one() {
    const ROW_BYTES: usize = "0 1\n".len();
    let short = rows_of_run("--seed 3 --games 100");
    let long = rows_of_run("--seed 3 --games 1000");
    let beginning_of_each_field: Vec<u8> = long
        .as_bytes()
        .chunks(1000 * ROW_BYTES)
        .flat_map(|rows_of_field| &rows_of_field[..100 * ROW_BYTES])
        .copied()
        .collect();
    assert_eq!(beginning_of_each_field, short.as_bytes());
}

#[test]
fn every_format_gives_the_seed() {
    let seed = u64::MAX.to_string();
    let sandbox = Sandbox::new();
    let run = |format: &str| {
        let arguments = format!("run --seed {seed} --no-chart --format {format}");
        sandbox.run(&arguments).ok()
    };

    let seed_in_words = format!("seed {seed}");
    run("table")
        .says(&seed_in_words)
        .says("corner")
        .says("exact");
    run("markdown").says(&seed_in_words).says("| --: |");
    assert_eq!(run("json").json()["seed"], seed);

    // CSV has no place for the seed: it is a header and a line for each field.
    let csv = run("csv")
        .says("field,games,wins,draws,losses,rate,low,high\n0,100,")
        .says_on_stderr(&seed);
    assert_eq!(csv.out.lines().count(), 1 + 9);
}

#[test]
fn the_library_plays_the_games_of_the_command() {
    let games = 1000;
    let seed = 9;
    let tallies = simulate(Rules::default(), &Hard, &Easy, games, seed).unwrap();
    let draws: Vec<Value> = tallies.iter().map(|tally| json!(tally.draws)).collect();

    let arguments = format!("run --o easy --games {games} --seed {seed} --no-chart");
    let summary = Sandbox::new().run_json(&arguments);
    assert_eq!(column(&summary, "draws"), draws);
}

#[test]
fn the_library_leaves_the_files_of_the_command() {
    let of_library = Sandbox::new();
    let experiment = Experiment::new(Rules::default(), &Hard, &Hard).seed(1);
    Folder::new(of_library.path("")).run(&experiment).unwrap();

    let of_command = Sandbox::new();
    of_command.run("run --seed 1").ok();
    of_library.assert_files_are(&of_command.snapshot());
}
