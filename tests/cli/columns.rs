//! Which columns are read: the right ones, or none.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use rand::SeedableRng;

use crate::rows::{assert_plain, counts, plain, read_with, table};

/// Rows in which F is the field, R X's result, L its opposite, N the row number and G the game.
fn file(header: &str, row: &str) -> String {
    let rows = table(|number, field, won| {
        [
            ('F', field),
            ('R', won),
            ('L', 1 - won),
            ('N', number + 1),
            ('G', number % 3),
        ]
        .iter()
        .fold(row.to_owned(), |row, (letter, value)| {
            row.replace(*letter, &value.to_string())
        })
    });
    format!("{header}\n{rows}")
}

#[test]
fn a_header_is_found_in_its_usual_disguises_and_the_columns_used_are_told() {
    for (header, row, field, result) in [
        ("# field game won", "F G R", 1, 3),
        ("% won game field", "R G F", 3, 1),
        ("#,bot,field,won", "N,hard,F,R", 3, 4),
        ("# bot field won", "N hard F R", 3, 4),
        ("\"field\" \"game\" \"won\"", "\"N\" F G R", 2, 4),
        ("field,o_won,x_won", "F,L,R", 1, 3),
        ("Startfeld;O gewinnt;X gewinnt", "F;L;R", 1, 3),
        ("field owins xwins", "F L R", 1, 3),
        ("pos,win,start_player", "F,R,1", 1, 2),
        ("field,won,game,note", "F,R,G,", 1, 2),
        ("won,field,", "R,F,N", 2, 1),
        ("", "N F R", 2, 3),
    ] {
        let ran = read_with(file(header, row), "");
        assert!(
            ran.err
                .contains(&format!("field is read from column {field}")),
            "{ran:?}"
        );
        assert!(
            ran.err.contains(&format!("result from column {result}")),
            "{ran:?}"
        );
        assert_plain(ran);
    }
}

#[test]
fn a_doubtful_choice_is_refused_with_the_columns_and_then_read_as_told() {
    for (header, row, columns) in [
        ("", "F G R", "1,3"),
        ("", "G F R", "2,3"),
        ("", "F R 1N", "1,2"),
        ("", "F R L", "1,2"),
        ("", "R F L", "2,1"),
        ("", "field F won R", "2,4"),
        ("", "hard,F,R", "2,3"),
        ("field,x,o_won", "F,R,L", "field,X"),
        ("n,start,O won", "N,F,R", "2,3"),
        ("field,o_won", "F,R", "field,o_won"),
        ("# field O won", "F R", "1,2"),
        ("field,lost", "F,R", "1,2"),
        ("start,k,won", "1,F,R", "k,won"),
        ("field won", "F R L", "1,2"),
        ("field,won,winner", "F,R,L", "1,won"),
        (",0,1,2", "N,F,R,G", "2,3"),
    ] {
        let ran = read_with(file(header, row), "");
        assert!(
            ran.err.contains("column 1") && ran.err.contains("column 2"),
            "{header} {row}: {ran:?}"
        );
        ran.fails(1, "--columns FIELD,RESULT");
        assert_plain(read_with(
            file(header, row),
            &format!("--columns {columns}"),
        ));
    }
    for columns in ["field,nothing", "1,4"] {
        read_with(
            file("field,x,o_won", "F,R,L"),
            &format!("--columns {columns}"),
        )
        .fails(1, "column 3 (\"o_won\")");
    }
    for columns in ["1", "1,1", "0,1", "1,2,3"] {
        read_with(plain(), &format!("--columns {columns}")).fails(2, "two different columns");
    }
}

#[test]
fn brackets_and_a_colon_separate_but_leave_titles_alone() {
    for row in [
        "[F, R]", "(F, R)", "(F,R),", "[ F  R]", "F: R", "F:R", "F : R",
    ] {
        assert_plain(read_with(file("", row), ""));
    }
    for title in [
        "12:30",
        "1) Results",
        "1: Results",
        "# no draws",
        "# wins by field",
    ] {
        assert_plain(read_with(file(title, "F R"), ""));
    }
}

