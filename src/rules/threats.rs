//! Finds the fields on which one or two more marks would give a player a winning run.
//!
//! A *window* is a stretch of neighbouring fields on a line that is just long enough to win. In
//! plain terms the search is this:
//!
//! ```text
//! for each of the four directions:
//!     for each window in that direction:
//!         count the fields of the window that lack the player's mark
//!         if the count is right, and no mark beside the window makes the run too long:
//!             report the fields of the window
//! ```
//!
//! The inner loop is done for all windows at once. A set of windows is a `u128` with a bit at the
//! first field of each. Shifting the marks back by N steps then puts the Nth field of every window
//! on that window's bit.

use super::field::FieldSet;
use super::lines::{Direction, all_fields};
use super::variant::Rules;

/// Calls `function::<SIZE, WIN>(arguments)` with the size and the line length of `rules`.
///
/// Each pair gets its own copy of the function, in which all shifts and masks are constants. That
/// is several times faster than one function for all.
macro_rules! call_with_constants {
    ($rules:expr, $function:ident $arguments:tt) => {
        call_with_constants!(
            @match_size $rules, $function $arguments,
            sizes [1 2 3 4 5 6 7 8 9 10], wins [1 2 3 4 5 6 7 8 9 10]
        )
    };
    (@match_size $rules:expr, $function:ident $arguments:tt,
        sizes [$($size:literal)*], wins $wins:tt
    ) => {
        match $rules.size() {
            $($size => call_with_constants!(
                @match_win $rules, $function $arguments, size $size, wins $wins
            ),)*
            _ => unreachable!("there are no such rules"),
        }
    };
    (@match_win $rules:expr, $function:ident $arguments:tt,
        size $size:literal, wins [$($win:literal)*]
    ) => {
        match $rules.win() {
            $($win if const { $win <= $size } => $function::<$size, $win> $arguments,)*
            _ => unreachable!("there are no such rules"),
        }
    };
}

impl Rules {
    /// The fields on which one more mark would give `marks` a winning run.
    ///
    /// The set can also hold fields that are taken, so the caller must look only at free ones.
    #[inline(always)]
    pub(crate) fn completions(self, marks: FieldSet) -> FieldSet {
        if self.is_classic() {
            // The remainder changes nothing, but spares the check of the index.
            let index = marks.0 as usize % CLASSIC_SETS;
            return FieldSet::from_small(CLASSIC_COMPLETIONS[index]);
        }
        let fields = call_with_constants!(self, completions(marks.0, self.at_least()));
        FieldSet(fields)
    }

    /// Shows `visit` each pair of `free` fields that would together give `marks` a winning run.
    /// A pair is shown once for each window that lacks it.
    #[inline]
    pub(super) fn visit_winning_pairs(
        self,
        marks: FieldSet,
        free: FieldSet,
        mut visit: impl FnMut(FieldSet),
    ) {
        let found_per_direction =
            call_with_constants!(self, lacking_two(marks.0, free.0, self.at_least()));
        for found in found_per_direction {
            for start in FieldSet(found.starts).iter() {
                let window = FieldSet(found.shape << start.index());
                visit(window & free);
            }
        }
    }
}

/// The number of different sets of fields on the 3x3 board.
const CLASSIC_SETS: usize = 1 << 9;

/// The completions of every set of marks in tic-tac-toe itself, where a table is faster still.
static CLASSIC_COMPLETIONS: [u16; CLASSIC_SETS] = {
    let mut table = [0; CLASSIC_SETS];
    let mut marks = 0;
    while marks < CLASSIC_SETS {
        table[marks] = classic_completions(marks as u16);
        marks += 1;
    }
    table
};

const fn classic_completions(marks: u16) -> u16 {
    // Each octal digit is one row of the board.
    const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    let mut completions = 0;
    let mut line = 0;
    while line < LINES.len() {
        let lacking = LINES[line] & !marks;
        if lacking.count_ones() == 1 {
            completions |= lacking;
        }
        line += 1;
    }
    completions
}

/// Does the work of [`Rules::completions`] for one size and line length.
#[inline(never)]
fn completions<const SIZE: usize, const WIN: usize>(marks: u128, at_least: bool) -> u128 {
    // The mask tells the compiler that a small board needs only the low half of the bits.
    let marks = marks & const { all_fields(SIZE) };
    Windows::<SIZE, WIN>::RIGHT.completions(marks, at_least)
        | Windows::<SIZE, WIN>::DOWN.completions(marks, at_least)
        | Windows::<SIZE, WIN>::DOWN_RIGHT.completions(marks, at_least)
        | Windows::<SIZE, WIN>::DOWN_LEFT.completions(marks, at_least)
}

