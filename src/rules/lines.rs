//! Rows, columns and diagonals, and the fields that would complete a run on them.

use super::board::Board;
use super::field::{Field, FieldSet};
use super::variant::Rules;

const MOST_ROWS: usize = Board::LARGEST.size();

/// The leftmost column of each board size.
const FIRST_COLUMNS: [u128; MOST_ROWS + 1] = {
    let mut columns = [0; MOST_ROWS + 1];
    let mut size = 1;
    while size <= MOST_ROWS {
        columns[size] = ((1 << (size * size)) - 1) / ((1 << size) - 1);
        size += 1;
    }
    columns
};

/// One of the four ways that a line can run.
#[derive(Clone, Copy)]
struct Direction {
    /// The difference between the numbers of neighbouring fields.
    step: usize,
    /// The fields whose next neighbour is on the board.
    with_next: u128,
}

impl Direction {
    fn all(board: Board) -> [Self; 4] {
        let (size, all) = (board.size(), board.all().0);
        let (left, right) = (FIRST_COLUMNS[size], FIRST_COLUMNS[size] << (size - 1));
        let above_last_row = all >> size;
        [
            Self { step: 1, with_next: all & !right },
            Self { step: size, with_next: above_last_row },
            Self { step: size + 1, with_next: above_last_row & !right },
            Self { step: size - 1, with_next: above_last_row & !left },
        ]
    }

    fn forward(self, fields: u128) -> u128 {
        (fields & self.with_next) << self.step
    }

    fn backward(self, fields: u128) -> u128 {
        fields >> self.step & self.with_next
    }

    /// The unbroken run of `marks` through `field`.
    fn run(self, marks: FieldSet, field: Field) -> FieldSet {
        let seed = FieldSet::from(field).0;
        FieldSet((0..MOST_ROWS).fold(seed, |run, _| run | (self.forward(run) | self.backward(run)) & marks.0))
    }
}

/// A whole row, column or diagonal: the fields `first`, `first + step` and so on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(crate) first: usize,
    pub(crate) step: usize,
    pub(crate) length: usize,
}

impl Rules {
    /// The lines that are long enough to win on: the rows, the columns, then the diagonals.
    pub(crate) fn lines(self) -> Vec<Line> {
        let all = self.board().all();
        let mut lines = Vec::new();
        for direction in Direction::all(self.board()) {
            for first in (all - FieldSet(direction.forward(all.0))).iter() {
                let length = direction.run(all, first).len();
                lines.push(Line { first: first.index(), step: direction.step, length });
            }
        }
        lines.retain(|line| line.length >= self.win());
        lines
    }

    /// The same, as sets of fields.
    pub(crate) fn whole_lines(self) -> Vec<FieldSet> {
        let fields = |line: Line| {
            (0..line.length).filter_map(|at| self.board().field(line.first + at * line.step)).collect()
        };
        self.lines().into_iter().map(fields).collect()
    }

    /// The four runs of `marks` that pass through `field`.
    pub(super) fn runs_through(self, marks: FieldSet, field: Field) -> [FieldSet; 4] {
        Direction::all(self.board()).map(|direction| direction.run(marks, field))
    }

    /// The fields, free or not, on which one more mark would make a winning run.
    pub(super) fn completions(self, marks: FieldSet) -> FieldSet {
        let win = self.win();
        if marks.len() + 1 < win {
            return FieldSet(0);
        }
        // `before[k]` holds the fields with at least k marks directly before them.
        let mut before = [self.board().all().0; MOST_ROWS + 1];
        let mut after = before;
        let mut completing = 0;
        for direction in Direction::all(self.board()) {
            for count in 1..=win {
                before[count] = direction.forward(before[count - 1] & marks.0);
                after[count] = direction.backward(after[count - 1] & marks.0);
            }
            for leading in 0..win {
                let trailing = win - 1 - leading;
                let too_long = if self.at_least() { 0 } else { before[leading + 1] | after[trailing + 1] };
                completing |= before[leading] & after[trailing] & !too_long;
            }
        }
        FieldSet(completing)
    }
}
