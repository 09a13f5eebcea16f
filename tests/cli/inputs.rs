//! Inputs that tests of several subjects need: stored files, made-up rows and encoded text.

use proptest::test_runner::{Config, RngSeed};

/// A stored summary of 100 games per field on 3x3, with the seed 7.
pub const SUMMARY_V1: &str = include_str!("../fixtures/summary-v1.json");

/// The example file of rows that the manual uses.
pub const EXAMPLE_ROWS: &str = include_str!("../../data/statistics.txt");

/// X's chance to win from an opening on 3x3 with two hard bots, as in tests/reference/odds.tsv.
pub fn hard_win_chance(field: usize) -> f64 {
    match field {
        0 | 2 | 6 | 8 => 719.0 / 2016.0,
        1 | 3 | 5 | 7 => 2711.0 / 10080.0,
        4 => 0.3,
        _ => panic!("field {field} is not on the 3x3 board"),
    }
}

/// A line of statistics.txt.
pub fn row(field: usize, won: bool) -> String {
    format!("{field} {}\n", u8::from(won))
}

/// Rows with the same number of games for each field of 3x3, of which `is_won(field, game)` tells
/// the results.
pub fn rows_where(games_per_field: usize, is_won: impl Fn(usize, usize) -> bool) -> String {
    let mut rows = String::new();
    for field in 0..9 {
        for game in 0..games_per_field {
            rows += &row(field, is_won(field, game));
        }
    }
    rows
}

/// The text in little-endian UTF-16. No byte order mark is added.
pub fn utf16_le(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The text in Windows-1252. It must hold only characters of Latin-1, whose codes are their bytes.
pub fn windows_1252(text: &str) -> Vec<u8> {
    text.chars()
        .map(|character| u8::try_from(character).unwrap())
        .collect()
}

/// Lets a property test try the same cases in every run, and write no file about a failure.
pub fn repeatable_cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
