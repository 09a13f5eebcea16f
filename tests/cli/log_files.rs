//! How a log of moves may be written, what is refused, and what `plot --moves` makes of it.

use serde_json::json;

use crate::inputs::EXAMPLE_ROWS;
use crate::logging_program::{ANY_SEED, absent_minded, json_report, log_of};
use crate::sandbox::{Sandbox, column};

/// A log in which each line is written anew from its result and its fields.
fn rewritten(log: &str, write: impl Fn(&str, &[&str]) -> String) -> String {
    let rewrite = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        write(words[0], &words[1..])
    };
    log.lines().map(rewrite).collect()
}

#[test]
fn every_spelling_of_a_log_gets_the_same_report() {
    let log = log_of(ANY_SEED, absent_minded);
    let expected = json_report(&log, "");
    let spellings: [fn(&str, &[&str]) -> String; 8] = [
        |_, fields| fields.join(" ") + " \r\n",
        |_, fields| fields.join(",") + ",,\n",
        |_, fields| fields.join(",0;") + ",0\r",
        |_, fields| fields.join(".0e+00\t") + "\tNaN\n",
        |result, fields| format!("{result},\"{}\"\n", fields.join(" ")),
        |result, fields| format!("{result}: [{}]\n", fields.join(", ")),
        |result, fields| format!("{}|{}\n", result.to_uppercase(), fields.join("|")),
        |result, fields| format!("{result} {} # a game\n", fields.join(" ")),
    ];
    for spelling in spellings {
        let text = rewritten(&log, spelling);
        assert_eq!(json_report(&text, ""), expected, "{}", &text[..40]);
    }

    let units = "\u{feff}".encode_utf16().chain(log.encode_utf16());
    let utf16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    let ran = Sandbox::new().feed("check --moves - --format json", utf16);
    assert_eq!(ran.json(), expected);
}

#[test]
fn fields_that_are_numbered_from_one_are_shifted_with_a_warning() {
    let log = log_of(ANY_SEED, absent_minded);
    let from_one = rewritten(&log, |_, fields| {
        let mut line = String::new();
        for field in fields {
            let number: u8 = field.parse().unwrap();
            line += &format!("{} ", number + 1);
        }
        line + "\n"
    });
    let ran = Sandbox::new().feed("check --moves - --format json", from_one);
    assert_eq!(ran.json(), json_report(&log, ""));
    ran.says_on_stderr("numbered 1 to 9");
}

#[test]
fn a_bot_that_counts_from_one_does_not_shift_the_log() {
    let report = json_report("0 9\n1 9\n2 9\n", "");
    assert_eq!(report["faults"][0]["example"]["played"], 9);
}

#[test]
fn titles_and_a_footer_are_skipped() {
    let games = "win 0 1 4 8 6 3 2\n".repeat(2);
    let log = format!("Run 1\n{games}Run 2\n{games}4 games played\n");
    Sandbox::new()
        .feed("check --moves -", log)
        .says("; 4 games")
        .says_on_stderr("from line 7 on");
}

#[test]
fn what_is_no_log_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("", "there are no games"),
        ("Dear teacher,\nhere it is.\n", "there are no games"),
        ("{\n  \"win\": 3\n}\n", "this is JSON"),
        (EXAMPLE_ROWS, "Leave out --moves"),
        (
            "win 0 3 1 4 2\nremis 4 0 8 2 1 7 6 3 5\n",
            "line 2: \"remis\" is neither a field",
        ),
        ("0 4 1\n0 4.5 1\n", "line 2: \"4.5\""),
        ("0 4 1\nX won\n0 4 1\n", "line 2: a move is missing"),
        ("The fields:\n0|1|2\nHave fun!\n", "line 3"),
        ("0 4\0 1 2", "binary"),
    ] {
        sandbox.feed("check --moves -", text).fails(1, cause);
        sandbox.feed("plot --moves -", text).fails(1, cause);
    }
}

#[test]
fn flags_that_cannot_apply_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("log", "0 4 1\n");
    for (arguments, cause) in [
        ("check --moves log --columns 1,2", "--columns"),
        ("check --moves log -o chart.png", "--output"),
        (
            "check --moves log --size 5 --x perfect",
            "only up to 16 fields",
        ),
        ("plot log --win 3", "--moves"),
    ] {
        sandbox.run(arguments).fails(2, cause);
    }
}

#[test]
fn plot_counts_results_and_moves_by_the_opening() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "log.txt",
        "0 3 1 4 2\nloss 0 3 1 4 8 5\n4 0 8 2 1 7 6 3 5\n",
    );
    let summary = sandbox.run_json("plot --moves log.txt");
    assert_eq!(column(&summary, "wins")[0], 1);
    assert_eq!(column(&summary, "losses")[0], 1);
    assert_eq!(column(&summary, "draws")[4], 1);
    assert_eq!(
        json!(column(&summary, "mean_moves")),
        json!([5.5, null, null, null, 9.0, null, null, null, null])
    );
    assert_eq!(sandbox.names(), ["log.png", "log.txt"]);

    let plot = "plot --moves log.txt --no-chart";
    sandbox.run(plot).ok().says("mean moves").says(" 6.67 ");
    for arguments in [plot, &format!("{plot} log.txt")] {
        let csv = sandbox.run(&format!("{arguments} --format csv"));
        csv.ok().says("high,mean_moves").says(",5.5");
    }
}

#[test]
fn plot_gives_the_counts_of_the_run_with_or_without_the_results() {
    let sandbox = Sandbox::new();
    let run = sandbox.run_json("run --size 5 --win 4 --seed 1 --games 9 --moves log --no-chart");
    let bare = rewritten(&sandbox.text("log"), |_, fields| fields.join(" ") + "\n");
    sandbox.write("bare", bare);
    std::fs::remove_file(sandbox.path("statistics.json")).unwrap();
    for arguments in ["log", "bare --win 4"] {
        let plotted = sandbox.run(&format!(
            "plot --moves {arguments} --no-chart --format json"
        ));
        let plotted = plotted.has_empty_stderr().json();
        for key in ["wins", "draws", "losses"] {
            assert_eq!(column(&plotted, key), column(&run, key), "{arguments}");
        }
    }
    sandbox.run("plot --moves bare").fails(1, "--win");
}

#[test]
fn plot_warns_of_a_result_that_the_moves_contradict() {
    Sandbox::new()
        .feed("plot --moves - --no-chart", "draw 0 3 1 4 2\n")
        .ok()
        .says_on_stderr("in 1 game the moves do not lead to the result");
}
