//! Which columns of a file are read: the right ones, or none.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::inputs::repeatable_cases;
use crate::sample_rows::{assert_is_sample, counts, plain_rows, read, read_with, rows_like};

/// The sample below a header, in a pattern that [`rows_like`] explains.
fn file(header: &str, pattern: &str) -> String {
    format!("{header}\n{}", rows_like(pattern))
}

#[test]
fn a_header_is_found_in_its_usual_disguises_and_the_columns_used_are_told() {
    for (header, pattern, field_column, result_column) in [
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
        let ran = read(file(header, pattern))
            .says_on_stderr(&format!("field is read from column {field_column}"))
            .says_on_stderr(&format!("result from column {result_column}"));
        assert_is_sample(ran);
    }
}

#[test]
fn a_doubtful_choice_is_refused_with_the_columns_and_then_read_as_told() {
    for (header, pattern, right_columns) in [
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
        // A failed test shows this line, which tells its case.
        println!("{header:?} above {pattern:?}");
        let text = file(header, pattern);
        read(text.as_str())
            .says_on_stderr("column 1")
            .says_on_stderr("column 2")
            .fails(1, "--columns FIELD,RESULT");
        assert_is_sample(read_with(text, &format!("--columns {right_columns}")));
    }
}

#[test]
fn a_name_that_only_contains_a_known_word_is_not_known() {
    for (header, pattern, right_columns) in [
        ("field,bot2_won", "F,R", "1,2"),
        ("field,no_win", "F,R", "1,2"),
        ("field no win", "F R", "1,2"),
        ("a no_win", "F R", "1,2"),
        ("a owins", "F R", "1,2"),
        ("move,computer wins", "F,R", "1,2"),
        ("move,lost", "F,R", "1,2"),
        ("field,x_win_or_draw", "F,R", "1,2"),
        ("field,window,r", "F,L,R", "1,3"),
        ("field_size,k,won", "3,F,R", "2,3"),
    ] {
        println!("{header:?} above {pattern:?}");
        let text = file(header, pattern);
        read(text.as_str()).fails(1, "--columns FIELD,RESULT");
        assert_is_sample(read_with(text, &format!("--columns {right_columns}")));
    }
}

#[test]
fn names_of_several_known_words_are_known() {
    for header in [
        "did_x_win,game,opening_move",
        "firstPlayerWins,game,startpos",
        "won (1/0),game,field (0-8)",
        "gewonnen,Spiel,Eröffnungsfeld",
        "game_result,win_length,cell_index",
    ] {
        assert_is_sample(read(file(header, "R,G,F")));
    }
    assert_is_sample(read(file("Seed 42, wins of 27 games", "F R")));
}

#[test]
fn a_name_with_brackets_can_be_chosen() {
    assert_is_sample(read_with(file("a,b(X)", "F,R"), "--columns a,b(X)"));
}

#[test]
fn a_column_that_the_file_lacks_is_refused_with_those_that_it_has() {
    for columns in ["field,nothing", "1,4"] {
        let text = file("field,x,o_won", "F,R,L");
        read_with(text, &format!("--columns {columns}")).fails(1, "column 3 (\"o_won\")");
    }
}

#[test]
fn the_flag_needs_two_different_columns() {
    for columns in ["1", "1,1", "0,1", "1,2,3"] {
        read_with(plain_rows(), &format!("--columns {columns}")).fails(2, "two different columns");
    }
}

#[test]
fn brackets_and_a_colon_separate_but_leave_titles_alone() {
    for pattern in [
        "[F, R]", "(F, R)", "(F,R),", "[ F  R]", "F: R", "F:R", "F : R",
    ] {
        assert_is_sample(read(file("", pattern)));
    }
    for title in [
        "12:30",
        "1) Results",
        "1: Results",
        "# no draws",
        "# wins by field",
    ] {
        assert_is_sample(read(file(title, "F R")));
    }
}

/// The columns that programs write besides the field and the result.
const EXTRA_COLUMNS: &[&str] = &[
    "game",
    "row",
    "moves",
    "o_won",
    "start_player",
    "bot",
    "time",
    "draw",
];

/// The names of the field's column, the result's and up to three others, in any order.
fn any_column_names() -> impl Strategy<Value = Vec<&'static str>> {
    subsequence(EXTRA_COLUMNS, 1..4)
        .prop_map(|extra| [vec!["field", "won"], extra].concat())
        .prop_shuffle()
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    XWon,
    OWon,
    Draw,
}

