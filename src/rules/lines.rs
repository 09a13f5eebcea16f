//! Rows, columns and diagonals, and the runs of marks along them.
//!
//! A set of fields has bit N for field N, so one shift moves all its fields a step along a line.

use super::board::Board;
use super::field::{Field, FieldSet};
use super::variant::Rules;

/// One of the four ways that a line can run, on a board of one size.
#[derive(Clone, Copy)]
pub(super) struct Direction {
    /// The difference between the numbers of neighbouring fields.
    pub(super) step: usize,
    /// The fields from which a step forward stays on the board.
    with_next: u128,
}

impl Direction {
    /// Along a row, to the right.
    pub(super) const fn right(size: usize) -> Self {
        Self {
            step: 1,
            with_next: all_fields(size) & !last_column(size),
        }
    }

    /// Along a column.
    pub(super) const fn down(size: usize) -> Self {
        Self {
            step: size,
            with_next: above_last_row(size),
        }
    }

    pub(super) const fn down_right(size: usize) -> Self {
        Self {
            step: size + 1,
            with_next: above_last_row(size) & !last_column(size),
        }
    }

    pub(super) const fn down_left(size: usize) -> Self {
        Self {
            step: size - 1,
            with_next: above_last_row(size) & !first_column(size),
        }
    }

    fn all(size: usize) -> [Self; 4] {
        [
            Self::right(size),
            Self::down(size),
            Self::down_right(size),
            Self::down_left(size),
        ]
    }

    /// Moves each of `fields` a step forward, and drops those that leave the board.
    #[inline(always)]
    pub(super) fn forward(self, fields: u128) -> u128 {
        (fields & self.with_next) << self.step
    }

    /// Moves each of `fields` a step backward, and drops those that leave the board.
    #[inline(always)]
    pub(super) const fn backward(self, fields: u128) -> u128 {
        (fields >> self.step) & self.with_next
    }

    /// The unbroken run of `marks` through `field`.
    fn run_through(self, marks: FieldSet, field: Field) -> FieldSet {
        let mut run = FieldSet::from(field).0;
        // The run grows by a field at each end, as often as the longest line can need.
        for _ in 0..Board::LARGEST.size() {
            let neighbours = self.forward(run) | self.backward(run);
            run |= neighbours & marks.0;
        }
        FieldSet(run)
    }
}

/// The bits of all fields of the board of this size.
pub(super) const fn all_fields(size: usize) -> u128 {
    (1 << (size * size)) - 1
}

const fn above_last_row(size: usize) -> u128 {
    all_fields(size) >> size
}

const fn first_column(size: usize) -> u128 {
    let mut column = 0;
    let mut row = 0;
    while row < size {
        column |= 1 << (row * size);
        row += 1;
    }
    column
}

const fn last_column(size: usize) -> u128 {
    first_column(size) << (size - 1)
}

impl Rules {
    /// The lines from edge to edge that are long enough to win on: first the rows, then the
    /// columns, then the diagonals.
    pub(crate) fn whole_lines(self) -> Vec<FieldSet> {
        let all = self.board().all();
        let mut lines = Vec::new();
        for direction in Direction::all(self.size()) {
            // A line starts on a field that no step forward leads to.
            let starts = all - FieldSet(direction.forward(all.0));
            for start in starts.iter() {
                let line = direction.run_through(all, start);
                if line.len() >= self.win() {
                    lines.push(line);
                }
            }
        }
        lines
    }

    /// The unbroken runs of `marks` through `field`, along its row, its column, and its diagonals
    /// down to the right and down to the left.
    pub(crate) fn runs_through(self, marks: FieldSet, field: Field) -> [FieldSet; 4] {
        Direction::all(self.size()).map(|direction| direction.run_through(marks, field))
    }
}
