//! Rows from other programs.

use crate::sandbox::{Ran, Sandbox, column};

pub const WINS: [u64; 9] = [2, 0, 1, 3, 2, 1, 0, 3, 1];

/// Three games per field with `WINS`, each row written by `spell(row number, field, result)`.
pub fn table(spell: impl Fn(u64, u64, u64) -> String) -> String {
    (0..27)
        .map(|row| spell(row, row / 3, u64::from(row % 3 < WINS[row as usize / 3])) + "\n")
        .collect()
}

pub fn plain() -> String {
    table(|_, field, result| format!("{field} {result}"))
}

pub fn read_with(bytes: impl Into<Vec<u8>>, flags: &str) -> Ran {
    Sandbox::new().feed(&format!("plot - --no-chart --format json {flags}"), bytes)
}

fn read(bytes: impl Into<Vec<u8>>) -> Ran {
    read_with(bytes, "")
}

pub fn counts(ran: &Ran, key: &str) -> Vec<u64> {
    column(&ran.json(), key)
        .iter()
        .map(|count| count.as_u64().unwrap())
        .collect()
}

#[track_caller]
pub fn assert_plain(ran: Ran) {
    assert_eq!(
        (counts(&ran, "wins"), counts(&ran, "games")),
        (WINS.to_vec(), vec![3; 9])
    );
    assert!(!ran.err.contains("warning"), "{ran:?}");
}

#[track_caller]
fn assert_same(text: &str) {
    assert_plain(read(text));
}

#[track_caller]
fn assert_warns(ran: &Ran, warnings: &[&str]) {
    assert!(
        ran.status == Some(0) && ran.err.matches("warning:").count() == warnings.len(),
        "{ran:?}"
    );
    assert!(
        warnings.iter().all(|words| ran.err.contains(words)),
        "{ran:?}"
    );
}

