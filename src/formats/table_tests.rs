//! Forms of rows and logs that programs really write: each is read rightly, or refused for its cause.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::table::{ReadOptions, ResultCodes};
use super::test_tables::{PlayedGame, codes, counts_of, games_per_field, read_log_of, read_rows};

const WORDS: [&str; 3] = ["win", "draw", "loss"];

/// Writes a game, which has this place in the file.
type Spelling = fn(usize, &PlayedGame) -> String;

fn games() -> Vec<PlayedGame> {
    games_per_field(4, &mut Pcg64::seed_from_u64(1))
}

fn file(above: &str, spell: impl Fn(usize, &PlayedGame) -> String) -> String {
    let games = games();
    let lines = games
        .iter()
        .enumerate()
        .map(|(index, game)| spell(index, game) + "\n");
    above.to_owned() + &lines.collect::<String>()
}

/// The games below `header`, with the field for `F`, X's result for `R` and the index for `I`.
fn rows(header: &str, pattern: &str) -> String {
    file(header, |index, game| {
        pattern
            .replace('F', &game.field().to_string())
            .replace('R', &game.won().to_string())
            .replace('I', &index.to_string())
    })
}

#[track_caller]
fn assert_has_the_games(rows: &str, options: &ReadOptions) {
    assert_eq!(
        read_rows(rows.as_bytes(), options),
        Ok(counts_of(&games())),
        "{rows}"
    );
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let message = read_rows(file.as_ref(), &ReadOptions::default()).unwrap_err();
    assert!(message.contains(cause), "no {cause:?} in {message}");
}

#[test]
fn a_quoted_cell_may_hold_anything() {
    for (header, pattern) in [
        ("field,won,note\n", "F,R,\"\""),
        ("note,field,won\n", "\"a\n\n# 4,1\nb\",F,R"),
        ("note,field,won\n", "\"(a, [b\",F,R"),
        ("note,field,won\n", "'a, b',F,R"),
        ("note field won\n", "\"say \\\"a b\\\" twice\" F R"),
        ("\"a\nnote\",field,won\n", "a,F,R"),
        ("", "\"F R\",,"),
    ] {
        assert_has_the_games(&rows(header, pattern), &ReadOptions::default());
    }
}

#[test]
fn a_header_is_heard_however_many_cells_the_rows_have() {
    for (header, pattern) in [
        ("\"field\",\"o_won\",\"note\"\n", "F,R,\"\""),
        ("field,o_won,note\n", "F,R"),
        ("field o_won note\n", "F R"),
        ("a,o_won,note\n", "F,R"),
        ("3 1\nfield,o_won\n", "F,R"),
    ] {
        assert_refused(rows(header, pattern), "not certain which column");
    }
}

#[test]
fn a_header_that_lacks_a_name_is_shifted_only_past_row_numbers() {
    let by_name = ReadOptions {
        columns: "field,won".parse().ok(),
        ..ReadOptions::default()
    };
    for pattern in ["F,R,1", "I,F,R", ",F,R"] {
        assert_has_the_games(&rows("field,won\n", pattern), &by_name);
        assert_has_the_games(&rows("field,won\n", pattern), &ReadOptions::default());
    }

    // With one game a field, the fields ascend as row numbers do.
    let one_each: String = (0..9)
        .map(|field| format!("{field},{},1\n", field % 2))
        .collect();
    assert!(read_rows(format!("field,won\n{one_each}").as_bytes(), &by_name).is_err());
}

#[test]
fn the_count_of_a_database_vouches_for_unequal_games() {
    let table = rows(" field | won \n-------+-----\n", "     F |   R");
    assert_has_the_games(&format!("{table}(36 rows)\n"), &ReadOptions::default());

    let longer = format!("{table}     8 |   0\n");
    let counts = read_rows(
        format!("{longer}(37 rows)\n").as_bytes(),
        &ReadOptions::default(),
    );
    assert_eq!(counts.unwrap()[8].0, 5);
    assert_refused(format!("{longer}(45 rows)\n"), "line 40");
}

#[test]
fn a_stray_quote_swallows_no_rows() {
    let clean = rows("field,won,note\n", "F,R,\"a\"");
    assert_refused(
        clean.replacen("\"a\"", "\"a", 1),
        "line 2: a quote opens here",
    );

    let unquoted = rows("field,won,note\n", "F,R,a");
    assert_refused(
        unquoted.replacen(",a", ",\"a", 2),
        "line 2: a quote opens here",
    );
    let endless = format!("{unquoted}8,1,\"a\n{}", "8,1,a\n".repeat(200_000));
    assert_refused(endless.replace(',', " "), "line 38: a quote opens here");
    assert_refused(endless, "line 38: a quote opens here");
}

