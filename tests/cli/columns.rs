//! Which columns of a file are read: the right ones, or none.

use crate::sample_rows::{assert_is_sample, plain_rows, read, read_with, rows_like};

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
        ("field won", "F R L", 1, 2),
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
