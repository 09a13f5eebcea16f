//! Reads the games that `run --moves` writes, such as `win 0 4 8 2 6`, straight from their bytes.
//!
//! It takes a line only if the general reader would make the same game of it, and leaves all others
//! to that reader.

use super::game::{LoggedGame, StatedResult};
use crate::rules::Outcome;

/// No field has a longer number.
const MAX_DIGITS: usize = 3;

/// Room for a whole game of 3x3.
const USUAL_MOVES: usize = 9;

/// The game in the first line of `bytes`, and the length of that line with its ending. Its cells have
/// one `separator` between them.
pub(super) fn plain_game(bytes: &[u8], separator: u8, line: u64) -> Option<(LoggedGame, usize)> {
    let (result, mut rest) = split_off_result(bytes, separator);
    let mut numbers: Vec<i64> = Vec::with_capacity(USUAL_MOVES);
    let next_line = loop {
        let (number, behind) = split_off_number(rest)?;
        numbers.push(number);
        match behind {
            [b'\n', next_line @ ..] | [b'\r', b'\n', next_line @ ..] => break next_line,
            [sign, next_cell @ ..] if *sign == separator => rest = next_cell,
            _ => return None,
        }
    };
    let game = LoggedGame::new(line, result.map(StatedResult::Outcome), numbers);
    // One number may be a total or a title.
    (game.numbers.len() > 1).then_some((game, bytes.len() - next_line.len()))
}

fn split_off_result(bytes: &[u8], separator: u8) -> (Option<Outcome>, &[u8]) {
    for outcome in [Outcome::Draw, Outcome::Win, Outcome::Loss] {
        if let Some([sign, rest @ ..]) = bytes.strip_prefix(outcome.name().as_bytes())
            && *sign == separator
        {
            return (Some(outcome), rest);
        }
    }
    (None, bytes)
}

fn split_off_number(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let mut number: i64 = 0;
    for (length, &byte) in bytes.iter().enumerate().take(MAX_DIGITS + 1) {
        if !byte.is_ascii_digit() {
            return (length > 0).then_some((number, &bytes[length..]));
        }
        number = 10 * number + i64::from(byte - b'0');
    }
    None
}
