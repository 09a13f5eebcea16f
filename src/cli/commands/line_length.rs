//! Rows and logs do not tell what wins. Beyond 3x3 that is assumed, and no program is blamed for
//! playing another game than the assumed one.

use std::path::Path;

use crate::cli::failure::Failure;
use crate::cli::flags::BoardFlags;
use crate::rules::{Board, Rules};
use crate::text::printable_path;

/// Longer lines are hardly ever completed, so their games all look alike.
const LONGEST_USUAL_LINE: usize = 6;

/// Whether the rules on `board` are only assumed, for a file that does not state its own.
pub(super) fn is_assumed(flags: &BoardFlags, board: Board) -> bool {
    board.longer_side() > Board::CLASSIC.rows() && flags.win.is_none()
}

pub(super) fn warning(name: &Path, assumed: Rules) -> String {
    format!(
        "{}: it does not tell the length of a line, so 3 is assumed on {}; pass --win if it is another",
        printable_path(name),
        assumed.board()
    )
}

/// The usual rules besides the `assumed` ones on their board, from the shortest line up.
pub(super) fn other_rules(assumed: Rules) -> Vec<Rules> {
    let board = assumed.board();
    let mut others = Vec::new();
    for win in assumed.win()..=LONGEST_USUAL_LINE {
        let Ok(exactly) = Rules::on(board, win) else {
            break;
        };
        others.push(exactly.with_at_least(assumed.at_least()));
        if win < board.longer_side() && !assumed.at_least() {
            others.push(exactly.with_at_least(true));
        }
    }
    others.retain(|&rules| rules != assumed);
    others
}

/// The failure for the file `name`, which suits the `other` rules better than the `assumed` ones.
pub(super) fn doubt(name: &Path, assumed: Rules, other: Rules) -> Failure {
    let cause = format!(
        "{} does not tell its rules, and seems to be of {other}",
        printable_path(name)
    );
    let at_least = if other.at_least() { " --at-least" } else { "" };
    Failure::new(cause).remedy(format!(
        "Say which are meant: --win {}{at_least}, or --win {}.",
        other.win(),
        assumed.win()
    ))
}
