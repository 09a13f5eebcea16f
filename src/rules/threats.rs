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
//! The inner loop is done for all windows at once. A set of windows is held as the set of
//! their first fields. Shifting the marks back by N steps then puts the Nth field of every window
//! on that window's bit.

use super::board::Board;
use super::field::FieldSet;
use super::lines::Direction;
use super::variant::Rules;

/// Calls `method(arguments)` on the [`BoardWindows`] of `rules`.
///
/// The usual squares get a copy of the method for each length of a line, in which all shifts and
/// masks are constants. That is several times faster than the one copy for all other boards.
macro_rules! call_on_windows {
    ($rules:expr, $method:ident $arguments:tt) => {
        call_on_windows!(
            @match_size $rules, $method $arguments,
            sizes [3 4 5 6 7 8 9 10 15], wins [2 3 4 5 6 7 8 9 10]
        )
    };
    (@match_size $rules:expr, $method:ident $arguments:tt,
        sizes [$($size:literal)*], wins $wins:tt
    ) => {
        match $rules.board().size() {
            $(Some($size) => call_on_windows!(
                @match_win $rules, $method $arguments, size $size, wins $wins
            ),)*
            _ => AnyBoard($rules).$method $arguments,
        }
    };
    (@match_win $rules:expr, $method:ident $arguments:tt,
        size $size:literal, wins [$($win:literal)*]
    ) => {
        match $rules.win() {
            $($win if const { $win <= $size } => Square::<$size, $win>.$method $arguments,)*
            _ => AnyBoard($rules).$method $arguments,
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
            let index = usize::from(marks.to_small()) % CLASSIC_SETS;
            return FieldSet::from_small(CLASSIC_COMPLETIONS[index]);
        }
        call_on_windows!(self, completions(marks, self.at_least()))
    }

    /// Counts the winning pairs of `free` fields for `marks`, once for each window that lacks one.
    #[inline]
    pub(super) fn pair_counts(self, marks: FieldSet, free: FieldSet) -> PairCounts {
        call_on_windows!(self, pair_counts(marks, free, self.at_least()))
    }
}

/// Counts in how many of a player's winning pairs each field is, up to two. A *winning pair* is two
/// free fields that would together give the player a winning run.
#[derive(Default)]
pub(crate) struct PairCounts {
    /// The fields on which a mark makes a threat.
    pub(crate) at_least_one: FieldSet,
    /// The fields that may be forks. Such a field is no fork if all its pairs are the same pair.
    pub(crate) at_least_two: FieldSet,
}

