//! Rows, columns and diagonals, and the runs of marks along them.
//!
//! A set of fields has bit N for field N, so one shift moves all its fields a step along a line.

use super::board::Board;
use super::field::{Field, FieldSet};
use super::variant::Rules;

/// A line runs in one of so many ways: along a row, a column, or either diagonal.
pub(crate) const DIRECTION_COUNT: usize = 4;

/// One of the four ways that a line can run, on one board.
#[derive(Clone, Copy)]
pub(super) struct Direction {
    /// The difference between the numbers of neighbouring fields.
    pub(super) step: usize,
    /// The fields from which a step forward stays on the board.
    pub(super) with_next: FieldSet,
}

/// The directions of every board, by its rows and then its columns, each less 1.
static DIRECTIONS: [[[Direction; 4]; Board::MAX_SIDE]; Board::MAX_SIDE] = {
    let mut table = [[Direction::work_out(Board::CLASSIC); Board::MAX_SIDE]; Board::MAX_SIDE];
    let mut index = 0;
    while index < Board::LARGEST.field_count() {
        let rows = index / Board::MAX_SIDE + 1;
        let columns = index % Board::MAX_SIDE + 1;
        table[rows - 1][columns - 1] = Direction::work_out(Board::new(rows, columns).unwrap());
        index += 1;
    }
    table
};

impl Direction {
    /// Right, down, down to the right, and down to the left.
    #[inline(always)]
    pub(super) const fn all(board: Board) -> &'static [Self; 4] {
        &DIRECTIONS[board.rows() - 1][board.columns() - 1]
    }

    const fn work_out(board: Board) -> [Self; 4] {
        [
            Self::new(board, 0, 1),
            Self::new(board, 1, 0),
            Self::new(board, 1, 1),
            Self::new(board, 1, -1),
        ]
    }

    /// The direction in which a step goes so many rows `down` and columns to the `right`.
    const fn new(board: Board, down: usize, right: isize) -> Self {
        let columns = board.columns();
        let mut with_next = FieldSet::EMPTY;
        let mut field = 0;
        while field < (board.rows() - down) * columns {
            // A step off the left edge wraps round to a column far beyond the right one.
            let next_column = (field % columns).wrapping_add_signed(right);
            if next_column < columns {
                with_next = with_next.union(FieldSet::of_number(field));
            }
            field += 1;
        }
        Self {
            step: (down * columns).wrapping_add_signed(right),
            with_next,
        }
    }

    /// Moves each of `fields` a step forward, and drops those that leave the board.
    #[inline(always)]
    fn forward(self, fields: FieldSet) -> FieldSet {
        (fields & self.with_next).shifted_up(self.step)
    }

    /// Moves each of `fields` a step backward, and drops those that leave the board.
    #[inline(always)]
    fn backward(self, fields: FieldSet) -> FieldSet {
        fields.shifted_down(self.step) & self.with_next
    }

    /// The unbroken run of `marks` through `field`.
    fn run_through(self, marks: FieldSet, field: Field) -> FieldSet {
        let mut run = FieldSet::from(field);
        loop {
            let neighbours = self.forward(run) | self.backward(run);
            let longer = run | (neighbours & marks);
            if longer == run {
                return run;
            }
            run = longer;
        }
    }
}

impl Rules {
    /// The lines from edge to edge that are long enough to win on: first the rows, then the
    /// columns, then the diagonals.
    #[cfg(feature = "cli")]
    pub(crate) fn whole_lines(self) -> Vec<FieldSet> {
        self.whole_lines_by_direction().concat()
    }

    /// The same lines, in a list for each direction.
    pub(super) fn whole_lines_by_direction(self) -> [Vec<FieldSet>; DIRECTION_COUNT] {
        let all = self.board().all();
        Direction::all(self.board()).map(|direction| {
            // A line starts on a field that no step forward leads to.
            let starts = all - direction.forward(all);
            let lines = starts.iter().map(|start| direction.run_through(all, start));
            lines.filter(|line| line.len() >= self.win()).collect()
        })
    }

    /// The unbroken runs of `marks` through `field`, along its row, its column, and its diagonals
    /// down to the right and down to the left.
    #[cfg(feature = "cli")]
    pub(crate) fn runs_through(self, marks: FieldSet, field: Field) -> [FieldSet; 4] {
        Direction::all(self.board()).map(|direction| direction.run_through(marks, field))
    }
}
