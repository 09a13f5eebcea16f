mod spellings;

use super::census::Warning;
use super::error::Problem;
use super::*;
use crate::rules::Board;

const WINS: [u64; 9] = [2, 0, 1, 3, 2, 1, 0, 3, 1];

/// Three games per field with `WINS`, each row written by `spell(row number, field, result)`.
fn table(spell: impl Fn(u64, u64, u64) -> String) -> String {
    (0..27).map(|row| spell(row, row / 3, u64::from(row % 3 < WINS[row as usize / 3])) + "\n").collect()
}

fn plain() -> String {
    table(|_, field, result| format!("{field} {result}"))
}

fn read_with(bytes: impl AsRef<[u8]>, size: usize, win_code: &str) -> Result<Rows, ReadError> {
    let options = ReadOptions { board: Board::new(size), win_code: win_code.parse().ok() };
    read_rows(Source::new(bytes.as_ref()).unwrap(), &options)
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Rows, ReadError> {
    read_with(bytes, 0, "")
}

fn wins(rows: &Rows) -> Vec<u64> {
    rows.counts.iter().map(|counts| counts.wins).collect()
}

#[track_caller]
fn assert_same(text: &str) {
    assert_eq!(read(text).unwrap(), read(plain()).unwrap(), "{text}");
}

#[track_caller]
fn refusal(result: Result<Rows, ReadError>) -> (Option<u64>, Problem) {
    match result {
        Err(ReadError::Content(refusal)) => (refusal.line, refusal.problem),
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn plain_rows_give_their_counts() {
    let rows = read(plain()).unwrap();
    assert_eq!((rows.board, wins(&rows), rows.warnings), (Board::CLASSIC, WINS.to_vec(), vec![]));
    assert!(rows.counts.iter().all(|counts| counts.games == 3));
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
    assert_same(&format!("```\nfield result\n----- ------\n{}```\n", plain()));
    for (header, separator) in [(",0,1", ","), ("\t0\t1", "\t"), (" 0 1", " "), (r#""","0","1""#, ",")] {
        let rows =
            table(|row, field, result| [row, field, result].map(|value| value.to_string()).join(separator));
        assert_same(&format!("{header}\n{rows}"));
    }
    assert_same(&table(|_, field, result| format!(" {field} {result}")));
    assert_eq!(wins(&read(" 0 1").unwrap()), [1]);
}

#[test]
fn a_header_above_unequal_games_is_still_a_header() {
    for header in ["V1 V2", "x y", "100 games per field"] {
        assert_eq!(
            read(format!("{header}\n{}", &plain()[8..])).unwrap().warnings,
            [Warning::Unequal { fewest: 1, most: 3 }]
        );
    }
    assert!(read(format!("0 1\n{}", plain())).unwrap().warnings.contains(&Warning::HeaderCounted));
}

#[test]
fn a_footer_is_skipped_with_a_warning_but_text_among_the_rows_is_refused() {
    let rows = read(plain() + "Total: 27 games\n\nPress any key\n").unwrap();
    assert_eq!((wins(&rows), rows.warnings), (WINS.to_vec(), vec![Warning::Footer(28)]));
    assert_eq!(refusal(read(plain() + "Done.\n" + &plain())).0, Some(28));
    assert_eq!(refusal(read(plain()[4..].to_owned() + "Segmentation fault")).0, Some(27));
}

#[test]
fn a_header_picks_the_columns() {
    assert_same(&format!("result,field\n{}", table(|_, field, result| format!("{result},{field}"))));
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
    assert_same(&table(|_, field, result| format!("{field} {result} # a remark")));
    assert_same(&table(|_, field, result| format!("{field}\u{a0}{}", ['０', '１'][result as usize])));
}

#[test]
fn joined_files_add_up() {
    let one = format!("\u{feff}Run 1\nfield result\n{}\x1a", plain());
    assert_eq!(wins(&read(one.repeat(2)).unwrap()), WINS.map(|wins| 2 * wins));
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
    for (row, line) in damaged.into_iter().flat_map(|row| [(row, 1), (row, 2), (row, 27)]) {
        let text = table(
            |number, field, result| {
                if number + 1 == line { row.to_owned() } else { format!("{field} {result}") }
            },
        );
        let (refused_line, _) = refusal(read(text));
        // Where the first row sets another layout, the second is the one that breaks it.
        assert!(
            refused_line == Some(line) || (row, refused_line) == ("0,1", Some(2)),
            "{row} on line {line}"
        );
    }
    assert_eq!(refusal(read(format!("0 abc\n{}", plain()))).0, Some(1));
}

#[test]
fn files_of_another_shape_are_refused_by_name() {
    let refused = |text: String| refusal(read(text));
    assert_eq!(refused(table(|_, field, result| format!("{field}{result}"))), (Some(1), Problem::OneColumn));
    assert_eq!(refused(table(|_, field, result| format!("{result} {field}"))), (Some(7), Problem::Swapped));
    assert_eq!(
        refused(table(|row, field, result| format!("{field} {row} {result}"))),
        (Some(2), Problem::NoIndex)
    );
    assert_eq!(
        refused(table(|row, field, won| format!("{} {won} {}", row % 9, field % 2))),
        (Some(1), Problem::NoIndex)
    );
    assert_eq!(
        refused(table(|_, field, result| format!("1 2 {field} {result}"))),
        (Some(1), Problem::UnnamedColumns(4))
    );
    assert_eq!(refused(plain().replace('\n', " ")), (Some(1), Problem::OneLine(54)));
    assert_eq!(refused("0 1 2 3 4 5 6 7 8\n1 0 0 1 1 0 0 1 0\n".into()), (Some(1), Problem::Transposed(9)));
    assert_eq!(refused(plain() + "8 "), (Some(28), Problem::Missing("result")));
    assert_eq!(refused("\0\0\0\0\x01\0\0\0".into()), (None, Problem::Binary));
    assert_eq!(refused(String::new()), (None, Problem::NoRows));
    assert_eq!(refused("field,result\n".into()), (None, Problem::NoRows));
    assert_eq!(refused("words\n".repeat(101) + &plain()), (Some(1), Problem::ManyTitles));
    assert_eq!(
        refused((0..9).map(|field| format!("{field} {}\n", 30 + field)).collect()),
        (Some(1), Problem::ManyResults)
    );
}

#[test]
fn other_results_need_a_win_code() {
    for ([lost, won], problem) in [
        (["2", "1"], Problem::OtherResult(2.0)),
        (["-1", "2"], Problem::OtherResult(2.0)),
        (["draw", "X"], Problem::WordResult("\"X\"".into())),
    ] {
        let text = table(|_, field, result| format!("{field} {}", [lost, won][result as usize]));
        assert_eq!(refusal(read(&text)).1, problem);
        assert_eq!(read_with(&text, 0, won).unwrap(), read(plain()).unwrap());
    }
    assert_eq!(wins(&read_with(plain(), 0, "0").unwrap()), WINS.map(|wins| 3 - wins));
    for unused in ["7", "X"] {
        assert_eq!(read_with(plain(), 0, unused).unwrap().warnings, [Warning::UnusedWinCode]);
    }
    assert_eq!(
        refusal(read_with(table(|_, field, won| format!("{won} {field}")), 0, "1")).1,
        Problem::Swapped
    );
}

#[test]
fn the_fields_tell_the_board() {
    let file = |fields: std::ops::RangeInclusive<u32>, result: u8| -> String {
        fields.map(|field| format!("{field} {result}\n")).collect()
    };
    let found = |text: String, size: usize| {
        let rows = read_with(text, size, "").unwrap();
        (rows.board.size(), rows.warnings.contains(&Warning::Shifted(rows.board)), rows.warnings.len())
    };
    assert_eq!(found(file(0..=0, 1), 0), (1, false, 0));
    assert_eq!(found(file(0..=3, 1), 0), (2, false, 0));
    assert_eq!(found(file(0..=3, 0), 0), (3, false, 1));
    assert_eq!(found(file(1..=8, 0), 0), (3, false, 1));
    assert_eq!(found(file(1..=9, 0), 0), (3, true, 1));
    assert_eq!(found(file(0..=99, 0), 0), (10, false, 0));
    assert_eq!(found(file(1..=100, 0), 0), (10, true, 1));
    assert_eq!(found(file(0..=11, 0), 4), (4, false, 1));
    assert_eq!(found(plain().repeat(20_000) + &file(0..=15, 0), 0), (4, false, 1));
    assert_eq!(refusal(read(file(0..=11, 0))), (Some(10), Problem::UnknownBoard { field: 9, highest: 11 }));
    assert!(matches!(refusal(read_with(plain(), 2, "")), (Some(13), Problem::OffTheBoard { field: 4, .. })));
    assert_eq!(read(plain() + "1 1\n").unwrap().warnings, [Warning::Unequal { fewest: 3, most: 4 }]);
}

#[test]
fn line_numbers_hold_across_buffers_and_both_paths() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = (plain() + "# remark\n").repeat(5_000).replace('\n', ending) + "4 5";
        assert_eq!(refusal(read(text)), (Some(28 * 5_000 + 1), Problem::OtherResult(5.0)));
    }
}

#[test]
fn only_the_very_rows_of_a_run_count_as_ours() {
    let counts = read(plain()).unwrap().counts;
    assert!(are_own_rows(plain().as_bytes(), &counts));
    let reversed: String = plain().lines().rev().map(|line| format!("{line}\n")).collect();
    for other in [reversed, plain() + "\n", plain().replacen("0 0", "0 1", 1), plain()[4..].to_owned()] {
        assert!(!are_own_rows(other.as_bytes(), &counts));
    }
}
