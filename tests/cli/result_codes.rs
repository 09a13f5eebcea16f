//! Rows whose results are not 0 and 1: `--win-code` and `--draw-code`.

use serde_json::json;

use crate::sample_rows::{
    GAMES_PER_FIELD, WINS, assert_is_sample, assert_warns, counts, plain_rows, read, read_with,
    rows_like, rows_spelled,
};
use crate::sandbox::{Ran, Sandbox, column};

#[test]
fn other_results_need_a_win_code() {
    for (win_code, other_code, cause) in [
        ("1", "2", "result is 2"),
        ("2", "-1", "result is 2"),
        ("X", "draw", "result is \"X\""),
    ] {
        let rows = rows_spelled(|row| {
            let code = if row.result == 1 {
                win_code
            } else {
                other_code
            };
            format!("{} {code}", row.field)
        });
        read(rows.as_str()).fails(1, cause);
        assert_is_sample(read_with(rows, &format!("--win-code {win_code}")));
    }
}

#[test]
fn half_a_point_for_a_draw_needs_a_win_code() {
    let rows = plain_rows().replace("1 0", "1 0.5");
    read(rows.as_str()).fails(1, "--win-code 1");
    assert_is_sample(read_with(rows, "--win-code 1"));
}

#[test]
fn the_win_code_0_counts_the_other_games() {
    let ran = read_with(plain_rows(), "--win-code 0");
    assert_eq!(
        counts(&ran, "wins"),
        WINS.map(|wins| GAMES_PER_FIELD - wins)
    );
}

#[test]
fn a_win_code_that_no_row_has_is_refused_unless_the_other_results_are_explained() {
    for unused in ["7", "X"] {
        let flags = format!("--win-code {unused}");
        read_with(plain_rows(), &flags).fails(1, "Spell --win-code as the file does");
        let explained = read_with(plain_rows(), &format!("{flags} --draw-code 1"));
        assert_warns(&explained, &["X won no game"]);
    }
    let words = rows_with_draws("X wins", "draw", "O wins");
    read_with_codes(words, "X won", "draw").fails(1, "Spell --win-code");
}

#[test]
fn a_win_code_does_not_hide_swapped_columns() {
    read_with(rows_like("R F"), "--win-code 1").fails(1, "swapped");
}

/// The sample with the winner as a word. The row with this number, which X did not win, is a draw.
fn rows_with_one_draw(number_of_draw: usize, separator: &str) -> String {
    rows_spelled(|row| {
        let winner = if row.number == number_of_draw {
            "draw"
        } else if row.result == 1 {
            "X"
        } else {
            "O"
        };
        format!("{}{separator}{winner}", row.field)
    })
}

#[test]
fn a_title_is_no_row_where_results_are_words() {
    for (title, separator) in [
        ("100 games", " "),
        ("3 rounds", " "),
        ("3 rounds\n9 fields", ","),
        ("", " "),
    ] {
        // The one draw has a word that no other row has, as a title does, but it must be counted.
        for number_of_draw in [2, 26] {
            let rows = rows_with_one_draw(number_of_draw, separator);
            assert_is_sample(read_with(format!("{title}\n{rows}"), "--win-code X"));
        }
    }
}

/// Rows with a win, two draws and a loss for each field, in these codes.
fn rows_with_draws(win: &str, draw: &str, loss: &str) -> String {
    let mut rows = String::new();
    for field in 0..9 {
        for code in [draw, win, draw, loss] {
            rows += &format!("{field} {code}\n");
        }
    }
    rows
}

#[test]
fn a_code_for_draws_opens_every_metric_and_the_outcomes() {
    let sandbox = Sandbox::new();
    for (rows, flags) in [
        (rows_with_draws("1", "2", "0"), "--draw-code 2"),
        (
            rows_with_draws("1", "0", "-1"),
            "--draw-code 0 --win-code 1",
        ),
        (rows_with_draws("1", "0.5", "0"), "--draw-code 0.5"),
        (
            rows_with_draws("X", "tie", "O"),
            "--draw-code tie --win-code X",
        ),
    ] {
        let arguments = format!("plot - {flags} --metric score --kind outcomes --format json");
        let summary = sandbox.feed(&arguments, rows).json();
        assert_eq!(column(&summary, "draws"), vec![json!(2); 9], "{flags}");
        assert_eq!(column(&summary, "rate"), vec![json!(0.5); 9], "{flags}");
    }
}

/// Reads rows with codes that may have blanks in them.
fn read_with_codes(rows: String, win: &str, draw: &str) -> Ran {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("plot - --no-chart --format json");
    command.args(["--win-code", win, "--draw-code", draw]);
    Ran::of(command, rows)
}

#[test]
fn a_code_is_any_text_that_a_cell_can_hold() {
    for (win, draw, loss) in [
        ("X wins", "draw", "O wins"),
        ("Player 1 won", "no winner", "Player 2 won"),
        ("1-0", "1/2-1/2", "0-1"),
        ("1:0", "½:½", "0:1"),
        ("+", "=", "-"),
        ("p1", "None", "p2"),
        ("win (X)", "[tie]", "win (O)"),
        ("1", "1/2", "0"),
    ] {
        for pattern in ["F C", "F,C", "F\tC", "F; C", "F \"C\"", "[F, 'C']"] {
            println!("{win:?} in {pattern:?}");
            let mut rows = "field result\n".to_owned();
            for field in 0..9 {
                for code in [loss, draw, win, draw] {
                    rows += &pattern.replace('F', &field.to_string()).replace('C', code);
                    rows.push('\n');
                }
            }
            let ran = read_with_codes(rows, win, draw);
            assert_warns(&ran, &[]);
            for (key, count) in [("wins", 1), ("draws", 2), ("losses", 1)] {
                assert_eq!(counts(&ran, key), [count; 9]);
            }
        }
    }
}

#[test]
fn a_first_row_that_o_won_is_no_header() {
    let ran = read_with("0,O\n0,X\n1,X\n1,O\n", "--win-code X --size 2");
    assert_eq!(counts(&ran, "games"), [2, 2, 0, 0]);
}

#[test]
fn a_garbled_text_among_the_results_is_refused() {
    let rows = rows_with_draws("1-0", "=", "0-1").replace("4 1-0", "4 1-O");
    read_with_codes(rows, "1-0", "=").fails(1, "line 18: no other row has this result");
}

#[test]
fn an_empty_code_is_refused() {
    read_with_codes(plain_rows(), "", "2").fails(2, "the number or the text");
}

#[test]
fn a_chart_of_outcomes_needs_a_code_for_draws() {
    Sandbox::new()
        .feed("plot - --kind outcomes", rows_with_draws("1", "0", "0"))
        .fails(1, "--draw-code");
}

#[test]
fn one_code_cannot_be_both_a_win_and_a_draw() {
    Sandbox::new()
        .feed("plot - --draw-code 1", "")
        .fails(2, "both a win and a draw");
}