#[test]
fn a_refusal_names_the_true_cause() {
    let across = |label: &str, cell: fn(usize) -> usize| {
        (0..900).fold(label.to_owned(), |line, game| {
            format!("{line},{}", cell(game))
        })
    };
    for (text, cause) in [
        ("0 0 5\n".to_owned(), "not certain which column"),
        (plain().replace("1 0", "1 0.5"), "--win-code 1"),
        (file("", "N F R").replace("4 1 0", "4 1 2"), "--win-code 1"),
        (file("game,field,winner", "G,F,x"), "as --win-code"),
        (
            file("field,x_won,o_won\nNaN,1,0", "F,R,L"),
            "line 2: the field \"NaN\"",
        ),
        (file("", "{F, R}"), "braces"),
        (
            file("", "Start=F, won=R"),
            "not a field followed by a result",
        ),
        (
            format!(
                "{}\n{}",
                across("field", |game| game / 100),
                across("won", |game| game % 2)
            ),
            "transposed",
        ),
        (
            "field 0 1 2 3 4 5 6 7 8\nwon 1 0 0 1 1 0 0 1 0".to_owned(),
            "transposed",
        ),
    ] {
        read_with(text, "").fails(1, cause);
    }
    assert_plain(read_with(plain().replace("1 0", "1 0.5"), "--win-code 1"));
}

#[test]
fn a_title_is_no_row_where_results_are_words() {
    for (title, separator) in [
        ("100 games", " "),
        ("3 rounds", " "),
        ("3 rounds\n9 fields", ","),
        ("", " "),
    ] {
        // The one draw is a word that no other row has, as a title's is.
        for draw in [2, 26] {
            let rows = table(|row, field, won| {
                format!(
                    "{field}{separator}{}",
                    if row == draw {
                        "draw"
                    } else {
                        ["O", "X"][won as usize]
                    }
                )
            });
            assert_plain(read_with(format!("{title}\n{rows}"), "--win-code X"));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn extra_columns_give_the_known_counts_or_a_refusal(
        names in subsequence(&["game", "row", "moves", "o_won", "start_player", "bot", "time", "draw"][..], 1..4)
            .prop_map(|extra| [&["field", "won"], &extra[..]].concat())
            .prop_shuffle(),
        (fields, games) in (select(&[9_usize, 16][..]), select(&[1_usize, 4, 9, 10, 16, 100][..])),
        (header, separator) in (select(&[None, None, Some(""), Some("# ")][..]), select(&[" ", ",", "\t"][..])),
        (games_outermost, first_number) in (any::<bool>(), 0..2_usize),
        seed: u64,
    ) {
        let mut text = header.map_or(String::new(), |mark| format!("{mark}{}\n", names.join(separator)));
        let (mut wins, mut random) = (vec![0; fields], rand_pcg::Pcg64::seed_from_u64(seed));
        for row in 0..fields * games {
            let end: usize = rand::RngExt::random_range(&mut random, 0..3);
            let (field, game) = if games_outermost { (row % fields, row / fields) } else { (row / games, row % games) };
            wins[field] += u64::from(end == 0);
            let cell = |name: &&str| match *name {
                "field" => field.to_string(),
                "won" | "o_won" | "draw" => u8::from(["won", "o_won", "draw"][end] == *name).to_string(),
                "game" => (game + first_number).to_string(),
                "row" => (row + first_number).to_string(),
                "moves" => (5 + (row + end) % 5).to_string(),
                "time" => format!("{}.5", row % 7),
                "start_player" => first_number.to_string(),
                _ => "hard".to_owned(),
            };
            text += &(names.iter().map(cell).collect::<Vec<_>>().join(separator) + "\n");
        }
        let ran = read_with(text, "");
        if ran.status != Some(1) || header.is_some() {
            prop_assert_eq!((counts(&ran, "wins"), counts(&ran, "games")), (wins, vec![games as u64; fields]));
        } else {
            prop_assert!(ran.err.contains("--columns"), "{}", ran.err);
        }
    }
}
