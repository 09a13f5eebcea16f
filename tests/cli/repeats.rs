//! Engines without a random move, whose games are the same again and again.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column};

const WARNING: &str = "the players repeat the same games";

/// Takes the free field with the lowest number.
const LOWEST: &str = "engine:./lowest";
/// Takes any free field.
const UNIFORM: &str = "engine:./uniform";
const EXAMPLE: &str = "engine:./example";

/// An engine whose move is the first free field that the macro `NEXT` comes to. If the file
/// `crash` exists, it removes that and ends at its 100th move.
const SOURCE: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
    char line[256], taken[100];
    int size = 0, column, row, moves = 0;
    srand(getpid());
    while (fgets(line, sizeof line, stdin) && strncmp(line, "END", 3)) {
        int is_turn = sscanf(line, "TURN %d,%d", &column, &row) == 2;
        if (is_turn || sscanf(line, "%d,%d", &column, &row) == 2) taken[row * size + column] = 1;
        if (sscanf(line, "START %d", &size) == 1 || !strncmp(line, "RESTART", 7)) {
            memset(taken, 0, sizeof taken);
            puts("OK");
        }
        if (is_turn || !strncmp(line, "DONE", 4)) {
            int field = -1;
            if (++moves == 100 && remove("crash") == 0) return 1;
            do field = NEXT; while (taken[field]);
            taken[field] = 1;
            printf("%d,%d\n", field % size, field / size);
        }
        fflush(stdout);
    }
}"#;

fn with_engines() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("engine.c", SOURCE);
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/engine.c");
    let script = format!(
        "cc -o lowest '-DNEXT=field + 1' engine.c && \
         cc -o uniform '-DNEXT=rand() % (size * size)' engine.c && \
         cc -o example '{example}'"
    );
    sandbox.shell(&script).ok();
    sandbox
}

/// The arguments of a run between two engines without a random move.
fn run_of_repeats(flags: &str) -> String {
    format!("run --x {LOWEST} --o {LOWEST} --seed 1 --no-chart {flags}")
}

fn summary_in(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.text("statistics.json")).unwrap()
}

#[track_caller]
fn assert_one_game_per_field_counts(summary: &Value) {
    assert_eq!(summary["contenders"], json!([0, 1, 2, 3, 4, 5, 6, 7, 8]));
    for field in summary["fields"].as_array().unwrap() {
        // Wilson's interval for one game has the width z² / (1 + z²).
        let width = field["high"].as_f64().unwrap() - field["low"].as_f64().unwrap();
        assert!((width - 0.793_451).abs() < 1e-6, "{field}");
    }
    assert_eq!(summary["repeats"], true);
}

#[test]
fn a_comparison_says_which_files_repeat_their_games() {
    let sandbox = with_engines();
    sandbox.run(&run_of_repeats("--out-dir a")).ok();
    sandbox.run("run --seed 1 --no-chart").ok();
    sandbox
        .run("plot statistics.json a/statistics.json -o both.svg")
        .says("In file 2 the same games are repeated");
    assert!(sandbox.text("both.svg").contains("In file 2"));
}

#[test]
fn the_log_of_built_in_bots_is_not_taken_for_repeats() {
    let sandbox = Sandbox::new();
    for rules in [
        "--size 2",
        "--size 3 --win 2",
        "--size 3",
        "--size 4 --win 3",
    ] {
        for bot in ["hard", "expert", "perfect"] {
            let run = format!("run {rules} --x {bot} --o {bot} --seed 1 --moves m.txt --no-chart");
            sandbox.run(&run).ok();
            sandbox
                .run(&format!("plot --moves m.txt {rules} --no-chart"))
                .ok()
                .does_not_say_on_stderr(WARNING);
        }
    }
}

#[test]
fn one_game_per_field_rules_out_no_field_in_a_run_or_its_plots() {
    let sandbox = with_engines();
    for arguments in [
        &run_of_repeats("--moves m.txt"),
        "plot statistics.json --no-chart",
        "plot --moves m.txt --no-chart",
    ] {
        sandbox
            .run(arguments)
            .ok()
            .does_not_say("behind")
            .says("More games would not settle it.")
            .says("these 900 count as 9")
            .says_on_stderr(WARNING);
    }
    let summary = summary_in(&sandbox);
    assert_one_game_per_field_counts(&summary);
    assert_eq!(column(&summary, "games"), [100; 9]);
    assert_eq!(sandbox.run_json("plot statistics.json --no-chart"), summary);
}

#[test]
fn a_run_until_decided_ends_at_its_first_look() {
    let sandbox = with_engines();
    let flags = "--until-decided --tolerance 0 --games 1000";
    let summary = sandbox.run_json(&run_of_repeats(flags));
    assert_eq!(column(&summary, "games"), [64; 9]);
    assert_eq!(summary["stop"], "repeats");
    assert_one_game_per_field_counts(&summary);
}