/// Finds the windows that two more marks would fill and win with, in each direction.
fn lacking_two<const SIZE: usize, const WIN: usize>(
    marks: u128,
    free: u128,
    at_least: bool,
) -> [FoundWindows; 4] {
    // The masks tell the compiler that a small board needs only the low half of the bits.
    let marks = marks & const { all_fields(SIZE) };
    let free = free & const { all_fields(SIZE) };
    [
        Windows::<SIZE, WIN>::RIGHT.lacking_two(marks, free, at_least),
        Windows::<SIZE, WIN>::DOWN.lacking_two(marks, free, at_least),
        Windows::<SIZE, WIN>::DOWN_RIGHT.lacking_two(marks, free, at_least),
        Windows::<SIZE, WIN>::DOWN_LEFT.lacking_two(marks, free, at_least),
    ]
}

/// Some windows that all run in the same direction.
struct FoundWindows {
    /// The first field of each window.
    starts: u128,
    /// The bits of a window that starts at field 0. Shifted by a start, they are its fields.
    shape: u128,
}

/// Sets of windows by how many of their fields lack a mark. They also have bits at which no window
/// starts, which the caller must mask out.
struct Lacking {
    at_most_one: u128,
    at_most_two: u128,
}

/// The windows of `WIN` fields in one direction, on a board of `SIZE` x `SIZE`.
#[derive(Clone, Copy)]
struct Windows<const SIZE: usize, const WIN: usize> {
    direction: Direction,
    /// Every window that fits on the board.
    all: u128,
    /// The windows that have another field of the board after their last one.
    with_next: u128,
}

impl<const SIZE: usize, const WIN: usize> Windows<SIZE, WIN> {
    const RIGHT: Self = Self::new(Direction::right(SIZE));
    const DOWN: Self = Self::new(Direction::down(SIZE));
    const DOWN_RIGHT: Self = Self::new(Direction::down_right(SIZE));
    const DOWN_LEFT: Self = Self::new(Direction::down_left(SIZE));

    const fn new(direction: Direction) -> Self {
        // A window starts wherever `WIN - 1` steps forward stay on the board.
        let mut all = all_fields(SIZE);
        let mut length = 1;
        while length < WIN {
            all = direction.backward(all);
            length += 1;
        }
        Self {
            direction,
            all,
            with_next: direction.backward(all),
        }
    }

    /// All fields of the windows that at most one more mark would fill and win with.
    #[inline(always)]
    fn completions(self, marks: u128, at_least: bool) -> u128 {
        let windows = self.lacking(marks).at_most_one & self.that_can_win(marks, at_least);
        self.fields_of(windows)
    }

    /// The windows that two more marks on `free` fields would fill and win with.
    #[inline(always)]
    fn lacking_two(self, marks: u128, free: u128, at_least: bool) -> FoundWindows {
        let lacking = self.lacking(marks);
        let exactly_two = lacking.at_most_two & !lacking.at_most_one;
        let open = self.within(marks | free) & self.that_can_win(marks, at_least);
        FoundWindows {
            starts: exactly_two & open,
            shape: self.fields_of(1),
        }
    }

    /// Counts the fields without a mark, in all windows at once, from first to last field.
    #[inline(always)]
    fn lacking(self, marks: u128) -> Lacking {
        let mut none = marks;
        let mut at_most_one = u128::MAX;
        let mut at_most_two = u128::MAX;
        for steps in 1..WIN {
            let has_mark = marks >> (steps * self.direction.step);
            // A window stays within a limit if it was below it, or if this field has a mark.
            at_most_two = at_most_one | (at_most_two & has_mark);
            at_most_one = none | (at_most_one & has_mark);
            none &= has_mark;
        }
        Lacking {
            at_most_one,
            at_most_two,
        }
    }

    /// The windows that would win if they were filled. Unless longer runs win too, a mark just
    /// before or after a window spoils it.
    #[inline(always)]
    fn that_can_win(self, marks: u128, at_least: bool) -> u128 {
        let with_mark_before = self.direction.forward(marks);
        let with_mark_after = (marks >> (WIN * self.direction.step)) & self.with_next;
        if at_least {
            self.all
        } else {
            self.all & !(with_mark_before | with_mark_after)
        }
    }

    /// All fields of these windows.
    #[inline(always)]
    fn fields_of(self, windows: u128) -> u128 {
        self.extend_to_window(windows, |fields, shift| fields | (fields << shift))
    }

    /// The windows that lie wholly within `fields`, and some bits at which no window starts.
    #[inline(always)]
    fn within(self, fields: u128) -> u128 {
        self.extend_to_window(fields, |starts, shift| starts & (starts >> shift))
    }

    /// Turns `bits` that speak of stretches of one field into bits that speak of whole windows.
    ///
    /// `join` combines the stretches with those that are `shift` bits away. Each call doubles
    /// their length, so a window of eight fields takes three calls and not seven.
    #[inline(always)]
    fn extend_to_window(self, mut bits: u128, join: impl Fn(u128, usize) -> u128) -> u128 {
        let mut length = 1;
        while length < WIN {
            let added = length.min(WIN - length);
            bits = join(bits, added * self.direction.step);
            length += added;
        }
        bits
    }
}