#[test]
fn titles_are_skipped_even_when_they_hold_numbers() {
    for title in [
        "Run 1",
        "1. Versuch",
        "100 games per field",
        "3x3",
        "3 x 3 board",
        "27",
        "2024-05-01",
        "Seed: 42",
        "結果 1",
        "x y",
    ] {
        assert_same(&format!("{title}\n{}", plain()));
    }
    assert_same(&format!(
        "```\nfield result\n----- ------\n{}```\n",
        plain()
    ));
    for (header, separator) in [
        (",0,1", ","),
        ("\t0\t1", "\t"),
        (" 0 1", " "),
        (r#""","0","1""#, ","),
    ] {
        let rows = table(|row, field, result| {
            [row, field, result]
                .map(|value| value.to_string())
                .join(separator)
        });
        assert_same(&format!("{header}\n{rows}"));
    }
    assert_same(&table(|_, field, result| format!(" {field} {result}")));
    assert_eq!(counts(&read(" 0 1"), "wins"), [1]);
}

#[test]
fn a_header_above_unequal_games_is_still_a_header() {
    for header in ["V1 V2", "x y", "100 games per field"] {
        assert_warns(
            &read(format!("{header}\n{}", &plain()[8..])),
            &["unequal, from 1 to 3"],
        );
    }
    assert_warns(
        &read(format!("0 1\n{}", plain())),
        &["unequal", "the header 0,1 that pandas writes"],
    );
}

#[test]
fn a_footer_is_skipped_with_a_warning_but_text_among_the_rows_is_refused() {
    let ran = read(plain() + "Total: 27 games\n\nPress any key\n");
    assert_eq!(counts(&ran, "wins"), WINS);
    assert_warns(&ran, &["from line 28 on"]);
    read(plain() + "Done.\n" + &plain()).fails(1, "line 28:");
    read(plain()[4..].to_owned() + "Segmentation fault").fails(1, "line 27:");
}

#[test]
fn a_header_picks_the_columns() {
    assert_same(&format!(
        "result,field\n{}",
        table(|_, field, result| format!("{result},{field}"))
    ));
    assert_same(&format!(
        "field,result,note\n{}",
        table(|_, field, result| format!("{field},{result},\"a, b\""))
    ));
    assert_same(&format!(
        "won game start\n{}",
        table(|row, field, result| format!("{result} {} {field}", row % 3))
    ));
}

#[test]
fn margins_remarks_and_wide_digits_change_nothing() {
    assert_same(&table(|_, field, result| format!("{field} {result};;")));
    assert_same(&table(|_, field, result| format!(",{field},{result}")));
    assert_same(&table(|_, field, result| {
        format!("{field} {result} # a remark")
    }));
    assert_same(&table(|_, field, result| {
        format!("{field}\u{a0}{}", ['０', '１'][result as usize])
    }));
}

#[test]
fn joined_files_add_up() {
    let one = format!("\u{feff}Run 1\nfield result\n{}\x1a", plain());
    assert_eq!(
        counts(&read(one.repeat(2)), "wins"),
        WINS.map(|wins| 2 * wins)
    );
}

#[test]
fn a_damaged_row_is_refused_wherever_it_stands() {
    let damaged = [
        "0 x",
        "#NUM! 1",
        "#NAME? #NAME?",
        "- -",
        "? ?",
        "O l",
        "field won0 1",
        "O 1",
        "0",
        "0 l",
        "NaN 1",
        "NaN NaN",
        "#N/A 1",
        "?? 1",
        "0 1x",
        "0 0.5",
        "-1 0",
        "0.5 1",
        "0 1 junk",
        "0,1",
        "abc 1",
        "0 abc",
        "about 0 1",
        "1e999 1",
    ];
    for (row, line) in damaged
        .into_iter()
        .flat_map(|row| [(row, 1), (row, 2), (row, 27)])
    {
        let text = table(|number, field, result| {
            if number + 1 == line {
                row.to_owned()
            } else {
                format!("{field} {result}")
            }
        });
        // Where the first row sets another layout, the second is the one that breaks it.
        read(text).fails(
            1,
            &format!("line {}:", if (row, line) == ("0,1", 1) { 2 } else { line }),
        );
    }
    read(format!("0 abc\n{}", plain())).fails(1, "line 1:");
}

#[test]
fn a_row_that_cannot_be_decoded_is_never_counted_but_a_title_is_skipped() {
    let in_windows_1252 =
        |text: String| -> Vec<u8> { text.chars().map(|letter| letter as u8).collect() };
    assert_plain(read(in_windows_1252(format!(
        "Größe 3\nEröffnung Sieg\n{}",
        plain()
    ))));
    for (text, line) in [
        (plain().replace(' ', "\u{a0}"), 1),
        (plain().replacen(' ', "\u{a0}", 1), 1),
        (plain() + "8 1é", 28),
    ] {
        let ran = read(in_windows_1252(text));
        assert!(ran.err.contains("Save the file as UTF-8"));
        ran.fails(1, &format!("line {line}: the line is not UTF-8"));
    }
    read(
        plain()
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    )
    .fails(1, "save it as UTF-8");
}

#[test]
fn long_runs_of_one_field_are_counted_and_damage_within_them_is_found() {
    for (field, ending) in [(8, "\n"), (8, "\r\n"), (15, "\r\n")] {
        let mut rows: Vec<String> = (0..30_001)
            .map(|row| format!("{field} {}", u8::from(row % 7 == 0)))
            .collect();
        assert_eq!(
            counts(&read_with(rows.join(ending), "--size 4"), "wins")[field],
            4286
        );
        rows[20_000] = format!("{field} 2");
        read(rows.join(ending)).fails(1, "line 20001: the result is 2");
    }
}

#[test]
fn files_of_another_shape_are_refused_by_name() {
    for (text, cause) in [
        (
            table(|_, field, result| format!("{field}{result}")),
            "line 1: there is only one column",
        ),
        (
            table(|_, field, result| format!("{result} {field}")),
            "line 7: the columns seem to be swapped",
        ),
        (
            table(|row, field, result| format!("{field} {row} {result}")),
            "line 1: it is not certain which column",
        ),
        (
            table(|row, field, won| format!("{} {won} {}", row % 9, field % 2)),
            "line 1: it is not certain which column",
        ),
        (
            table(|_, field, result| format!("1 2 {field} {result}")),
            "line 1: it is not certain which column",
        ),
        (
            plain().replace('\n', " "),
            "line 1: all 54 numbers are on one line",
        ),
        (
            "0 1 2 3 4 5 6 7 8\n1 0 0 1 1 0 0 1 0\n".into(),
            "line 1: the line has 9 values",
        ),
        (plain() + "8 ", "line 28: the result is missing"),
        ("\0\0\0\0\x01\0\0\0".into(), "input: the file is binary"),
        (String::new(), "input: there are no rows"),
        ("field,result\n".into(), "input: there are no rows"),
        (
            "words\n".repeat(101) + &plain(),
            "line 1: there are no rows in the first 100",
        ),
        (
            (0..9)
                .map(|field| format!("{field} {}\n", 30 + field))
                .collect(),
            "many different values",
        ),
    ] {
        read(text).fails(1, cause);
    }
}

#[test]
fn other_results_need_a_win_code() {
    for ([lost, won], cause) in [
        (["2", "1"], "result is 2"),
        (["-1", "2"], "result is 2"),
        (["draw", "X"], "result is \"X\""),
    ] {
        let text = table(|_, field, result| format!("{field} {}", [lost, won][result as usize]));
        read(&*text).fails(1, cause);
        assert_plain(read_with(text, &format!("--win-code {won}")));
    }
    assert_eq!(
        counts(&read_with(plain(), "--win-code 0"), "wins"),
        WINS.map(|wins| 3 - wins)
    );
    for unused in ["7", "X"] {
        assert_warns(
            &read_with(plain(), &format!("--win-code {unused}")),
            &["X won no game"],
        );
    }
    read_with(
        table(|_, field, won| format!("{won} {field}")),
        "--win-code 1",
    )
    .fails(1, "swapped");
}

#[test]
fn the_fields_tell_the_board() {
    let file = |fields: std::ops::RangeInclusive<u32>, result: u8| -> String {
        fields.map(|field| format!("{field} {result}\n")).collect()
    };
    for (text, flags, size, warnings) in [
        (file(0..=0, 1), "", 1, &[][..]),
        (file(0..=3, 1), "", 2, &[]),
        (file(0..=3, 0), "", 3, &["no games"]),
        (file(1..=8, 0), "", 3, &["no games"]),
        (file(1..=9, 0), "", 3, &["shifted"]),
        (file(0..=99, 0), "", 10, &[]),
        (file(1..=100, 0), "", 10, &["shifted"]),
        (file(0..=11, 0), "--size 4", 4, &["no games"]),
        (
            plain().repeat(20_000) + &file(0..=15, 0),
            "",
            4,
            &["unequal"],
        ),
        (plain() + "1 1\n", "", 3, &["unequal, from 3 to 4"]),
    ] {
        let ran = read_with(text, flags);
        assert_eq!(ran.json()["size"], size);
        assert_warns(&ran, warnings);
    }
    read(file(0..=11, 0)).fails(
        1,
        "line 10: field 9 is not on the 3x3 board, and the fields up to 11",
    );
    read_with(plain(), "--size 2").fails(1, "line 13: field 4 is not on the 2x2 board");
}

#[test]
fn line_numbers_hold_across_buffers_and_both_paths() {
    for ending in ["\n", "\r\n", "\r"] {
        read(
            (plain() + "# remark\n")
                .repeat(50_000)
                .replace('\n', ending)
                + "4 5",
        )
        .fails(1, "line 1400001: the result is 5");
    }
}
