//! Rows, columns and diagonals, and the fields that would complete a run on them.

use super::board::Board;
use super::field::{Field, FieldSet};
use super::variant::Rules;

const MAX_ROWS: usize = Board::LARGEST.size();

/// The leftmost column of each board size.
const FIRST_COLUMNS: [u128; MAX_ROWS + 1] = {
    let mut columns = [0; MAX_ROWS + 1];
    let mut size = 1;
    while size <= MAX_ROWS {
        columns[size] = ((1 << (size * size)) - 1) / ((1 << size) - 1);
        size += 1;
    }
    columns
};

/// `Rules::completions` of every set of marks in tic-tac-toe itself.
static CLASSIC_COMPLETIONS: [u16; 512] = {
    const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    let (mut completions, mut entry) = ([0; 512], 0);
    while entry < 512 * 8 {
        let lacking = LINES[entry % 8] & !(entry / 8) as u16;
        completions[entry / 8] |= if lacking.count_ones() == 1 {
            lacking
        } else {
            0
        };
        entry += 1;
    }
    completions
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
    const fn all(size: usize) -> [Self; 4] {
        let all: u128 = (1 << (size * size)) - 1;
        let (left, right) = (FIRST_COLUMNS[size], FIRST_COLUMNS[size] << (size - 1));
        let above_last_row = all >> size;
        [
            Self {
                step: 1,
                with_next: all & !right,
            },
            Self {
                step: size,
                with_next: above_last_row,
            },
            Self {
                step: size + 1,
                with_next: above_last_row & !right,
            },
            Self {
                step: size - 1,
                with_next: above_last_row & !left,
            },
        ]
    }

    #[inline(always)]
    fn forward(self, fields: u128) -> u128 {
        (fields & self.with_next) << self.step
    }

    #[inline(always)]
    const fn backward(self, fields: u128) -> u128 {
        fields >> self.step & self.with_next
    }

    /// The unbroken run of `marks` through `field`.
    fn run(self, marks: FieldSet, field: Field) -> FieldSet {
        let seed = FieldSet::from(field).0;
        FieldSet((0..MAX_ROWS).fold(seed, |run, _| {
            run | (self.forward(run) | self.backward(run)) & marks.0
        }))
    }
}

/// Calls a function with the size and the line length as constants, which is several times faster.
macro_rules! for_rules {
    ($rules:expr, $function:ident $arguments:tt) => {
        for_rules!($rules, $function $arguments, [1 2 3 4 5 6 7 8 9 10], 1 2 3 4 5 6 7 8 9 10)
    };
    ($rules:expr, $function:ident $arguments:tt, $wins:tt, $($size:literal)*) => {
        match $rules.size() {
            $($size => for_rules!($rules, $function $arguments, $size, $wins),)*
            _ => unreachable!("there are no such rules"),
        }
    };
    ($rules:expr, $function:ident $arguments:tt, $size:literal, [$($win:literal)*]) => {
        match $rules.win() {
            $($win if const { $win <= $size } => $function::<$size, $win> $arguments,)*
            _ => unreachable!("there are no such rules"),
        }
    };
}

impl Rules {
    /// The lines that are long enough to win on: the rows, the columns, then the diagonals.
    pub(crate) fn whole_lines(self) -> Vec<FieldSet> {
        let all = self.board().all();
        let lines = |direction: Direction| {
            (all - FieldSet(direction.forward(all.0)))
                .iter()
                .map(move |first| direction.run(all, first))
        };
        Direction::all(self.size())
            .into_iter()
            .flat_map(lines)
            .filter(|line| line.len() >= self.win())
            .collect()
    }

    /// The four runs of `marks` that pass through `field`.
    pub(super) fn runs_through(self, marks: FieldSet, field: Field) -> [FieldSet; 4] {
        Direction::all(self.size()).map(|direction| direction.run(marks, field))
    }

    /// A set whose free fields are those on which one more mark wins. Its taken fields mean nothing.
    #[inline(always)]
    pub(crate) fn completions(self, marks: FieldSet) -> FieldSet {
        if self.with_at_least(false) == Self::default() {
            return FieldSet(CLASSIC_COMPLETIONS[marks.0 as usize % 512].into());
        }
        FieldSet(for_rules!(self, completions(marks.0, self.at_least())))
    }

