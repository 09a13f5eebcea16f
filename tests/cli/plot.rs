//! `plot` of one file: where its chart goes, and which files it reads and refuses.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_holds_all_of, column};

const ROWS: &str = include_str!("../../data/statistics.txt");
const SUMMARY_V1: &str = include_str!("../fixtures/summary-v1.json");

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

#[test]
fn the_chart_goes_beside_the_input_or_where_it_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", ROWS.replace(' ', ","));
    sandbox.run("plot mine.csv").ok();
    sandbox.feed("plot -", ROWS).ok();
    sandbox.run("plot mine.csv -o other.SVG").ok();
    assert_eq!(
        sandbox.names(),
        ["mine.csv", "mine.png", "other.SVG", "statistics.png"]
    );
    assert!(sandbox.read("mine.png").starts_with(b"\x89PNG"));
    assert!(sandbox.read("other.SVG").starts_with(b"<svg"));
}

#[test]
fn a_summary_of_version_1_opens_whole_in_any_encoding() {
    let utf16: Vec<u8> = format!("\u{feff}\r\n{SUMMARY_V1}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [SUMMARY_V1.into(), utf16] {
        let plot = Sandbox::new().feed("plot - --no-chart --format json", bytes);
        assert_holds_all_of(&plot.json(), SUMMARY_V1);
    }
}

#[test]
fn the_metric_decides_the_rates() {
    let stored: Value = serde_json::from_str(SUMMARY_V1).unwrap();
    let centre = &stored["fields"][4];
    let games = centre["games"].as_f64().unwrap();
    let wins = centre["wins"].as_f64().unwrap();
    let draws = centre["draws"].as_f64().unwrap();
    for (metric, points) in [("score", wins + draws / 2.0), ("unbeaten", wins + draws)] {
        let command = format!("plot - --no-chart --format json --metric {metric}");
        let plot = Sandbox::new().feed(&command, SUMMARY_V1).json();
        assert_eq!(plot["metric"], metric);
        assert_eq!(column(&plot, "rate")[4], points / games);
    }
}

#[test]
fn a_summary_that_contradicts_itself_is_refused() {
    for (pointer, value, cause) in [
        ("/version", json!(3), "newer ttt-stats"),
        ("/size", json!(4), "each field of the 4x4 board"),
        ("/win", json!(4), "lines of 4"),
        ("/seed", json!("abc"), "not a seed"),
        ("/fields/1/field", json!(0), "each field"),
        ("/fields/2/wins", json!(99), "contradict"),
        ("/fields/2/draws", json!(u64::MAX), "contradict"),
        ("/fields/2/games", json!(101), "contradict"),
        ("/fields/2/games", json!(u64::MAX), "limit"),
        ("/fields/2/wins", json!(-1), "damaged: invalid value"),
    ] {
        let mut summary: Value = serde_json::from_str(SUMMARY_V1).unwrap();
        *summary.pointer_mut(pointer).unwrap() = value;
        Sandbox::new()
            .feed("plot -", summary.to_string())
            .fails(1, cause);
    }
}

#[test]
fn a_field_without_games_has_no_rate() {
    let plot = Sandbox::new()
        .feed("plot - --format json", "0 1\n0 0\n8 0\n")
        .ok();
    assert!(plot.err.contains("no games for fields 1, 2"));
    assert_eq!(column(&plot.json(), "rate")[..2], [json!(0.5), json!(null)]);
}

#[test]
fn a_refusal_names_line_cause_and_remedy_and_escapes_the_quote() {
    let ran = Sandbox::new().feed("plot -", "0 1\n1 \x1b[2J\n");
    assert!(ran.err.contains(r#""1 \u{1b}[2J""#));
    assert!(ran.err.contains("correct the line"));
    assert!(!ran.err.contains('\x1b'));
    ran.fails(1, "standard input, line 2: the result");
}

#[test]
fn a_line_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    let with_comment = |length: usize| format!("#{}\n{ROWS}", "x".repeat(length - 1));
    sandbox.feed("plot - --no-chart", with_comment(MIB)).ok();
    sandbox
        .feed("plot -", with_comment(MIB + 1))
        .fails(1, "limit of 1 MiB");
}

#[test]
fn a_title_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    let with_title = |length: usize| format!("{}\n{ROWS}", "x".repeat(length));
    sandbox.feed("plot - --no-chart", with_title(4 * KIB)).ok();
    sandbox
        .feed("plot -", with_title(4 * KIB + 1))
        .fails(1, "limit of 4 KiB");
}

#[test]
fn a_summary_past_the_limit_is_refused() {
    let padded = SUMMARY_V1.to_owned() + &" ".repeat(MIB);
    Sandbox::new()
        .feed("plot -", padded)
        .fails(1, "limit of 1024 KiB");
}

#[test]
fn a_subtitle_and_a_footnote_are_options_of_the_chart() {
    let sandbox = Sandbox::new();
    for flag in ["--subtitle", "--footnote"] {
        sandbox
            .feed(&format!("plot - -o chart.svg {flag}="), ROWS)
            .ok();
        let too_long = "x".repeat(301);
        sandbox
            .feed(&format!("plot - {flag} {too_long}"), ROWS)
            .fails(2, "at most 300 characters");
        sandbox
            .run(&format!("exact {flag} text"))
            .fails(2, "no file for it");
    }
}

