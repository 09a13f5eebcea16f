//! Files of rows that are refused, and the line and the cause that the error names.

use crate::inputs::{utf16_le, windows_1252};
use crate::sample_rows::{
    counts, plain_rows, plain_rows_without_first, read, read_with, rows_like, rows_spelled,
};

/// Asserts that the file is refused with an error that has these words.
#[track_caller]
fn assert_refused(file: impl Into<Vec<u8>>, cause: &str) {
    read(file).fails(1, cause);
}

/// Lines that must be neither counted as a game nor skipped as a title or a footer.
const DAMAGED_ROWS: [&str; 24] = [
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

/// The plain rows with one line, counted from 1, replaced.
fn with_line_replaced(line: usize, replacement: &str) -> String {
    rows_spelled(|row| {
        if row.number + 1 == line {
            replacement.to_owned()
        } else {
            format!("{} {}", row.field, row.result)
        }
    })
}

#[test]
fn a_damaged_row_is_refused_wherever_it_stands() {
    const FIRST_OF_A_FIELD: usize = 4;
    const LAST_LINE: usize = 27;
    for damaged in DAMAGED_ROWS {
        for line in [1, 2, FIRST_OF_A_FIELD, LAST_LINE] {
            assert_refused(with_line_replaced(line, damaged), &format!("line {line}:"));
        }
    }
    // It is no title even where the games are equal without it.
    assert_refused(format!("0 abc\n{}", plain_rows()), "line 1:");
}

#[test]
fn a_row_with_a_question_mark_is_blamed_and_not_taken_for_the_header() {
    for (header, damaged, pattern, flags) in [
        ("a,b", "0,?", "F,R", ""),
        ("a,b,c", "hard,0,?", "hard,F,R", "--columns b,c"),
        ("a,b,c", "hard,NaN,1", "hard,F,R", "--columns b,c"),
        ("bot,field,won", "hard,?,?", "hard,F,R", ""),
        ("field,winner", "0,?", "F,O", "--win-code X"),
        ("field,winner", "?,win", "F,win", "--win-code win"),
        ("field,winner", ",win", "F,win", "--win-code win"),
    ] {
        println!("{damaged:?} below {header:?}");
        let rows = rows_like(pattern);
        let (_first, others) = rows.split_once('\n').unwrap();
        read_with(format!("{header}\n{damaged}\n{others}"), flags).fails(1, "line 2:");
    }
}

#[test]
fn text_among_the_rows_or_below_unequal_games_is_refused() {
    assert_refused(plain_rows() + "Done.\n" + &plain_rows(), "line 28:");
    assert_refused(
        plain_rows_without_first(1) + "Segmentation fault",
        "line 27:",
    );
}

#[test]
fn a_row_that_cannot_be_decoded_is_never_counted() {
    const NO_BREAK_SPACE: &str = "\u{a0}";
    for (text, line) in [
        (plain_rows().replace(' ', NO_BREAK_SPACE), 1),
        (plain_rows().replacen(' ', NO_BREAK_SPACE, 1), 1),
        (plain_rows() + "8 1é", 28),
    ] {
        read(windows_1252(&text))
            .says_on_stderr("Save the file as UTF-8")
            .fails(1, &format!("line {line}: the line is not UTF-8"));
    }
}

#[test]
fn utf16_without_a_byte_order_mark_is_refused() {
    assert_refused(utf16_le(&plain_rows()), "UTF-16 without a byte order mark");
}

#[test]
fn long_runs_of_one_field_are_counted_and_damage_within_them_is_found() {
    const ROWS: usize = 30_001;
    // These make rows of four, five and six bytes.
    for (field, ending) in [(8, "\n"), (8, "\r\n"), (15, "\r\n")] {
        let mut rows: Vec<String> = (0..ROWS)
            .map(|number| format!("{field} {}", u8::from(number % 7 == 0)))
            .collect();
        let ran = read_with(rows.join(ending), "--size 4");
        assert_eq!(counts(&ran, "wins")[field], ROWS.div_ceil(7));

        rows[20_000] = format!("{field} 2");
        assert_refused(rows.join(ending), "line 20001: the result is 2");
    }
}

#[test]
fn line_numbers_hold_across_buffers_and_both_paths() {
    // Plain rows take the reader's fast path, and a remark takes the general one.
    let block_of_28_lines = plain_rows() + "# remark\n";
    for ending in ["\n", "\r\n", "\r"] {
        let rows = block_of_28_lines.repeat(50_000).replace('\n', ending);
        assert_refused(rows + "4 5", "line 1400001: the result is 5");
    }
}

#[test]
fn files_of_another_shape_are_refused_by_name() {
    assert_refused(rows_like("FR"), "line 1: there is only one column");
    assert_refused(rows_like("R F"), "line 7: the columns seem to be swapped");
    assert_refused(plain_rows() + "8 ", "line 28: the result is missing");

    let on_one_line = plain_rows().replace('\n', " ");
    assert_refused(on_one_line, "line 1: all 54 numbers are on one line");

    let transposed = "0 1 2 3 4 5 6 7 8\n1 0 0 1 1 0 0 1 0\n";
    assert_refused(transposed, "line 1: the line has 9 values");

    let totals_per_field: String = (0..9)
        .map(|field| format!("{field} {}\n", 30 + field))
        .collect();
    assert_refused(totals_per_field, "many different values");
}

#[test]
fn extra_columns_that_could_be_the_field_or_the_result_are_refused() {
    let cause = "line 1: it is not certain which column";
    assert_refused(rows_like("F I R"), cause);
    assert_refused(rows_like("1 2 F R"), cause);

    let two_columns_of_0_and_1 =
        rows_spelled(|row| format!("{} {} {}", row.number % 9, row.result, row.field % 2));
    assert_refused(two_columns_of_0_and_1, cause);
}

#[test]
fn a_binary_file_is_refused() {
    assert_refused("\0\0\0\0\x01\0\0\0", "input: the file is binary");
}

#[test]
fn a_file_without_rows_is_refused() {
    assert_refused("", "input: there are no rows");
    assert_refused("field,result\n", "input: there are no rows");
}

#[test]
fn rows_below_too_many_lines_of_text_are_refused() {
    const MAX_TITLES: usize = 100;
    let too_many_titles = "words\n".repeat(MAX_TITLES + 1) + &plain_rows();
    assert_refused(
        too_many_titles,
        "line 101: there are no games in the first 100",
    );
}

/// A line of a transposed table: a label, and a cell for each of 900 games.
fn line_across(label: &str, cell_of_game: fn(usize) -> usize) -> String {
    let mut line = label.to_owned();
    for game in 0..900 {
        line += &format!(",{}", cell_of_game(game));
    }
    line
}

#[test]
fn a_refusal_names_the_true_cause() {
    assert_refused("0 0 5\n", "not certain which column");

    let with_a_result_of_2 = rows_like("N F R").replace("4 1 0", "4 1 2");
    assert_refused(format!("\n{with_a_result_of_2}"), "--win-code 1");

    let winners_by_name = format!("game,field,winner\n{}", rows_like("G,F,x"));
    assert_refused(winners_by_name, "as --win-code");

    let with_a_missing_field = format!("field,x_won,o_won\nNaN,1,0\n{}", rows_like("F,R,L"));
    assert_refused(with_a_missing_field, "line 2: the field \"NaN\"");

    assert_refused(format!("\n{}", rows_like("{F, R}")), "braces");

    let with_labels = format!("\n{}", rows_like("Start=F, won=R"));
    assert_refused(with_labels, "not a field followed by a result");

    let fields = line_across("field", |game| game / 100);
    let results = line_across("won", |game| game % 2);
    assert_refused(format!("{fields}\n{results}"), "transposed");
    assert_refused(
        "field 0 1 2 3 4 5 6 7 8\nwon 1 0 0 1 1 0 0 1 0",
        "transposed",
    );
}
