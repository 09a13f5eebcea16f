//! Rows from other programs: what may stand around them, and which board they are of.

use std::ops::RangeInclusive;

use crate::inputs::{row, windows_1252};
use crate::sample_rows::{
    WINS, assert_is_sample, assert_warns, counts, plain_rows, plain_rows_without_first, read,
    read_with, rows_like, rows_spelled,
};

#[track_caller]
fn assert_reads_as_sample(lines_above: &str, pattern: &str) {
    assert_is_sample(read(format!("{lines_above}{}", rows_like(pattern))));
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
        assert_reads_as_sample(&format!("{title}\n"), "F R");
    }
}

/// The sample with a title above the rows of each field.
fn with_titles(title_of_field: fn(usize) -> String) -> String {
    rows_spelled(|row| match row.game {
        0 => format!(
            "{}\n{} {}",
            title_of_field(row.field),
            row.field,
            row.result
        ),
        _ => format!("{} {}", row.field, row.result),
    })
}

#[test]
fn each_field_may_have_a_title() {
    assert_is_sample(read(with_titles(|field| format!("Field {field}"))));
    assert_is_sample(read(with_titles(|field| format!("F{field}"))));
    assert_is_sample(read(with_titles(|field| {
        format!("\n--- Start: {field} ---\nfield won")
    })));
    assert_is_sample(read(with_titles(|field| {
        ["corner", "edge"][field % 2].to_owned()
    })));
}

#[test]
fn parts_under_numbered_titles_add_up_with_a_warning() {
    let ran = read(format!("Run 1\n{0}Run 2\n{0}", plain_rows()));
    assert_eq!(counts(&ran, "wins"), WINS.map(|wins| 2 * wins));
    assert_warns(&ran, &["the title on line 29"]);
}

#[test]
fn a_title_that_cannot_be_decoded_is_skipped() {
    let text = format!("Größe 3\nEröffnung Sieg\n{}", plain_rows());
    assert_is_sample(read(windows_1252(&text)));
}

#[test]
fn a_code_fence_and_an_underlined_header_are_skipped() {
    let text = format!("```\nfield result\n----- ------\n{}```\n", plain_rows());
    assert_is_sample(read(text));
}

#[test]
fn the_numbered_header_of_pandas_is_no_row() {
    assert_reads_as_sample(",0,1\n", "I,F,R");
    assert_reads_as_sample("\t0\t1\n", "I\tF\tR");
    assert_reads_as_sample(" 0 1\n", "I F R");
    assert_reads_as_sample("\"\",\"0\",\"1\"\n", "I,F,R");
}

#[test]
fn an_indented_first_row_is_not_the_header_of_pandas() {
    assert_reads_as_sample("", " F R");
    assert_eq!(counts(&read(" 0 1"), "wins"), [1]);
}

#[test]
fn a_header_above_unequal_games_is_still_a_header() {
    for header in ["V1 V2", "x y", "100 games per field"] {
        let ran = read(format!("{header}\n{}", plain_rows_without_first(2)));
        assert_warns(&ran, &["unequal, from 1 to 3"]);
    }
}

#[test]
fn a_first_row_too_many_is_the_header_of_pandas_and_no_game() {
    let ran = read(format!("0 1\n{}", plain_rows()));
    assert_warns(&ran, &["skipped as the header 0,1 that pandas writes"]);
    assert_eq!(ran.out, read(plain_rows()).out);

    let only_row = read_with("0 1\n", "--size 3");
    assert_eq!(counts(&only_row, "wins")[0], 1);
}

#[test]
fn a_header_picks_the_columns() {
    assert_reads_as_sample("result,field\n", "R,F");
    assert_reads_as_sample("field,result,note\n", "F,R,\"a, b\"");
    assert_reads_as_sample("won game start\n", "R G F");
}

#[test]
fn a_footer_is_skipped_with_a_warning() {
    let ran = read(plain_rows() + "Total: 27 games\n\nPress any key\n");
    assert_eq!(counts(&ran, "wins"), WINS);
    assert_warns(&ran, &["from line 28 on"]);
}

#[test]
fn margins_remarks_and_wide_digits_change_nothing() {
    assert_reads_as_sample("", "F R;;");
    assert_reads_as_sample("", ",F,R");
    assert_reads_as_sample("", "F R # a remark");

    const NO_BREAK_SPACE: char = '\u{a0}';
    const WIDE_DIGITS: [char; 2] = ['０', '１'];
    let wide =
        rows_spelled(|row| format!("{}{NO_BREAK_SPACE}{}", row.field, WIDE_DIGITS[row.result]));
    assert_is_sample(read(wide));
}

#[test]
fn joined_files_add_up() {
    // Each part has a byte order mark, a title, a header and the end mark of DOS.
    let part = format!("\u{feff}Run 1\nfield result\n{}\x1a", plain_rows());
    let ran = read(part.repeat(2));
    assert_eq!(counts(&ran, "wins"), WINS.map(|wins| 2 * wins));
}

/// One won game for each of these fields.
fn one_win_each(fields: RangeInclusive<usize>) -> String {
    fields.map(|field| row(field, true)).collect()
}

/// One game that is not won for each of these fields.
fn one_loss_each(fields: RangeInclusive<usize>) -> String {
    fields.map(|field| row(field, false)).collect()
}

/// Asserts that the rows are taken for a board of this size, with these warnings.
#[track_caller]
fn assert_board(rows: String, size: usize, warnings: &[&str]) {
    let ran = read(rows);
    assert_eq!(ran.json()["size"], size);
    assert_warns(&ran, warnings);
}

#[test]
fn the_fields_tell_the_board() {
    assert_board(one_win_each(0..=0), 1, &[]);
    assert_board(one_win_each(0..=3), 2, &[]);
    assert_board(one_loss_each(0..=99), 10, &[]);

    // X wins every game on 2x2, so these are the beginning of a larger board.
    assert_board(one_loss_each(0..=3), 3, &["no games"]);
    assert_board(one_loss_each(1..=8), 3, &["no games"]);

    // These fields are numbered from 1.
    assert_board(one_loss_each(1..=9), 3, &["shifted"]);
    assert_board(one_loss_each(1..=100), 10, &["shifted"]);

    // Rows at the very end count too.
    let long_file = plain_rows().repeat(20_000);
    assert_board(long_file + &one_loss_each(0..=15), 4, &["unequal"]);
    assert_board(plain_rows() + "1 1\n", 3, &["unequal, from 3 to 4"]);
}

#[test]
fn fields_that_fill_no_board_need_the_size() {
    let rows = one_loss_each(0..=11);
    let cause = "line 10: field 9 is not on the 3x3 board, and the fields up to 11";
    read(rows.as_str()).fails(1, cause);

    let ran = read_with(rows, "--size 4");
    assert_eq!(ran.json()["size"], 4);
    assert_warns(&ran, &["no games"]);
}

#[test]
fn a_field_beyond_the_given_size_is_refused() {
    read_with(plain_rows(), "--size 2").fails(1, "line 13: field 4 is not on the 2x2 board");
}