#[test]
fn more_files_than_a_chart_holds_are_compared_without_one() {
    let sandbox = Sandbox::new();
    sandbox.write("same", ROWS);
    sandbox.write("all-won", ROWS.replace(" 0", " 1"));
    let twelve_files = format!("plot {} all-won", "same ".repeat(11));
    sandbox.run(&twelve_files).fails(2, "--no-chart");

    let in_format = |format: &str| {
        let command = format!("{twelve_files} --no-chart --format {format}");
        sandbox.run(&command).ok()
    };
    in_format("table")
        .says("12 minus 1")
        .says("File 12 differs");
    in_format("markdown").says("12 minus 1");
    in_format("csv").says("\nfile 12,8,");
    assert_eq!(
        in_format("json").json()["files"].as_array().unwrap().len(),
        12
    );
    assert_eq!(sandbox.names(), ["all-won", "same"]);
}

/// A sandbox with the file `odds.json`, which `exact` wrote with these flags.
fn sandbox_with_odds(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let odds = sandbox.run(&format!("exact {flags} --format json")).ok();
    sandbox.write("odds.json", odds.out);
    sandbox
}

#[test]
fn exact_odds_are_shown_as_exact_shows_them() {
    for flags in [
        "--size 1",
        "--x easy --o expert --metric score",
        "--x perfect --o perfect",
        "--size 4 --at-least --x expert",
    ] {
        let sandbox = sandbox_with_odds(flags);
        for format in ["table", "json", "csv"] {
            let shown_as = format!("--format {format} -o chart.svg");
            let by_exact = sandbox.run(&format!("exact {flags} {shown_as}")).ok();
            let chart_by_exact = sandbox.text("chart.svg");
            sandbox.write("chart.svg", "");
            let by_plot = sandbox.run(&format!("plot odds.json {shown_as}")).ok();
            assert_eq!(by_plot.out, by_exact.out, "{flags}");
            assert!(sandbox.text("chart.svg") == chart_by_exact, "{flags}");
        }
    }
}

#[test]
fn the_flags_of_plot_apply_to_exact_odds() {
    let sandbox = sandbox_with_odds("");
    sandbox.run("plot odds.json").ok().says("Wrote odds.png.");

    let by_exact = sandbox.run("exact --metric unbeaten").ok();
    let by_plot = sandbox
        .run("plot odds.json --metric unbeaten --no-chart")
        .ok();
    assert_eq!(by_plot.out, by_exact.out);

    sandbox.run("plot odds.json --label mine -o chart.svg").ok();
    assert!(sandbox.text("chart.svg").contains("from mine"));

    let with_code = sandbox.run("plot odds.json --win-code 2 --no-chart").ok();
    assert!(with_code.err.contains("have no effect"));
    sandbox
        .run("plot odds.json --size 4")
        .fails(2, "--size contradicts");
}

#[test]
fn exact_odds_are_refused_where_games_are_needed() {
    let sandbox = sandbox_with_odds("");
    sandbox
        .run("check odds.json")
        .fails(1, "odds.json holds exact odds, but games are needed");
    sandbox
        .run("merge odds.json")
        .fails(1, "odds.json is not a shard");
}

#[test]
fn damaged_exact_odds_are_refused() {
    let sandbox = sandbox_with_odds("");
    let stored = sandbox.text("odds.json");
    let all_won = json!({"field": 2, "p_win": 1, "p_draw": 0, "p_loss": 0, "perfect_play": "draw"});
    for (pointer, value, cause) in [
        ("/version", json!(3), "newer ttt-stats"),
        ("/version", json!("two"), "`version` is no number"),
        ("/size", json!(4), "do not name one board"),
        ("/from", json!([4]), "not the one to move"),
        ("/win", json!(4), "lines of 4"),
        ("/x", json!("\x1b[2J"), r#""\u{1b}[2J" is not a bot"#),
        ("/metric", json!("luck"), "not a metric"),
        ("/fields/1/field", json!(0), "field 0 is given twice"),
        ("/fields/2", all_won, "fields 0 and 2 mirror each other"),
        ("/fields/2/p_win", json!(0.9), "add up to 1"),
        ("/fields/2/p_win", json!(-1e308), "add up to 1"),
        ("/fields/2/p_win", json!(null), "damaged: invalid type"),
        ("/fields/2/perfect_play", json!("tie"), "win, draw or loss"),
        (
            "/fields/2/perfect_play",
            json!("win"),
            "in their perfect play",
        ),
        ("/fields/2/fractions", json!(null), "fractions of field 2"),
        (
            "/fields/2/fractions/win",
            json!("1/0"),
            "fractions of field 2",
        ),
        (
            "/fields/2/fractions/win",
            json!("1/2"),
            "fractions of field 2",
        ),
    ] {
        let mut odds: Value = serde_json::from_str(&stored).unwrap();
        *odds.pointer_mut(pointer).unwrap() = value;
        sandbox.feed("plot -", odds.to_string()).fails(1, cause);
    }
    let cut_off = &stored[..stored.len() / 2];
    sandbox.feed("plot -", cut_off).fails(1, "write it again");
}