/// A row of a [`Table`]. Its numbers count from 0.
struct Game {
    number_in_file: usize,
    field: usize,
    number_in_field: usize,
    outcome: Outcome,
}

/// A file of random games with extra columns.
#[derive(Debug)]
struct Table {
    column_names: Vec<&'static str>,
    fields: usize,
    games_per_field: usize,
    /// What the header begins with, if there is a header.
    header_prefix: Option<&'static str>,
    separator: &'static str,
    /// The fields take turns row by row, in place of each having its games together.
    fields_take_turns: bool,
    /// Games, rows and players are numbered from this, 0 or 1.
    first_number: usize,
    seed: u64,
}

prop_compose! {
    fn any_table()(
        column_names in any_column_names(),
        fields in select(vec![9_usize, 16]),
        games_per_field in select(vec![1_usize, 4, 9, 10, 16, 100]),
        header_prefix in select(vec![None, None, Some(""), Some("# ")]),
        separator in select(vec![" ", ",", "\t"]),
        fields_take_turns in any::<bool>(),
        first_number in 0..2_usize,
        seed in any::<u64>(),
    ) -> Table {
        Table {
            column_names,
            fields,
            games_per_field,
            header_prefix,
            separator,
            fields_take_turns,
            first_number,
            seed,
        }
    }
}

impl Table {
    /// The games in the order of the file. Every call gives the same ones.
    fn games(&self) -> Vec<Game> {
        const OUTCOMES: [Outcome; 3] = [Outcome::XWon, Outcome::OWon, Outcome::Draw];
        let mut random = Pcg64::seed_from_u64(self.seed);
        let mut games = Vec::new();
        for number in 0..self.fields * self.games_per_field {
            let (field, number_in_field) = if self.fields_take_turns {
                (number % self.fields, number / self.fields)
            } else {
                (number / self.games_per_field, number % self.games_per_field)
            };
            games.push(Game {
                number_in_file: number,
                field,
                number_in_field,
                outcome: OUTCOMES[rand::RngExt::random_range(&mut random, 0..OUTCOMES.len())],
            });
        }
        games
    }

    fn wins_per_field(&self) -> Vec<usize> {
        let mut wins = vec![0; self.fields];
        for game in self.games() {
            if game.outcome == Outcome::XWon {
                wins[game.field] += 1;
            }
        }
        wins
    }

    fn text(&self) -> String {
        let mut text = String::new();
        if let Some(prefix) = self.header_prefix {
            text += &format!("{prefix}{}\n", self.column_names.join(self.separator));
        }
        for game in self.games() {
            let cells: Vec<String> = self
                .column_names
                .iter()
                .map(|name| self.cell(name, &game))
                .collect();
            text += &cells.join(self.separator);
            text.push('\n');
        }
        text
    }

    fn cell(&self, column_name: &str, game: &Game) -> String {
        let one_if = |outcome: Outcome| u8::from(game.outcome == outcome).to_string();
        match column_name {
            "field" => game.field.to_string(),
            "won" => one_if(Outcome::XWon),
            "o_won" => one_if(Outcome::OWon),
            "draw" => one_if(Outcome::Draw),
            "game" => (self.first_number + game.number_in_field).to_string(),
            "row" => (self.first_number + game.number_in_file).to_string(),
            "start_player" => self.first_number.to_string(),
            // A game on 3x3 has from five to nine moves.
            "moves" => (5 + (game.number_in_file + game.outcome as usize) % 5).to_string(),
            "time" => format!("{}.5", game.number_in_file % 7),
            "bot" => "hard".to_owned(),
            _ => panic!("there is no column {column_name}"),
        }
    }
}

proptest! {
    #![proptest_config(repeatable_cases(1000))]

    #[test]
    fn extra_columns_give_the_known_counts_or_a_refusal(table in any_table()) {
        let ran = read(table.text());
        // A header leaves no doubt, so only a file without one may be refused.
        if table.header_prefix.is_none() && ran.status == Some(1) {
            prop_assert!(ran.err.contains("--columns"), "{}", ran.err);
        } else {
            prop_assert_eq!(counts(&ran, "wins"), table.wins_per_field());
            prop_assert_eq!(counts(&ran, "games"), vec![table.games_per_field; table.fields]);
        }
    }
}
