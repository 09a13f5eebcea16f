//! Verdicts on classes of mirror fields, and runs until decided.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::inputs::{row, rows_where};
use crate::sandbox::{Sandbox, column};

/// A run whose games are enough to tell the best class, but too few to tell the best fields.
const SHORT_RUN_ON_6X6: &str = "run --size 6 --win 4 --games 300 --seed 3";

const RUN_UNTIL_DECIDED: &str = "run --until-decided --seed 4";

/// The names of the classes that are contenders.
fn contending_classes(summary: &Value) -> Vec<&str> {
    let classes = summary["classes"].as_array().unwrap();
    classes
        .iter()
        .filter(|class| class["contender"] == true)
        .map(|class| class["name"].as_str().unwrap())
        .collect()
}

#[test]
fn classes_are_named_and_add_up_their_fields() {
    let summary = Sandbox::new().run_json(SHORT_RUN_ON_6X6);
    assert_eq!(summary["classes"][4]["name"], "1 down, 2 across");

    let centre_fields = [14, 15, 20, 21];
    let wins = column(&summary, "wins");
    let centre_wins: u64 = centre_fields
        .iter()
        .map(|&field| wins[field].as_u64().unwrap())
        .sum();
    let centre = &summary["classes"][5];
    assert_eq!(centre["fields"], json!(centre_fields));
    assert_eq!(centre["games"], 4 * 300);
    assert_eq!(centre["wins"], centre_wins);
}

#[test]
fn classes_can_decide_what_fields_cannot() {
    let summary = Sandbox::new().run_json(SHORT_RUN_ON_6X6);
    assert_eq!(contending_classes(&summary), ["centre"]);
    assert_eq!(summary["decided"], true);

    // More fields contend than the four of the centre.
    assert!(summary["contenders"].as_array().unwrap().len() > 4);
    // Only a run until decided has a reason to stop.
    assert_eq!(summary.get("stop"), None);
}

#[test]
fn the_table_of_the_largest_board_fits_a_screen_of_80_by_24() {
    let printed = Sandbox::new()
        .run("run --size 10 --win 5 --seed 1 --no-chart")
        .says("X loses")
        .says("--until-decided")
        .out;
    assert!(printed.lines().count() <= 24, "{printed}");

    // The table begins on the fourth line, and has a header, 15 classes and the total.
    for line in printed.lines().skip(3).take(1 + 15 + 1) {
        assert!(line.len() <= 80, "{printed}");
    }
}

#[test]
fn mirror_fields_that_disagree_are_not_pooled() {
    let wins_in_ten = |field| if field == 0 { 5 } else { 3 };
    let rows = rows_where(1000, |field, game| game % 10 < wins_in_ten(field));
    let sandbox = Sandbox::new();

    let summary = sandbox.feed("plot - --format json", rows.as_str()).json();
    assert_eq!(summary["classes"], Value::Null);
    assert_eq!(summary["decided"], false);
    sandbox
        .feed("plot -", rows)
        .says("differs from its mirror images")
        .does_not_say("corner");
}

#[test]
fn a_run_until_decided_finds_the_corner_at_any_thread_count() {
    let on_one_thread = Sandbox::new();
    let summary = on_one_thread.run_json(&format!("{RUN_UNTIL_DECIDED} --threads 1"));
    assert_eq!(contending_classes(&summary), ["corner"]);
    assert_eq!(summary["stop"], "decided");

    let on_two_threads = Sandbox::new();
    let other_summary = on_two_threads.run_json(&format!("{RUN_UNTIL_DECIDED} --threads 2"));
    assert_eq!(other_summary, summary);
    on_two_threads.assert_files_are(&on_one_thread.snapshot());
}

#[test]
fn a_run_until_decided_has_the_rows_of_a_plain_run() {
    let decided = Sandbox::new();
    let summary = decided.run_json(RUN_UNTIL_DECIDED);
    let games = &summary["fields"][0]["games"];

    let plain = Sandbox::new();
    plain.run(&format!("run --seed 4 --games {games}")).ok();
    assert!(plain.read("statistics.txt") == decided.read("statistics.txt"));
}

#[test]
fn the_claim_of_a_run_until_decided_survives_plot_but_not_another_metric() {
    let sandbox = Sandbox::new();
    let summary = sandbox.run_json(RUN_UNTIL_DECIDED);
    assert_eq!(sandbox.run_json("plot statistics.json"), summary);

    let by_score = sandbox.run_json("plot statistics.json --metric score");
    assert_eq!(by_score.get("stop"), None);
}

#[test]
fn the_summary_says_what_ended_the_run() {
    let sandbox = Sandbox::new();
    // Each case has the run's flags, the `stop` in its summary, and words of its verdict.
    for (flags, stop, verdict) in [
        ("--games 70", "limit", "More games"),
        (
            "--size 4 --win 4 --tolerance 0.5",
            "tolerance",
            "by more than 0.5 points",
        ),
        ("--size 4 --win 2", "tolerance", "tie at 100"),
        ("--x perfect --o perfect", "tolerance", "X won no game"),
        ("--size 1", "decided", "only field"),
    ] {
        let arguments = format!("run --until-decided --seed 1 --no-rows --no-chart {flags}");
        sandbox.run(&arguments).says(verdict);

        let summary = sandbox.run_json("plot statistics.json --no-chart");
        assert_eq!(summary["stop"], stop, "{flags}");
        // Even a tie must end soon.
        let games = summary["fields"][0]["games"].as_u64().unwrap();
        assert!(games < 30_000, "{flags}: {games}");
    }
}

const CENTRE: usize = 4;

/// Random rows in which every field has the same win rate, and the centre has a hundred times the
/// games of each of its rivals.
fn rows_with_few_games_for_rivals(rate: f64, games_of_rival: usize, random: &mut Pcg64) -> String {
    let mut rows = String::new();
    for field in 0..9 {
        let factor = if field == CENTRE { 100 } else { 1 };
        for _ in 0..factor * games_of_rival {
            rows += &row(field, random.random_bool(rate));
        }
    }
    rows
}

#[test]
fn a_best_field_stays_a_contender_among_rivals_with_few_games() {
    const FILES: usize = 200;
    let sandbox = Sandbox::new();
    let mut random = Pcg64::seed_from_u64(1);
    for (rate, games_of_rival) in [(0.02, 1), (0.02, 10), (0.5, 5), (0.97, 3)] {
        let mut stayed = 0;
        for _ in 0..FILES {
            let rows = rows_with_few_games_for_rivals(rate, games_of_rival, &mut random);
            let summary = sandbox.feed("plot - --no-chart --format json", rows).json();
            let contenders = summary["contenders"].as_array().unwrap();
            if contenders.contains(&json!(CENTRE)) {
                stayed += 1;
            }
        }
        // docs/method.md promises that a truly best field is a contender in 95% of runs.
        assert!(
            stayed >= FILES * 95 / 100,
            "{rate}, {games_of_rival}: {stayed}"
        );
    }
}
