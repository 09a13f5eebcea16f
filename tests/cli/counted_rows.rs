//! Tables in which a row stands for many games are refused, and tables of games are not.

use crate::sample_rows::{assert_is_sample, counts, read, read_with, rows_like};
use crate::sandbox::Sandbox;

const CAUSE: &str = "seems to count the games";

/// A row for each field and result of 1,000 games a field. `C` in the pattern is the count.
fn counted(header: &str, pattern: &str) -> String {
    let mut text = format!("{header}\n");
    for field in 0..9 {
        let wins = 300 + 10 * field;
        for (result, count) in [(0, 1000 - wins), (1, wins)] {
            text += &pattern
                .replace('F', &field.to_string())
                .replace('R', &result.to_string())
                .replace('C', &count.to_string())
                .replace('N', &(2 * field + result + 1).to_string());
            text.push('\n');
        }
    }
    text
}

#[test]
fn counts_are_refused_whatever_their_column_is_called() {
    for (header, pattern, column) in [
        ("field,won,count", "F,R,C", 3),
        ("field,won,0", "F,R,C", 3),
        ("field,won,moves", "F,R,C", 3),
        ("field,won,proportion", "F,R,0.C", 3),
        ("field,won,pct", "F,R,C%", 3),
        ("wie oft;Feld;Sieg", "C;F;R", 1),
        (r#""","field","won","Freq""#, r#""N","F","R",C"#, 4),
        // This is what `sort | uniq -c` writes.
        ("", "    C F R", 1),
    ] {
        read(counted(header, pattern))
            .says_on_stderr(&format!("so column {column}"))
            .fails(1, CAUSE);
    }
}

#[test]
fn choosing_the_columns_does_not_turn_counts_into_games() {
    read_with(counted("", "F R C"), "--columns 1,2").fails(1, CAUSE);
}

#[test]
fn check_does_not_say_that_counts_fit() {
    let table = counted("field,won,count", "F,R,C");
    Sandbox::new().feed("check -", table).fails(1, CAUSE);
}

#[test]
fn counts_by_bot_and_counts_without_a_win_are_refused() {
    let by_bot = counted("bot,field,won,size", "easy,F,R,C") + &counted("", "hard,F,R,C");
    read(by_bot).fails(1, CAUSE);

    let never_won: String = (0..9).map(|field| format!("{field},0,100\n")).collect();
    read(format!("field,won,k\n{never_won}")).fails(1, CAUSE);
}

#[test]
fn games_beside_a_column_of_numbers_are_read() {
    let file = |header: &str, pattern: &str| format!("{header}\n{}", rows_like(pattern));
    assert_is_sample(read(file("field,won,moves", "F,R,1G")));
    assert_is_sample(read(file("field,won,count", "F,R,N")));
    assert_is_sample(read(file("field,won,count", "F,R,G")));

    let doubtful = file("field,won,count", "F,R,1G");
    read(doubtful.as_str()).fails(1, "--columns");
    assert_is_sample(read_with(doubtful, "--columns field,won"));

    let one_game_each = read("field,won,moves\n0,1,5\n4,0,9\n8,1,7\n");
    assert_eq!(counts(&one_game_each, "wins"), [1, 0, 0, 0, 0, 0, 0, 0, 1]);
}