impl PairCounts {
    #[inline(always)]
    pub(crate) fn add(&mut self, pair: FieldSet) {
        self.at_least_two = self.at_least_two | (self.at_least_one & pair);
        self.at_least_one = self.at_least_one | pair;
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

/// The windows of a whole board.
trait BoardWindows: Sized {
    /// All fields of the board.
    fn fields(&self) -> FieldSet;

    fn by_direction(&self) -> [ThreatWindows; 4];

    /// Does the work of [`Rules::completions`].
    #[inline(never)]
    fn completions(self, marks: FieldSet, at_least: bool) -> FieldSet {
        // The masks tell the compiler which words a board has no use for.
        let marks = marks & self.fields();
        let [right, down, down_right, down_left] = self.by_direction();
        let completions = right.completions(marks, at_least)
            | down.completions(marks, at_least)
            | down_right.completions(marks, at_least)
            | down_left.completions(marks, at_least);
        completions & self.fields()
    }

    /// Does the work of [`Rules::pair_counts`].
    #[inline(never)]
    fn pair_counts(self, marks: FieldSet, free: FieldSet, at_least: bool) -> PairCounts {
        // The masks tell the compiler which words a board has no use for.
        let marks = marks & self.fields();
        let free = free & self.fields();
        let [right, down, down_right, down_left] = self.by_direction();
        let mut counts = PairCounts::default();
        right.count_windows_lacking_two(marks, free, at_least, &mut counts);
        down.count_windows_lacking_two(marks, free, at_least, &mut counts);
        down_right.count_windows_lacking_two(marks, free, at_least, &mut counts);
        down_left.count_windows_lacking_two(marks, free, at_least, &mut counts);
        PairCounts {
            at_least_one: counts.at_least_one & free,
            at_least_two: counts.at_least_two & free,
        }
    }
}

/// A board whose windows are known when the program is compiled.
struct Square<const SIZE: usize, const WIN: usize>;

impl<const SIZE: usize, const WIN: usize> BoardWindows for Square<SIZE, WIN> {
    #[inline(always)]
    fn fields(&self) -> FieldSet {
        const { Board::square(SIZE).unwrap().all() }
    }

    #[inline(always)]
    fn by_direction(&self) -> [ThreatWindows; 4] {
        const { ThreatWindows::by_direction(Board::square(SIZE).unwrap(), WIN) }
    }
}

/// A board whose windows are worked out at each call.
struct AnyBoard(Rules);

impl BoardWindows for AnyBoard {
    #[inline(always)]
    fn fields(&self) -> FieldSet {
        self.0.board().all()
    }

    #[inline(always)]
    fn by_direction(&self) -> [ThreatWindows; 4] {
        ThreatWindows::by_direction(self.0.board(), self.0.win())
    }
}

/// Sets of windows by how many of their fields lack a mark. They also have bits at which no window
/// starts, which the caller must mask out.
struct Lacking {
    at_most_one: FieldSet,
    at_most_two: FieldSet,
}

/// The windows of a board in one direction.
#[derive(Clone, Copy)]
struct ThreatWindows {
    direction: Direction,
    /// The number of fields in a window.
    length: usize,
    /// Every window that fits on the board.
    all: FieldSet,
    /// The windows that have another field of the board after their last one.
    with_next: FieldSet,
}

impl ThreatWindows {
    #[inline(always)]
    const fn by_direction(board: Board, length: usize) -> [Self; 4] {
        let [right, down, down_right, down_left] = *Direction::all(board);
        [
            Self::new(board, right, length),
            Self::new(board, down, length),
            Self::new(board, down_right, length),
            Self::new(board, down_left, length),
        ]
    }

    #[inline(always)]
    const fn new(board: Board, direction: Direction, length: usize) -> Self {
        // A window starts wherever `length - 1` steps forward stay on the board.
        let mut all = board.all();
        let mut steps = 1;
        while steps < length {
            all = direction.backward(all);
            steps += 1;
        }
        Self {
            direction,
            length,
            all,
            with_next: direction.backward(all),
        }
    }

    /// All fields of the windows that at most one more mark would fill and win with.
    #[inline(always)]
    fn completions(self, marks: FieldSet, at_least: bool) -> FieldSet {
        let windows = self.lacking(marks).at_most_one & self.that_can_win(marks, at_least);
        self.fields_of(windows)
    }

    /// Adds to `counts` all fields of each window that two more marks on `free` fields would fill
    /// and win with.
    #[inline(always)]
    fn count_windows_lacking_two(
        self,
        marks: FieldSet,
        free: FieldSet,
        at_least: bool,
        counts: &mut PairCounts,
    ) {
        let lacking = self.lacking(marks);
        let exactly_two = lacking.at_most_two - lacking.at_most_one;
        let windows = exactly_two & self.within(marks | free) & self.that_can_win(marks, at_least);
        if windows.is_empty() {
            return;
        }
        for steps in 0..self.length {
            counts.add(windows.shifted_up(steps * self.direction.step));
        }
    }

    /// Counts the fields without a mark, in all windows at once, from first to last field.
    #[inline(always)]
    fn lacking(self, marks: FieldSet) -> Lacking {
        let mut none = marks;
        let mut at_most_one = FieldSet::FULL;
        let mut at_most_two = FieldSet::FULL;
        for steps in 1..self.length {
            let has_mark = marks.shifted_down(steps * self.direction.step);
            // A window stays within a limit if it was below it, or if this field has a mark.
            at_most_two = at_most_one | (at_most_two & has_mark);
            at_most_one = none | (at_most_one & has_mark);
            none = none & has_mark;
        }
        Lacking {
            at_most_one,
            at_most_two,
        }
    }

    /// The windows that would win if they were filled. Unless longer runs win too, a mark just
    /// before or after a window spoils it.
    #[inline(always)]
    fn that_can_win(self, marks: FieldSet, at_least: bool) -> FieldSet {
        let with_mark_before = self.direction.forward(marks);
        let with_mark_after =
            marks.shifted_down(self.length * self.direction.step) & self.with_next;
        if at_least {
            self.all
        } else {
            self.all - (with_mark_before | with_mark_after)
        }
    }

    /// All fields of these windows.
    #[inline(always)]
    fn fields_of(self, windows: FieldSet) -> FieldSet {
        self.extend_to_window(windows, |fields, shift| fields | fields.shifted_up(shift))
    }

    /// The windows that lie wholly within `fields`, and some bits at which no window starts.
    #[inline(always)]
    fn within(self, fields: FieldSet) -> FieldSet {
        self.extend_to_window(fields, |starts, shift| starts & starts.shifted_down(shift))
    }

    /// Turns `bits` that speak of stretches of one field into bits that speak of whole windows.
    ///
    /// `join` combines the stretches with those that are `shift` bits away. Each call doubles
    /// their length, so a window of eight fields takes three calls and not seven.
    #[inline(always)]
    fn extend_to_window(
        self,
        mut bits: FieldSet,
        join: impl Fn(FieldSet, usize) -> FieldSet,
    ) -> FieldSet {
        let mut covered = 1;
        while covered < self.length {
            let added = covered.min(self.length - covered);
            bits = join(bits, added * self.direction.step);
            covered += added;
        }
        bits
    }
}