#[test]
fn a_row_that_begins_as_a_comment_does_is_never_lost() {
    assert_refused(
        rows("game,field,won\n", "#I,F,R"),
        "line 2: lines that begin with #",
    );
    let some = rows("note,field,won\n", "a,F,R").replacen("a,", "#1 again,", 1);
    assert_refused(some, "line 2: lines that begin with #");

    let commented_out = rows("game,field,won\n#99,4,1\n", "I,F,R");
    assert_has_the_games(&commented_out, &ReadOptions::default());
    let many_comments = rows(&"# 4 1\n".repeat(5000), "F R");
    assert_has_the_games(&many_comments, &ReadOptions::default());
    let below_titles = rows(&("Some words\n".repeat(40) + "won,field\n"), "R,F");
    assert_has_the_games(&below_titles, &ReadOptions::default());
}

#[test]
fn what_is_no_table_is_named() {
    let json_lines = rows("", "{\"field\": F, \"won\": R}");
    assert_refused(json_lines, "JSON Lines");
    assert_refused("[\n  {\"field\": 0, \"won\": 1}\n]", "a JSON list");
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "the format PNG");
    assert_refused("%PDF-1.7\n4 0 obj\n", "the format PDF");
    assert_refused(b"\x1f\x8b\x08\0\0\0\0\0", "a gz archive");
    assert_refused(
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0",
        "Export a spreadsheet as CSV",
    );
    assert_refused([4, 0, 0, 0, 1, 0, 0, 0], "fwrite");
    assert_refused(
        rows("field,won\n", "\"(F, 1)\",R"),
        "pairs of row and column",
    );
    assert_has_the_games(&rows("BMI\n", "F R"), &ReadOptions::default());
}

fn moves(game: &PlayedGame, separator: &str) -> String {
    game.cells(None).join(separator)
}

#[test]
fn a_log_is_read_with_its_header_and_its_further_columns() {
    let forms: [(&str, Spelling); 16] = [
        ("0\n", |_, game| moves(game, " ")),
        ("0,1\n", |_, game| {
            format!("{},\"[{}]\"", game.result(WORDS), moves(game, ", "))
        }),
        ("", |_, game| {
            format!(
                "{} {}",
                moves(game, " "),
                game.result(["X wins", "Draw", "O wins"])
            )
        }),
        ("game moves\n", |index, game| {
            format!("{} {}", index % 4, moves(game, " "))
        }),
        ("", |_, game| game.cells(Some("-1")).join(",")),
        ("0,1,2,3,4,5,6,7,8\n", |_, game| {
            game.cells(Some("")).join(",")
        }),
        (",0,1,2,3,4,5,6,7,8\n", |index, game| {
            format!("{index},{}", game.cells(Some("")).join(","))
        }),
        ("", |index, game| {
            format!("{} {}", index + 1, moves(game, " "))
        }),
        ("", |index, game| {
            format!("Game {index}: {}", moves(game, " "))
        }),
        ("", |index, game| {
            format!("{index} {} {}", game.result(WORDS), moves(game, " "))
        }),
        ("", |_, game| {
            format!("{},{}", moves(game, ","), game.result(WORDS))
        }),
        ("", |_, game| {
            format!(
                "{} {}",
                game.result(["X", "-", "O"]).replace('-', "D"),
                moves(game, " ")
            )
        }),
        ("", |index, game| {
            format!("{},{}", moves(game, ","), ["", "\"well, fine\""][index % 2])
        }),
        ("won,moves\n", |_, game| {
            format!("{},\"[{}]\"", game.won(), moves(game, ", "))
        }),
        ("game result moves\n", |index, game| {
            format!("{index} {} {}", game.won(), moves(game, " "))
        }),
        ("Game moves\n", |_, game| moves(game, " ")),
    ];
    for (header, spelling) in forms {
        let log = file(header, spelling);
        let read = read_log_of(&games(), log.as_bytes(), &ResultCodes::default());
        assert_eq!(read, Ok(()), "{log}");
    }
}

#[test]
fn the_codes_of_a_log_find_its_column_of_results() {
    for spelling @ [win, draw, _] in [
        ["1", "0", "2"],
        ["1-0", "=", "0-1"],
        ["Sieg", "Remis", "Verlust"],
    ] {
        let first = file("", |_, game| {
            format!("{} {}", game.result(spelling), moves(game, " "))
        });
        let last = file("", |_, game| {
            format!("{},{}", moves(game, ","), game.result(spelling))
        });
        for log in [first, last] {
            assert_eq!(
                read_log_of(&games(), log.as_bytes(), &codes(win, draw)),
                Ok(()),
                "{log}"
            );
            assert_eq!(
                read_log_of(&games(), log.as_bytes(), &codes(win, "")),
                Ok(()),
                "{log}"
            );
            assert!(
                read_log_of(&games(), log.as_bytes(), &codes("Seig", draw)).is_err(),
                "{log}"
            );
        }
    }
}

