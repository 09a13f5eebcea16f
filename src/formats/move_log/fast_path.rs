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

#[cfg(test)]
mod tests {
    use crate::formats::move_log::MoveLog;
    use crate::formats::table::ResultCodes;

    /// What the reader makes of `lines` behind enough games to fill its head.
    fn read_behind_head(lines: &str, separator: &str, codes: &ResultCodes) -> String {
        let text = ("win 0 3 1 4 2\n".repeat(400) + lines).replace(' ', separator);
        match MoveLog::open(text.as_bytes(), codes, None, None) {
            Ok(log) => format!("{:?}", &log.first_games()[400..]),
            Err(_) => "refused".to_owned(),
        }
    }

    #[test]
    fn a_line_reads_as_it_does_on_the_general_path() {
        let lines = [
            "draw 4 0 8 2 1 7 6 3 5",
            "loss 0 4",
            "4 0 8",
            "0 007 224",
            "win 4 1000",
            "win 4",
            "4",
            "win",
            "wins 4 0",
            "win 4 -1 2",
            "win 4  0",
            "win 4 0 x",
            "win 4 0.5",
            "4 0 win",
        ];
        let codes = ResultCodes::default();
        for line in lines {
            for separator in [" ", ",", ";", "\t"] {
                // Only the general reader takes a line that ends in a CR alone.
                let [general, fast, with_crlf] = ["\r", "\n", "\r\n"].map(|ending| {
                    let lines = format!("{line}{ending}draw 8 7{ending}");
                    read_behind_head(&lines, separator, &codes)
                });
                assert_eq!(fast, general, "{line:?} with {separator:?}");
                assert_eq!(with_crlf, general, "{line:?} with {separator:?}");
            }
        }
    }
}
