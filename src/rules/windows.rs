//! Lists the windows of a board. A *window* is a stretch of neighbouring fields on a line that is
//! just long enough to win.
//!
//! Its *flanks* are the fields just before and after it. A player has won exactly if it has all
//! fields of some window and none of that window's flanks. Where longer runs win too, a window has
//! no flanks.

use std::ops::{Index, IndexMut, Range};

use super::bit_set::BitSet;
use super::board::Board;
use super::field::{Field, FieldSet};
use super::lines::DIRECTION_COUNT;
use super::variant::Rules;

/// No board has more windows. As a power of two it spares the checks of an index.
pub(super) const MAX_WINDOWS: usize =
    (DIRECTION_COUNT * Board::LARGEST.field_count()).next_power_of_two();

/// The number of a window. Those of one line follow each other.
pub(crate) type Window = u16;

/// A value for each window.
#[derive(Clone)]
pub(super) struct PerWindow<T>(pub(super) [T; MAX_WINDOWS]);

impl<T> Index<Window> for PerWindow<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, window: Window) -> &T {
        &self.0[usize::from(window) % MAX_WINDOWS]
    }
}

impl<T> IndexMut<Window> for PerWindow<T> {
    #[inline(always)]
    fn index_mut(&mut self, window: Window) -> &mut T {
        &mut self.0[usize::from(window) % MAX_WINDOWS]
    }
}

/// All windows of a board that has at most `WORDS` times 64 fields.
pub(crate) struct Windows<const WORDS: usize> {
    rules: Rules,
    /// The fields of each window.
    fields: Vec<BitSet<WORDS>>,
    /// The direction of each window.
    directions: Vec<u8>,
    /// Has an entry for each field.
    touching: Vec<Touching>,
}

/// The windows that one field touches.
#[derive(Clone, Default)]
struct Touching {
    /// Those that it is part of.
    through: Vec<Window>,
    /// The same, line by line. A line that is too short to win on has none.
    by_line: [Range<Window>; DIRECTION_COUNT],
    /// Those whose run a mark on it would make too long.
    flanked: Vec<Window>,
}

impl<const WORDS: usize> Windows<WORDS> {
    pub(crate) fn new(rules: Rules) -> Self {
        let mut windows = Self {
            rules,
            fields: Vec::new(),
            directions: Vec::new(),
            touching: vec![Touching::default(); rules.board().field_count()],
        };
        for (direction, lines) in rules.whole_lines_by_direction().into_iter().enumerate() {
            for line in lines {
                windows.add_line(line, direction);
            }
        }
        windows
    }

    fn add_line(&mut self, line: FieldSet, direction: usize) {
        let line: Vec<Field> = line.iter().collect();
        let first = self.count();
        for start in 0..=line.len() - self.rules.win() {
            self.add(&line, start);
            self.directions.push(direction as u8);
        }
        for field in line {
            let touching = &mut self.touching[field];
            let earlier = touching.through.partition_point(|&window| window < first);
            let on_this_line = &touching.through[earlier..];
            let start = on_this_line[0];
            touching.by_line[direction] = start..start + on_this_line.len() as Window;
        }
    }

    /// Adds the window that begins at `line[start]`.
    fn add(&mut self, line: &[Field], start: usize) {
        let window = self.count();
        let (before, rest) = line.split_at(start);
        let (inside, after) = rest.split_at(self.rules.win());

        self.fields.push(inside.iter().copied().collect());
        for &field in inside {
            self.touching[field].through.push(window);
        }

        // Where longer runs win too, a mark beside a window does it no harm.
        if self.rules.at_least() {
            return;
        }
        for &flank in before.last().into_iter().chain(after.first()) {
            self.touching[flank].flanked.push(window);
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn count(&self) -> Window {
        self.fields.len() as Window
    }

    #[inline(always)]
    pub(crate) fn fields(&self, window: Window) -> BitSet<WORDS> {
        self.fields[usize::from(window)]
    }

    /// A number below [`DIRECTION_COUNT`], which all windows that run the same way have.
    #[inline(always)]
    pub(crate) fn direction(&self, window: Window) -> usize {
        usize::from(self.directions[usize::from(window)])
    }

    /// The windows that `field` is part of.
    #[inline(always)]
    pub(crate) fn through(&self, field: Field) -> &[Window] {
        &self.touching[field].through
    }

    /// The windows that `field` is part of, on each of its lines.
    #[inline(always)]
    pub(crate) fn by_line(&self, field: Field) -> &[Range<Window>; DIRECTION_COUNT] {
        &self.touching[field].by_line
    }

    /// The windows whose run a mark on `field` would make too long to win.
    #[inline(always)]
    pub(crate) fn flanked_by(&self, field: Field) -> &[Window] {
        &self.touching[field].flanked
    }
}
