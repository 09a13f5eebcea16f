//! `plot` shows every answer that we write, alone or beside others.

use serde_json::{Value, json};

use crate::drawing::Drawing;
use crate::sandbox::{Sandbox, assert_holds_all_of};

const PROOFS_V1: &str = include_str!("../fixtures/proofs-v1.json");

/// A folder with three answers to the usual question, and the odds of other bots.
fn sandbox_with_answers() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, command) in [
        ("run", "run --seed 1 --no-chart --no-rows"),
        ("odds", "exact"),
        ("easy", "exact --x easy --o easy"),
        ("values", "solve"),
    ] {
        sandbox.write(name, sandbox.run_json(command).to_string());
    }
    sandbox
}

/// The words of the first row of a table that begins with `name`.
fn row<'a>(printed: &'a str, name: &str) -> Vec<&'a str> {
    let line = printed
        .lines()
        .find(|line| line.starts_with(&format!("{name} ")));
    line.unwrap().split_whitespace().collect()
}

#[test]
fn stored_odds_and_proofs_open_whole() {
    for stored in [
        include_str!("../fixtures/odds-v1.json"),
        include_str!("../fixtures/odds-v2.json"),
        PROOFS_V1,
        include_str!("../fixtures/proofs-v1-line.json"),
    ] {
        let plot = Sandbox::new().feed("plot - --no-chart --format json", stored);
        assert_holds_all_of(&plot.json(), stored);
    }
}

#[test]
fn stored_shards_of_version_2_merge() {
    let sandbox = Sandbox::new();
    sandbox.write("one", include_str!("../fixtures/shard-v2-1-of-2.json"));
    sandbox.write("two", include_str!("../fixtures/shard-v2-2-of-2.json"));
    assert_eq!(
        sandbox.run_json("merge one two --no-chart"),
        sandbox.run_json("run --size 2x3 --from 1 --seed 5 --no-chart")
    );
}

#[test]
fn plot_shows_what_solve_showed() {
    let sandbox = Sandbox::new();
    for (solve, format) in [
        ("solve --from 4,1", "table"),
        ("solve --from 4,1", "csv"),
        ("solve --from 4,1", "markdown"),
        ("solve --size 4 --best", "table"),
    ] {
        sandbox.write("values", sandbox.run_json(solve).to_string());
        let solved = sandbox
            .run(&format!("{solve} --format {format} -o chart.svg"))
            .ok()
            .out;
        let chart = sandbox.text("chart.svg");
        let plotted = sandbox
            .run(&format!("plot values --format {format} -o chart.svg"))
            .ok()
            .out;
        assert_eq!(plotted, solved);
        assert_eq!(sandbox.text("chart.svg"), chart);
    }
    sandbox
        .run("plot values --kind bars")
        .fails(2, "only one kind of chart");
    sandbox.run("check values").fails(1, "holds proven values");
}

#[test]
fn damaged_proofs_are_refused() {
    for (pointer, value, cause) in [
        ("/version", json!(2), "newer ttt-stats"),
        ("/win", json!(null), "`win` is missing"),
        ("/fields/0/field", json!(4), "taken already"),
        ("/fields/0/value", json!("tie"), "`value` or `known`"),
        ("/fields/0/known", json!("cannot win"), "`value` or `known`"),
        (
            "/fields/0/value",
            json!("loss"),
            "0 and 2 mirror each other",
        ),
        ("/fields/0/reply", json!(2), "no draw or loss"),
        ("/fields/5/reply", json!(4), "no free field"),
        ("/fields/5/reply", json!(999), "no free field"),
    ] {
        let mut proofs: Value = serde_json::from_str(PROOFS_V1).unwrap();
        *proofs.pointer_mut(pointer).unwrap() = value;
        Sandbox::new()
            .feed("plot -", proofs.to_string())
            .fails(1, cause);
    }
}

#[test]
fn two_exact_files_differ_without_intervals() {
    let sandbox = sandbox_with_answers();
    let compared = sandbox.run("plot odds easy").ok();
    let printed = compared
        .says("differ in the exact odds")
        .does_not_say("interval")
        .out;
    // The centre wins 3/10 between hard bots and 97/140 between easy ones.
    assert_eq!(row(&printed, "4"), ["4", "30.000%", "69.286%", "+39.286"]);
    sandbox
        .run("plot odds odds")
        .ok()
        .says("The exact odds are the same.");
}

#[test]
fn a_run_is_tested_against_exact_odds() {
    let sandbox = sandbox_with_answers();
    let printed = sandbox
        .run("plot run odds")
        .ok()
        .says("no more than chance")
        .out;
    assert_eq!(row(&printed, "4")[..4], ["4", "27.0%", "30.0%", "+3.0"]);
    assert_eq!(sandbox.run_json("plot run easy")["differ"], true);
    assert_eq!(sandbox.run_json("plot easy run")["differ"], true);
}

#[test]
fn a_run_stands_beside_the_proven_values() {
    let sandbox = sandbox_with_answers();
    for files in ["run values", "values run"] {
        let compared = sandbox.run(&format!("plot {files} -o chart.svg")).ok();
        let printed = compared.says("X draws on every field").out;
        assert_eq!(row(&printed, "4"), ["4", "27.0%", "draw"]);
        let drawing = Drawing::of(&sandbox.text("chart.svg"));
        let in_legend = 1;
        assert_eq!(drawing.count_texts_with('='), 9 + in_legend);
        assert!(drawing.texts.iter().any(|text| text.content == "27.0"));
    }
}

#[test]
fn proven_values_of_other_rules_differ() {
    let sandbox = sandbox_with_answers();
    sandbox.write("two", sandbox.run_json("solve --win 2").to_string());
    sandbox
        .run("plot values two")
        .ok()
        .says("The proven values differ");
    assert_eq!(sandbox.run_json("plot values values")["differ"], false);
}

#[test]
fn the_json_of_a_comparison_is_plotted_as_its_files_are() {
    let sandbox = sandbox_with_answers();
    sandbox.write("all", sandbox.run_json("plot run odds values").to_string());
    let from_files = sandbox.run("plot run odds values --no-chart").ok().out;
    assert_eq!(sandbox.run("plot all --no-chart").ok().out, from_files);
    sandbox
        .run("plot all all all")
        .fails(2, "9 files are more than");
}

#[test]
fn a_report_is_no_answer() {
    let sandbox = sandbox_with_answers();
    for command in [
        "check run",
        "check run run",
        "replay --seed 1 --field 0 --game 0",
    ] {
        let report = sandbox.run_json(command).to_string();
        sandbox
            .feed("plot -", report)
            .fails(1, "nor any other answer");
    }
}

#[test]
fn csv_and_markdown_are_a_table_for_every_answer() {
    let sandbox = sandbox_with_answers();
    for files in ["run", "odds", "values", "odds easy", "run odds values"] {
        let csv = sandbox
            .run(&format!("plot {files} --no-chart --format csv"))
            .ok()
            .out;
        let commas: Vec<usize> = csv.lines().map(|line| line.matches(',').count()).collect();
        assert_eq!(commas.len(), 1 + 9 * files.split(' ').count(), "{csv}");
        assert!(commas.iter().all(|&count| count == commas[0]), "{csv}");
        let markdown = sandbox.run(&format!("plot {files} --no-chart --format markdown"));
        markdown.ok().says("\n| field |");
    }
}