#[test]
fn a_resumed_an_extended_and_a_merged_run_have_the_summary_of_an_unbroken_one() {
    let sandbox = with_engines();
    let unbroken = sandbox.run_json(&run_of_repeats("--games 130 --out-dir unbroken"));
    assert_one_game_per_field_counts(&unbroken);

    sandbox.write("crash", "");
    let crashed = sandbox.run(&run_of_repeats("--games 129"));
    crashed.fails(1, "the games so far are kept");
    // The progress file alone must tell the different games.
    sandbox.shell("rm *.moves").ok();
    sandbox.run(&run_of_repeats("--resume")).ok();
    let extended = sandbox.run_json(&run_of_repeats("--resume --games 130"));
    assert_eq!(extended, unbroken);

    for shard in 1..=4 {
        let flags = format!("--games 130 --shard {shard}/4 --out-dir shards");
        sandbox.run(&run_of_repeats(&flags)).ok();
    }
    let merged = sandbox.run("merge shards --no-chart --format json");
    assert_eq!(merged.says_on_stderr(WARNING).json(), unbroken);
}

#[test]
fn a_summary_that_does_not_tell_its_different_games_is_judged_by_the_next_ones() {
    let sandbox = with_engines();
    let mut summary = sandbox.run_json(&run_of_repeats(""));
    summary.as_object_mut().unwrap().remove("different_games");
    summary.as_object_mut().unwrap().remove("repeats");
    sandbox.write("statistics.json", summary.to_string());
    let plotted = sandbox.run("plot statistics.json --no-chart");
    plotted.ok().has_empty_stderr();

    let flags = "--resume --until-decided --tolerance 50";
    assert_one_game_per_field_counts(&sandbox.run_json(&run_of_repeats(flags)));
}

#[test]
fn a_progress_file_that_does_not_tell_its_different_games_gets_them_from_the_spool() {
    let sandbox = with_engines();
    sandbox.write("crash", "");
    let crashed = sandbox.run(&run_of_repeats("--games 10 --threads 1"));
    crashed.fails(1, "the games so far are kept");

    let progress = sandbox.text("statistics.progress");
    let json = progress[progress.find('{').unwrap()..].replace("different_games", "unknown");
    // This is FNV-1a.
    let checksum = json.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    let progress = format!("ttt-stats progress 1\n{checksum:016x}\n{json}");
    sandbox.write("statistics.progress", progress);

    let summary = sandbox.run_json(&run_of_repeats("--resume"));
    for field in 0..9 {
        assert_eq!(summary["different_games"][field]["among"], 10);
    }
}

#[test]
fn one_game_per_field_does_not_differ_from_the_games_of_random_players() {
    let sandbox = with_engines();
    sandbox.run(&run_of_repeats("--out-dir same")).ok();
    sandbox
        .run("run --x easy --o easy --seed 1 --no-chart")
        .ok();
    sandbox
        .run("plot same/statistics.json statistics.json --no-chart")
        .ok()
        .says("no more than chance");
}

#[test]
fn games_that_chance_repeats_all_count() {
    let sandbox = with_engines();
    for (x, o, board) in [
        (UNIFORM, UNIFORM, "--size 3"),
        (EXAMPLE, EXAMPLE, "--size 3"),
        (LOWEST, EXAMPLE, "--size 3"),
        (LOWEST, "hard", "--size 3"),
        (LOWEST, "perfect", "--size 3"),
        (UNIFORM, UNIFORM, "--size 2 --win 2"),
        (EXAMPLE, EXAMPLE, "--size 2 --win 2"),
    ] {
        let flags = format!("--x {x} --o {o} {board} --games 200 --no-chart --format json");
        let ran = sandbox.run(&format!("run {flags}")).ok();
        let summary = ran.does_not_say_on_stderr(WARNING).json();
        assert_eq!(summary["repeats"], false, "{flags}");
        // The rows tell nothing of repeats, so their intervals are those of all games.
        let of_rows = sandbox.run_json("plot statistics.txt --no-chart");
        assert_eq!(column(&summary, "low"), column(&of_rows, "low"), "{flags}");
    }
}

#[test]
fn the_different_games_are_those_of_the_moves_file_up_to_16() {
    let sandbox = with_engines();
    for games in [12, 100] {
        let flags = format!("--x {LOWEST} --o easy --seed 1 --games {games} --moves moves");
        let summary = sandbox.run_json(&format!("run {flags} --no-chart"));
        let moves = sandbox.text("moves");
        let lines: Vec<&str> = moves.lines().collect();
        for (field, lines) in lines.chunks(games).enumerate() {
            let count = BTreeSet::from_iter(lines).len();
            let entry = &summary["different_games"][field];
            assert_eq!(entry["among"], games);
            assert_eq!(entry["count"], json!((count <= 16).then_some(count)));
        }
    }
}

#[test]
fn different_games_that_contradict_the_counts_are_refused() {
    let sandbox = with_engines();
    let summary = sandbox.run_json(&run_of_repeats("--games 5"));
    for (key, value) in [
        ("field", json!(9)),
        ("field", json!(1)),
        ("among", json!(6)),
        ("checksums", json!([])),
        ("checksums", json!(["no number"])),
        ("checksums", Value::Null),
    ] {
        let mut changed = summary.clone();
        changed["different_games"][0][key] = value;
        sandbox.write("changed.json", changed.to_string());
        sandbox
            .run("plot changed.json --no-chart")
            .fails(1, "`different_games` contradicts");
    }
}
