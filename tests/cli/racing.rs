//! Runs until decided in which openings leave the race, and so have unequal games.

use serde_json::Value;

use crate::sandbox::{Sandbox, column};

/// On this board the edges are far behind, and corners and centre tie.
const BOARD: &str = "--size 4 --win 4 --seed 1";
const EDGES: [usize; 8] = [1, 2, 4, 7, 8, 11, 13, 14];

/// Both are of [`BOARD`], from a version in which every field played to the end. The progress has
/// the tolerance 0.02, and is in the round that ends with 6,848 games.
const UNRACED_PROGRESS: &str = include_str!("../fixtures/progress-v2-until-decided.txt");
const UNRACED_SUMMARY: &str = include_str!("../fixtures/summary-v2-until-decided.json");
/// Of the same run, after the edges have left the race.
const RACED_PROGRESS: &str = include_str!("../fixtures/progress-v2-raced.txt");

fn race(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.run_json(&format!(
        "run {BOARD} --until-decided --tolerance 0.2 {flags}"
    ))
}

fn games(summary: &Value) -> Vec<u64> {
    let games = column(summary, "games");
    games.iter().map(|games| games.as_u64().unwrap()).collect()
}

fn lines_by_field(text: &str, field_column: usize, field: usize) -> Vec<&str> {
    let is_of_field = |line: &&str| line.split(' ').nth(field_column) == Some(&field.to_string());
    text.lines().filter(is_of_field).collect()
}

#[test]
fn a_class_that_is_ruled_out_keeps_the_first_games_of_its_stream() {
    let raced = Sandbox::new();
    let games = games(&race(&raced, "--moves moves.txt"));
    let most = games[0];
    assert!(
        EDGES
            .iter()
            .all(|&edge| (4096..most / 2).contains(&games[edge]))
    );

    let plain = Sandbox::new();
    plain
        .run(&format!("run {BOARD} --games {most} --moves moves.txt"))
        .ok();
    for (file, field_column) in [("statistics.txt", 0), ("moves.txt", 1)] {
        let some = raced.text(file);
        let all = plain.text(file);
        for (field, &count) in games.iter().enumerate() {
            let first = &lines_by_field(&all, field_column, field)[..count as usize];
            assert!(
                lines_by_field(&some, field_column, field) == first,
                "{file}: {field}"
            );
        }
    }
}

#[test]
fn a_race_is_the_same_at_any_number_of_threads() {
    let [one, many] = [1, 5].map(|threads| {
        let sandbox = Sandbox::new();
        race(&sandbox, &format!("--threads {threads}"));
        sandbox.snapshot()
    });
    assert!(one == many);
}

#[test]
fn a_limit_between_two_looks_does_not_change_the_later_race() {
    // With this seed the edges seem ruled out after 5,000 games, but not at the next look.
    let run = "run --size 4 --win 4 --seed 20 --no-chart --until-decided";
    let unbroken = Sandbox::new();
    unbroken.run(&format!("{run} --tolerance 0.2")).ok();
    let limited = Sandbox::new();
    let first = limited.run(&format!("{run} --games 5000")).ok();
    first
        .says("the edges are clearly behind")
        .says("run --resume --until-decided");
    limited.run("run --resume --tolerance 0.2 --no-chart").ok();
    limited.assert_files_are(&unbroken.snapshot());
}

#[test]
fn the_master_races_from_the_first_look() {
    // X wins at once on field 6 or 10. On field 17 it lets O win on field 3.
    let position = "--size 3x6 --win 4 --from 7,0,8,1,9,2 --fields 6,10,17";
    let run = format!("run {position} --until-decided --tolerance 0 --games 200 --no-chart");
    let games_with = |bot: &str| games(&Sandbox::new().run_json(&format!("{run} --x {bot}")));
    assert_eq!(games_with("master"), [200, 200, 64]);
    assert_eq!(games_with("hard"), [200, 200, 200]);
}

#[test]
fn the_files_of_a_race_are_neither_warned_of_nor_blamed() {
    let sandbox = Sandbox::new();
    let summary = race(&sandbox, "--moves moves.txt");
    for file in ["statistics.txt", "statistics.json", "--moves moves.txt"] {
        let check = sandbox.run(&format!("check {file}"));
        check.ok().does_not_say_on_stderr("warning");
        let plot = sandbox.run(&format!("plot {file} --no-chart --format json"));
        let plotted = plot.ok().does_not_say_on_stderr("warning").json();
        for key in ["best", "contenders", "stop"] {
            assert_eq!(plotted[key], summary[key], "{key} of {file}");
        }
    }
}

#[test]
fn the_total_of_a_race_weighs_the_fields_equally() {
    let sandbox = Sandbox::new();
    let rates = column(&race(&sandbox, ""), "rate");
    let mean: f64 = rates.iter().map(|rate| rate.as_f64().unwrap() / 16.0).sum();
    let table = sandbox.run("plot statistics.json --no-chart").ok().out;
    let total = table
        .lines()
        .find(|line| line.starts_with("total"))
        .unwrap();
    let rate = total.split_whitespace().nth(1).unwrap();
    assert_eq!(rate, format!("{:.1}%", 100.0 * mean));
}

#[test]
fn the_table_and_every_chart_show_the_games() {
    let sandbox = Sandbox::new();
    let run = "run --size 6 --win 5 --seed 1 --until-decided --no-rows";
    let table = sandbox
        .run(run)
        .ok()
        .says("4,160 to 46,592 games per field")
        .out;
    let leader = table
        .lines()
        .find(|line| line.ends_with("leading"))
        .unwrap();
    assert!(
        leader.contains(" 186,368 "),
        "four fields have 46,592 games each: {leader}"
    );
    for kind in ["heat-map", "outcomes", "bars"] {
        sandbox
            .run(&format!("plot statistics.json --kind {kind} -o chart.svg"))
            .ok();
        let chart = sandbox.text("chart.svg");
        assert!(chart.contains("games per field, up to 46,592"), "{kind}");
        // The bars of 36 fields have room only for gauges.
        assert_eq!(
            chart.contains(">47k<") && chart.contains(">4.2k<"),
            kind != "bars",
            "{kind}"
        );
    }
}

#[test]
fn stored_runs_until_decided_go_on_as_races() {
    let run = format!("run {BOARD} --until-decided --tolerance 0.02 --no-rows --no-chart");
    let unbroken = Sandbox::new().run_json(&run);
    for progress in [UNRACED_PROGRESS, RACED_PROGRESS] {
        let sandbox = Sandbox::new();
        sandbox.write("statistics.progress", progress);
        assert_eq!(sandbox.run_json("run --resume"), unbroken);
    }

    let sandbox = Sandbox::new();
    sandbox.write("statistics.json", UNRACED_SUMMARY);
    let resumed = sandbox.run_json(&format!("{run} --resume"));
    assert!(EDGES.iter().all(|&edge| games(&resumed)[edge] == 22_912));
    assert_eq!(resumed["fields"][0], unbroken["fields"][0]);
}
