//! `plot` with several files, and with a code for draws.

use serde_json::json;

use crate::naive::CORRECT;
use crate::sandbox::{Sandbox, column};

#[test]
fn honest_files_are_rarely_said_to_differ_and_other_bots_always_are() {
    let sandbox = Sandbox::new();
    let differ = |seed: u64, flags: &str| {
        sandbox.write("mine", CORRECT.rows(100, seed));
        sandbox
            .run(&format!("run --seed {seed} --no-rows --no-chart {flags}"))
            .ok();
        sandbox
            .run("plot mine statistics.json --no-chart --format json")
            .json()["differ"]
            == true
    };
    let false_alarms = (0..400).filter(|&seed| differ(seed, "")).count();
    println!("{false_alarms} of 400 differ");
    assert!(false_alarms <= 20 && (0..50).all(|seed| differ(seed, "--o easy")));
}

#[test]
fn files_are_labelled_by_what_tells_them_apart() {
    let sandbox = Sandbox::new();
    for flags in [
        "--out-dir a",
        "--out-dir b --o easy",
        "--out-dir c --size 4",
    ] {
        sandbox
            .run(&format!("run --seed 1 --no-chart {flags}"))
            .ok();
    }
    let both = "a/statistics.json b/statistics.json";
    sandbox
        .run(&format!("plot {both}"))
        .ok()
        .says("hard v easy")
        .says("2 minus 1")
        .says("differ by more than chance")
        .says("comparison.png");
    sandbox
        .run("plot a/statistics.txt b/statistics.json -o c.svg")
        .ok()
        .says("statistics.txt");
    sandbox
        .run(&format!(
            "plot {both} --label =A1 --label b --no-chart --format csv"
        ))
        .ok()
        .says("\n'=A1,0,100,");
    let files = sandbox
        .run(&format!("plot {both} --no-chart --format json"))
        .json()["files"]
        .take();
    assert_eq!(
        files[1],
        sandbox
            .run("plot b/statistics.json --no-chart --format json")
            .json()
    );
    sandbox
        .run("plot a/statistics.txt c/statistics.txt")
        .fails(1, "is of 4x4");
    sandbox
        .run(&format!("plot {both} --label a"))
        .fails(2, "once per file");
    sandbox
        .run(&format!("plot {both} {both} {both} {both}"))
        .fails(2, "at most 6");
}

#[test]
fn a_code_for_draws_opens_every_metric_and_the_outcomes() {
    let sandbox = Sandbox::new();
    let rows = |codes: [&str; 3]| -> String {
        (0..36)
            .map(|row| format!("{} {}\n", row / 4, codes[[1, 0, 1, 2][row % 4]]))
            .collect()
    };
    for (codes, flags) in [
        (["1", "2", "0"], "--draw-code 2"),
        (["1", "0", "-1"], "--draw-code 0 --win-code 1"),
        (["1", "0.5", "0"], "--draw-code 0.5"),
        (["X", "tie", "O"], "--draw-code tie --win-code X"),
    ] {
        let plot = sandbox
            .feed(
                &format!("plot - {flags} --metric score --kind outcomes --format json"),
                rows(codes),
            )
            .json();
        assert_eq!(
            (column(&plot, "draws"), column(&plot, "rate")),
            (vec![json!(2); 9], vec![json!(0.5); 9]),
            "{flags}"
        );
    }
    sandbox
        .feed("plot - --kind outcomes", rows(["1", "0", "0"]))
        .fails(1, "--draw-code");
    sandbox
        .feed("plot - --draw-code 1", "")
        .fails(2, "both a win and a draw");
}
