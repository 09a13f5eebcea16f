//! Finds the fields on which one or two more marks would give a player a winning run.
//!
//! A *window* is a stretch of neighbouring fields on a line that is just long enough to win. In
//! plain terms the search is this:
//!
//! ```text
//! for each of the four directions:
//!     for each window in that direction that has only the player's marks and free fields:
//!         count its free fields
//!         if the count is right, and no mark beside the window makes the run too long:
//!             report its free fields
//! ```
//!
//! The inner loop is done for all windows at once. A set of windows is held as the set of
//! their first fields. Shifting the marks back by N steps then puts the Nth field of every window
//! on that window's bit. The outer loop is done in the four lanes of a vector.
//!
//! The vector instructions are picked at run time, and only code that is inlined into `dispatch!`
//! is compiled with them.

use fearless_simd::{Level, Simd, dispatch};

use super::field::FieldSet;
use super::four_ways::{FourSets, FourWays};
use super::player::PerPlayer;
use super::variant::Rules;

impl Rules {
    /// The `free` fields on which one more mark would give `marks` a winning run.
    #[inline(always)]
    pub(crate) fn completions(self, marks: FieldSet, free: FieldSet) -> FieldSet {
        if self.is_classic() {
            // The remainder changes nothing, but spares the check of the index.
            let index = usize::from(marks.to_small()) % CLASSIC_SETS;
            return FieldSet::from_small(CLASSIC_COMPLETIONS[index]) & free;
        }
        self.search(&Completions { marks, free })
    }

    /// Counts the winning pairs of `free` fields for the `marks` of each player, once for each
    /// window that lacks one.
    #[inline(always)]
    pub(super) fn pair_counts(
        self,
        marks: PerPlayer<FieldSet>,
        free: FieldSet,
    ) -> PerPlayer<PairCounts> {
        self.search(&WinningPairs { marks, free })
    }

    #[inline(always)]
    fn search<T: LineSearch>(self, search: &T) -> T::Found {
        dispatch!(Level::new(), simd => match self.board().field_count() {
            ..=64 => self.search_in_words::<_, T, 1>(simd, search),
            65..=128 => self.search_in_words::<_, T, 2>(simd, search),
            _ => self.search_in_words::<_, T, 4>(simd, search),
        })
    }

    /// The usual lengths get code of their own, in which the loops are unrolled.
    #[inline(always)]
    fn search_in_words<S: Simd, T: LineSearch, const WORDS: usize>(
        self,
        simd: S,
        search: &T,
    ) -> T::Found {
        let windows = BoardWindows::<S, WORDS> {
            ways: FourWays::of(simd, self.board()),
            length: self.win(),
            at_least: self.at_least(),
        };
        match windows.length {
            4 => search.run(BoardWindows {
                length: 4,
                ..windows
            }),
            5 => search.run(BoardWindows {
                length: 5,
                ..windows
            }),
            _ => search.run(windows),
        }
    }
}

/// A closure that suits every instruction set and every size of board.
trait LineSearch {
    type Found;

    fn run<S: Simd, const WORDS: usize>(&self, windows: BoardWindows<S, WORDS>) -> Self::Found;
}

struct Completions {
    marks: FieldSet,
    free: FieldSet,
}

impl LineSearch for Completions {
    type Found = FieldSet;

    #[inline(always)]
    fn run<S: Simd, const WORDS: usize>(&self, windows: BoardWindows<S, WORDS>) -> FieldSet {
        windows.completions(self.marks, self.free)
    }
}

struct WinningPairs {
    marks: PerPlayer<FieldSet>,
    free: FieldSet,
}

impl LineSearch for WinningPairs {
    type Found = PerPlayer<PairCounts>;

    #[inline(always)]
    fn run<S: Simd, const WORDS: usize>(&self, windows: BoardWindows<S, WORDS>) -> Self::Found {
        PerPlayer {
            x: windows.pair_counts(self.marks.x, self.free),
            o: windows.pair_counts(self.marks.o, self.free),
        }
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

/// The windows of a board of at most `64 * WORDS` fields.
#[derive(Clone, Copy)]
struct BoardWindows<S: Simd, const WORDS: usize> {
    ways: FourWays<S, WORDS>,
    /// The number of fields in a window.
    length: usize,
    /// Whether longer runs win too.
    at_least: bool,
}

/// The windows that a player can still fill, by how many of their fields are free.
struct Lacking<S: Simd, const WORDS: usize> {
    one: FourSets<S, WORDS>,
    two: FourSets<S, WORDS>,
}

impl<S: Simd, const WORDS: usize> BoardWindows<S, WORDS> {
    /// Does the work of [`Rules::completions`].
    #[inline(always)]
    fn completions(self, marks: FieldSet, free: FieldSet) -> FieldSet {
        let windows = self.lacking(marks, free).one;
        // This is the usual case. The processor guesses it, and goes on with the game meanwhile.
        if windows.are_empty() {
            return FieldSet::EMPTY;
        }
        let (fields, _) = self.fields_of_unspoiled(windows, marks);
        fields.united() & free
    }

    /// Does the work of [`Rules::pair_counts`].
    #[inline(always)]
    fn pair_counts(self, marks: FieldSet, free: FieldSet) -> PairCounts {
        let windows = self.lacking(marks, free).two;
        if windows.are_empty() {
            return PairCounts::default();
        }
        let (in_any, in_several) = self.fields_of_unspoiled(windows, marks);
        PairCounts {
            at_least_one: in_any.united() & free,
            at_least_two: (in_several | in_any.shared()).united() & free,
        }
    }

    /// Counts the fields without a mark, in all windows at once, from first to last field.
    #[inline(always)]
    fn lacking(self, marks: FieldSet, free: FieldSet) -> Lacking<S, WORDS> {
        let mut open = self.ways.in_each(marks | free);
        let can_go_on = open & self.ways.with_next;
        let mut has_mark = self.ways.in_each(marks);
        let mut none = has_mark;
        let mut at_most_one = self.ways.in_each(FieldSet::FULL);
        let mut at_most_two = at_most_one;
        for _ in 1..self.length {
            open = can_go_on & self.ways.shifted_down(open);
            has_mark = self.ways.shifted_down(has_mark);
            // A window stays within a limit if it was below it, or if this field has a mark.
            at_most_two = at_most_one | (at_most_two & has_mark);
            at_most_one = none | (at_most_one & has_mark);
            none = none & has_mark;
        }
        Lacking {
            one: (at_most_one - none) & open,
            two: (at_most_two - at_most_one) & open,
        }
    }

    /// The fields in any of the `windows`, and those in several. Unless longer runs win too, one of
    /// the `marks` just before or after a window spoils it, and it does not count.
    #[inline(always)]
    fn fields_of_unspoiled(
        self,
        windows: FourSets<S, WORDS>,
        marks: FieldSet,
    ) -> (FourSets<S, WORDS>, FourSets<S, WORDS>) {
        let mut fields = windows;
        if !self.at_least {
            let marks = self.ways.in_each(marks);
            let mut before_a_mark = self.ways.backward(marks);
            for _ in 1..self.length {
                before_a_mark = self.ways.shifted_down(before_a_mark);
            }
            fields = windows - (self.ways.forward(marks) | before_a_mark);
        }
        let mut in_any = fields;
        let mut in_several = self.ways.in_each(FieldSet::EMPTY);
        for _ in 1..self.length {
            fields = self.ways.shifted_up(fields);
            in_several = in_several | (in_any & fields);
            in_any = in_any | fields;
        }
        (in_any, in_several)
    }
}
