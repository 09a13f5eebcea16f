//! The fast path must make the same games of a log as the general reader.

use super::read::MoveLog;
use crate::formats::table::ResultCodes;

/// What the reader makes of `lines` behind enough games to fill its head.
fn read_behind_head(lines: &str, separator: &str) -> String {
    let text = ("win 0 3 1 4 2\n".repeat(400) + lines).replace(' ', separator);
    match MoveLog::open(text.as_bytes(), &ResultCodes::default(), None, None) {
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
    for line in lines {
        for separator in [" ", ",", ";", "\t"] {
            // Only the general reader takes a line that ends in a CR alone.
            let [general, fast, with_crlf] = ["\r", "\n", "\r\n"].map(|ending| {
                let lines = format!("{line}{ending}draw 8 7{ending}");
                read_behind_head(&lines, separator)
            });
            assert_eq!(fast, general, "{line:?} with {separator:?}");
            assert_eq!(with_crlf, general, "{line:?} with {separator:?}");
        }
    }
}
