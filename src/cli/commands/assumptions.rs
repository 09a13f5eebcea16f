//! Rows and logs do not tell what wins, nor whether 16 fields are 4x4 or 2x8. Beyond 3x3 that is
//! assumed, and no program is blamed for playing another game than the assumed one.

use std::path::Path;

use crate::cli::flags::BoardFlags;
use crate::diagnostic::Diagnostic;
use crate::rules::{Board, Rules};
use crate::text::printable_path;

/// Longer lines are hardly ever completed, so their games all look alike.
const LONGEST_USUAL_LINE: usize = 6;

/// The rules that a file is read by, and which parts of them nobody has stated.
#[derive(Clone, Copy)]
pub(super) struct Assumptions {
    pub(super) rules: Rules,
    pub(super) is_line_assumed: bool,
    is_shape_assumed: bool,
}

impl Assumptions {
    /// The assumptions for a file that does not state its `rules`, if it takes any.
    pub(super) fn of(rules: Rules, flags: &BoardFlags, is_board_inferred: bool) -> Option<Self> {
        let is_beyond_classic = rules.board().longer_side() > Board::CLASSIC.rows();
        is_beyond_classic.then_some(Self {
            rules,
            is_line_assumed: flags.win.is_none(),
            is_shape_assumed: is_board_inferred,
        })
    }

    pub(super) fn warning(self, name: &Path) -> Option<String> {
        self.is_line_assumed.then(|| {
            format!(
                "{}: it does not tell the length of a line, so 3 is assumed on {}; pass --win if it is another",
                printable_path(name),
                self.rules.board()
            )
        })
    }

    /// The other rules that the file may be of, the likeliest first.
    pub(super) fn alternatives(self) -> Vec<Rules> {
        let longest = if self.is_line_assumed {
            LONGEST_USUAL_LINE
        } else {
            self.rules.win()
        };
        let mut alternatives = Vec::new();
        for board in self.boards() {
            for win in self.rules.win()..=longest.min(board.longer_side()) {
                let exactly = Rules::on(board, win).expect("the line fits the board");
                alternatives.push(exactly.with_at_least(self.rules.at_least()));
                if self.is_line_assumed && !self.rules.at_least() && win < board.longer_side() {
                    alternatives.push(exactly.with_at_least(true));
                }
            }
        }
        alternatives.retain(|&rules| rules != self.rules);
        alternatives
    }

    /// The assumed board, and if its shape is not known, the rectangles with as many fields.
    fn boards(self) -> Vec<Board> {
        let assumed = self.rules.board();
        let fields = assumed.field_count();
        let rectangles = (1..=Board::MAX_SIDE)
            .filter(|&rows| self.is_shape_assumed && rows != assumed.rows())
            .filter(|&rows| fields.is_multiple_of(rows))
            .filter_map(|rows| Board::new(rows, fields / rows));
        [assumed].into_iter().chain(rectangles).collect()
    }

    /// The failure for the file `name`, which suits the `other` rules better than the assumed ones.
    pub(super) fn doubt(self, name: &Path, other: Rules) -> Diagnostic {
        let cause = format!(
            "{} does not tell its rules, and suits {other} better than {}",
            printable_path(name),
            self.rules
        );
        let other = other.as_flags();
        let assumed = self.rules.as_flags();
        Diagnostic::new(cause).remedy(format!("Say which are meant: {other}, or {assumed}."))
    }
}