    /// The pairs of `free` fields that would together give `marks` a winning run.
    #[inline]
    pub(super) fn winning_pairs(
        self,
        marks: FieldSet,
        free: FieldSet,
        mut visit: impl FnMut(FieldSet),
    ) {
        for (mut starts, window) in for_rules!(self, lacking_two(marks.0, free.0, self.at_least()))
        {
            while starts != 0 {
                visit(FieldSet(window << starts.trailing_zeros()) & free);
                starts &= starts - 1;
            }
        }
    }
}

/// Repeats a block for each of the four directions, so that each has constant shifts.
macro_rules! in_each_direction {
    ($size:ident, $win:ident, |$windows:ident| $body:expr) => {
        in_each_direction!($size, $win, $windows, $body, 0 1 2 3)
    };
    ($size:ident, $win:ident, $windows:ident, $body:expr, $($number:literal)*) => {
        [$({
            let $windows = const { Windows::<$win>::new($size, Direction::all($size)[$number]) };
            $body
        }),*]
    };
}

/// The stretches of W fields in one direction. A set of them is the set of their first fields.
#[derive(Clone, Copy)]
struct Windows<const W: usize> {
    direction: Direction,
    all: u128,
    /// Those that have another field of the board after them.
    with_next: u128,
}

impl<const W: usize> Windows<W> {
    const fn new(size: usize, direction: Direction) -> Self {
        let (mut all, mut length) = ((1 << (size * size)) - 1, 1);
        while length < W {
            (all, length) = (direction.backward(all), length + 1);
        }
        Self {
            direction,
            all,
            with_next: direction.backward(all),
        }
    }

    /// Under the exact rule, a mark just before or after a window spoils it.
    #[inline(always)]
    fn that_can_win(self, marks: u128, at_least: bool) -> u128 {
        let beside =
            self.direction.forward(marks) | marks >> (W * self.direction.step) & self.with_next;
        if at_least {
            self.all
        } else {
            self.all & !beside
        }
    }

    /// All the fields of these windows.
    #[inline(always)]
    fn fields(self, windows: u128) -> u128 {
        self.by_doubling(windows, |fields, shift| fields | fields << shift)
    }

    /// The windows that lie within `fields`, and some bits that are no windows.
    #[inline(always)]
    fn within(self, fields: u128) -> u128 {
        self.by_doubling(fields, |windows, shift| windows & windows >> shift)
    }

    /// Takes a fact about single fields to one about W, with `extend` by so many bits.
    #[inline(always)]
    fn by_doubling(self, mut bits: u128, extend: impl Fn(u128, usize) -> u128) -> u128 {
        let mut length = 1;
        while length < W {
            let more = length.min(W - length);
            (bits, length) = (extend(bits, more * self.direction.step), length + more);
        }
        bits
    }
}

#[inline(never)]
fn completions<const N: usize, const W: usize>(marks: u128, at_least: bool) -> u128 {
    let marks = marks & ((1 << (N * N)) - 1);
    let [across, down, falling, rising] = in_each_direction!(N, W, |windows| {
        let (mut lacks_none, mut at_most_one) = (marks, u128::MAX);
        for place in 1..W {
            let mark = marks >> (place * windows.direction.step);
            (lacks_none, at_most_one) = (lacks_none & mark, lacks_none | at_most_one & mark);
        }
        windows.fields(at_most_one & windows.that_can_win(marks, at_least))
    });
    across | down | falling | rising
}

/// Per direction: the windows that have two free fields and else `marks`, and the fields of a
/// window at field 0.
fn lacking_two<const N: usize, const W: usize>(
    marks: u128,
    free: u128,
    at_least: bool,
) -> [(u128, u128); 4] {
    let all = (1 << (N * N)) - 1;
    let (marks, free) = (marks & all, free & all);
    in_each_direction!(N, W, |windows| {
        let (mut lacks_none, mut at_most_one, mut at_most_two) = (marks, u128::MAX, u128::MAX);
        for place in 1..W {
            let mark = marks >> (place * windows.direction.step);
            (lacks_none, at_most_one, at_most_two) = (
                lacks_none & mark,
                lacks_none | at_most_one & mark,
                at_most_one | at_most_two & mark,
            );
        }
        let open = windows.within(marks | free) & windows.that_can_win(marks, at_least);
        (at_most_two & !at_most_one & open, windows.fields(1))
    })
}
