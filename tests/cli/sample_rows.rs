//! A sample of 27 games on 3x3, which tests write in many ways and let `plot` read back.

use crate::sandbox::{Ran, Sandbox, column};

pub const GAMES_PER_FIELD: usize = 3;

/// X's wins from each field. They are the first games of their field.
pub const WINS: [usize; 9] = [2, 0, 1, 3, 2, 1, 0, 3, 1];

/// A game of the sample.
pub struct Row {
    /// Its place in the file, from 0.
    pub number: usize,
    pub field: usize,
    /// Its place among the games of its field, from 0.
    pub game: usize,
    /// 1 if X won, and 0 if not.
    pub result: usize,
}

/// The sample, with each row written by `spell`.
pub fn rows_spelled(spell: impl Fn(Row) -> String) -> String {
    let mut text = String::new();
    for (field, wins) in WINS.into_iter().enumerate() {
        for game in 0..GAMES_PER_FIELD {
            text += &spell(Row {
                number: field * GAMES_PER_FIELD + game,
                field,
                game,
                result: usize::from(game < wins),
            });
            text.push('\n');
        }
    }
    text
}

/// The sample, with each row written after a pattern such as `"F,R"`. These capitals are replaced:
///
/// - `F` by the field,
/// - `R` by X's result, and `L` by its opposite,
/// - `G` by the number of the game within its field, from 0,
/// - `N` by the number of the row from 1, and `I` by its index from 0.
pub fn rows_like(pattern: &str) -> String {
    rows_spelled(|row| {
        pattern
            .replace('F', &row.field.to_string())
            .replace('R', &row.result.to_string())
            .replace('L', &(1 - row.result).to_string())
            .replace('G', &row.game.to_string())
            .replace('N', &(row.number + 1).to_string())
            .replace('I', &row.number.to_string())
    })
}

/// The sample as `run` would write it.
pub fn plain_rows() -> String {
    rows_like("F R")
}

/// The plain rows without the first `count`, so that field 0 has fewer games than the others.
pub fn plain_rows_without_first(count: usize) -> String {
    plain_rows().split_inclusive('\n').skip(count).collect()
}

/// Lets `plot` read a file from standard input, and print its summary as JSON.
pub fn read(file: impl Into<Vec<u8>>) -> Ran {
    read_with(file, "")
}

/// The same as [`read`], with further flags.
pub fn read_with(file: impl Into<Vec<u8>>, flags: &str) -> Ran {
    Sandbox::new().feed(&format!("plot - --no-chart --format json {flags}"), file)
}

/// Each field's count under `key`, such as "wins", in the summary that was printed.
#[track_caller]
pub fn counts(ran: &Ran, key: &str) -> Vec<usize> {
    column(&ran.json(), key)
        .iter()
        .map(|count| count.as_u64().unwrap() as usize)
        .collect()
}

/// Asserts that the file was read to the counts of the sample, without a warning.
#[track_caller]
pub fn assert_is_sample(ran: Ran) {
    assert_eq!(counts(&ran, "wins"), WINS);
    assert_eq!(counts(&ran, "games"), [GAMES_PER_FIELD; 9]);
    ran.does_not_say_on_stderr("warning");
}

/// Asserts that the file was read, with one warning for each of these wordings and no other.
#[track_caller]
pub fn assert_warns(ran: &Ran, warnings: &[&str]) {
    assert_eq!(ran.status, Some(0), "{ran:?}");
    assert_eq!(
        ran.err.matches("warning:").count(),
        warnings.len(),
        "{ran:?}"
    );
    for words in warnings {
        assert!(ran.err.contains(words), "no {words:?} in {ran:?}");
    }
}