#[test]
fn a_log_that_is_not_understood_is_refused_with_its_cause() {
    fn pairs(game: &PlayedGame) -> Vec<String> {
        game.moves
            .iter()
            .map(|field| format!("({}, {})", field / 3, field % 3))
            .collect()
    }
    let forms: [(&str, Spelling, &str); 12] = [
        (
            "moves,winner\n",
            |_, game| format!("{},{}", moves(game, " "), game.result(["1", "0", "2"])),
            "the result is 2",
        ),
        (
            "result,moves\n",
            |_, game| {
                format!(
                    "{},{}",
                    game.result(WORDS),
                    moves(game, " ").replace('0', "O")
                )
            },
            "line 2",
        ),
        (
            "x_moves,o_moves\n",
            |_, game| {
                let of_side = |side: usize| {
                    game.cells(None)
                        .into_iter()
                        .skip(side)
                        .step_by(2)
                        .collect::<Vec<String>>()
                        .join(" ")
                };
                format!("{},{}", of_side(0), of_side(1))
            },
            "stand apart",
        ),
        (
            "",
            |_, game| format!("{} [{}]", game.result(WORDS), pairs(game).join(", ")),
            "pairs of row and column",
        ),
        (
            "",
            |_, game| pairs(game).join(" ").replace(", ", ","),
            "pairs of row and column",
        ),
        ("", |_, game| game.cells(Some("9")).join(" "), "padding"),
        (
            "",
            |_, game| format!("{} {}", game.won(), moves(game, " ")),
            "the first number",
        ),
        (
            "",
            |index, game| format!("{} {}", index % 4, moves(game, " ")),
            "the first number",
        ),
        (
            "",
            |_, game| format!("{} {}", moves(game, " "), game.won()),
            "the last number",
        ),
        (
            "start,moves\n",
            |_, game| moves(game, " ").replacen(' ', ",", 1),
            "lack the opening",
        ),
        (
            "",
            |_, game| format!("{} {}", game.result(["O", "D", "X"]), moves(game, " ")),
            "what the results mean",
        ),
        (
            "field,won,moves\n",
            |_, game| format!("{},{},{}", game.field(), game.won(), game.moves.len()),
            "these are rows",
        ),
    ];
    for (header, spelling, cause) in forms {
        let log = file(header, spelling);
        let message = read_log_of(&games(), log.as_bytes(), &ResultCodes::default()).unwrap_err();
        assert!(message.contains(cause), "no {cause:?} in {message}\n{log}");
    }
}

#[test]
fn an_empty_cell_among_the_moves_is_no_shorter_game() {
    let log = file("", |_, game| {
        format!("{},{}", moves(game, ","), game.result(WORDS))
    });
    for damaged in [log[1..].to_owned(), format!("0,{}", &log[3..])] {
        let message = read_log_of(&games(), damaged.as_bytes(), &ResultCodes::default());
        assert!(message.unwrap_err().contains("line 1: a move is missing"));
    }
    let with_margin = file("", |_, game| format!("| {} |", moves(game, " | ")));
    assert_eq!(
        read_log_of(&games(), with_margin.as_bytes(), &ResultCodes::default()),
        Ok(())
    );
}

#[test]
fn a_quote_in_a_comment_or_as_a_ditto_mark_loses_no_row() {
    assert_has_the_games(&rows("", "F R # a \"note"), &ReadOptions::default());
    assert_refused(
        rows("field,won,note\n", "F,R,\""),
        "line 2: a quote opens here",
    );
}

#[test]
fn columns_that_change_or_may_be_shifted_are_refused() {
    let joined = "field,won,draw\n0,1,0\nfield,draw,won\n1,1,0\n";
    assert_refused(joined, "line 3: this header names other columns");

    // The first column is the number of the game within its field, which could be a field too.
    let labelled = file("field draw won\n", |index, game| {
        format!(
            "{} {} {} {}",
            index % 9,
            game.field(),
            game.result(["0", "1", "0"]),
            game.won()
        )
    });
    assert_refused(labelled, "not certain which column");
}

#[test]
fn totals_below_a_log_are_no_games() {
    let log = file("", |_, game| {
        format!("{} {}", game.result(WORDS), moves(game, " "))
    });
    for footer in ["X wins: 2\nO wins: 0\n", "draw 5\n", "X: 53\n"] {
        let log = log.clone() + footer;
        assert_eq!(
            read_log_of(&games(), log.as_bytes(), &ResultCodes::default()),
            Ok(())
        );
    }
}
