//! `--fields distinct` stands for the whole board, and other chosen fields say what they cover.

use serde_json::{Value, json};

use crate::drawing::Drawing;
use crate::sandbox::Sandbox;

/// The first percentage in the row of the total.
fn total_in(printed: &str) -> f64 {
    let row = printed
        .lines()
        .find(|line| line.starts_with("total"))
        .unwrap();
    let rate = row.split(' ').find(|word| word.ends_with('%')).unwrap();
    rate.trim_end_matches('%').parse().unwrap()
}

#[test]
fn the_total_weighs_each_class_by_its_fields() {
    // The mean of four corners, four edges and the centre in tests/reference/odds.tsv. The mean of
    // one of each is 30.85%.
    const WHOLE_BOARD: f64 = 31.138;
    let run = Sandbox::new().run("run --fields distinct --seed 1 --games 2e6 --no-rows --no-chart");
    let printed = run.ok().says("stands for all 9 fields").out;
    assert!((total_in(&printed) - WHOLE_BOARD).abs() < 0.08, "{printed}");
}

#[test]
fn a_class_lists_the_fields_that_it_stands_for() {
    let summary = Sandbox::new().run_json("run --fields distinct --no-chart");
    let classes = summary["classes"].as_array().unwrap();
    let of = |key: &str| -> Value { classes.iter().map(|class| class[key].clone()).collect() };
    assert_eq!(of("fields"), json!([[0], [1], [4]]));
    assert_eq!(of("all_fields"), json!([[0, 2, 6, 8], [1, 3, 5, 7], [4]]));
}

#[test]
fn a_heat_map_fills_in_the_mirror_fields() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run --size 5 --win 4 --fields distinct --seed 1 --games 1e4 -o map.svg")
        .ok();
    let svg = sandbox.text("map.svg");
    assert!(!svg.contains("left out"));
    let colours = Drawing::of(&svg).cell_colours();
    for field in 0..25 {
        let (row, column) = (field / 5, field % 5);
        assert_eq!(colours[field], colours[5 * column + row]);
        assert_eq!(colours[field], colours[5 * (4 - row) + column]);
    }
    assert_ne!(colours[0], colours[12]);
}

#[test]
fn proven_values_fill_in_the_mirror_fields() {
    let solve = Sandbox::new().run("solve --fields distinct");
    solve.ok().says("X draws on every field.");
}

#[test]
fn the_total_of_other_fields_says_what_it_covers() {
    let sandbox = Sandbox::new();
    let chosen = sandbox.run("run --fields 0,4 --no-chart");
    chosen.ok().says("The total covers only 2 of the 9 fields.");

    // An engine's fields are not pooled, so none stands for its mirror images.
    let mut summary = sandbox.run_json("run --fields distinct --no-chart");
    summary["x"] = json!("engine");
    let unpooled = sandbox.feed("plot - --no-chart", summary.to_string());
    unpooled
        .ok()
        .says("The total covers only 3 of the 9 fields.");

    sandbox.run("run --no-chart").ok().does_not_say("The total");
}

#[test]
fn a_field_that_is_filled_in_is_compared_too() {
    let sandbox = Sandbox::new();
    for (name, flags) in [("all", "--fields distinct"), ("one", "--fields 8 --o easy")] {
        let summary = sandbox.run_json(&format!("run --seed 1 --no-chart {flags}"));
        sandbox.write(name, summary.to_string());
    }
    for files in ["all one", "one all"] {
        let comparison = sandbox.run_json(&format!("plot {files} --no-chart"));
        assert_eq!(comparison["differ"], true, "{files}");
    }
}

#[test]
fn files_that_cover_other_fields_of_a_large_board_are_listed_by_field() {
    let sandbox = Sandbox::new();
    for (name, flags) in [("one", "--fields 0"), ("all", "")] {
        let summary = sandbox.run_json(&format!("run --size 5 --seed 1 --no-chart {flags}"));
        sandbox.write(name, summary.to_string());
    }
    sandbox.run("plot one all --no-chart").ok().says("\ne1 ");
}
