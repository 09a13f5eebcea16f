//! A board for searching: every window of W fields in a line, with what each side lacks in it.

use crate::rules::{Field, FieldSet, Rules};

/// 0 is the side that is to move at the start of the search.
pub(super) type Side = usize;

/// No board has more than 342 windows.
const WORDS: usize = 6;

/// Windows are sorted by the marks that they lack up to this many.
const SORTED: usize = 3;

/// What a window is worth by the marks that it lacks, once it has one.
const WORTH: [i32; 6] = [0, 90, 36, 12, 3, 1];

/// Is added to what a window lacks for each mark that spoils it. No window lacks this many.
const SPOILT: u8 = 16;

/// All that a move changes. It is copied, and so needs no undoing.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) free: FieldSet,
    pub(super) worth: [i32; 2],
    /// Per side and number of lacking marks, a bit for each such window.
    lacking: [[[u64; WORDS]; SORTED + 1]; 2],
}

pub(super) struct Windows {
    windows: Vec<FieldSet>,
    /// Per field, the windows that hold it, and those whose run a mark on it would make too long.
    holding: Vec<Vec<usize>>,
    flanked: Vec<Vec<usize>>,
    lacks: [Vec<u8>; 2],
    /// By what a window lacks.
    worth: [i32; 256],
    pub(super) now: Outlook,
}

impl Windows {
    pub(super) fn new(rules: Rules, marks: [FieldSet; 2]) -> Self {
        let (win, count) = (rules.win(), rules.board().field_count());
        let (mut windows, mut holding, mut flanked) =
            (Vec::new(), vec![Vec::new(); count], vec![Vec::new(); count]);
        for line in rules.whole_lines() {
            let fields: Vec<Field> = line.iter().collect();
            for (start, window) in fields.windows(win).enumerate() {
                let flanks = [start.wrapping_sub(1), start + win]
                    .map(|place| fields.get(place).filter(|_| !rules.at_least()));
                flanks
                    .into_iter()
                    .flatten()
                    .for_each(|field| flanked[field.index()].push(windows.len()));
                window
                    .iter()
                    .for_each(|field| holding[field.index()].push(windows.len()));
                windows.push(window.iter().copied().collect());
            }
        }
        let mut board = Self {
            lacks: [vec![SPOILT; windows.len()], vec![SPOILT; windows.len()]],
            worth: std::array::from_fn(|lacks| {
                if lacks < win {
                    WORTH[lacks.min(WORTH.len() - 1)]
                } else {
                    0
                }
            }),
            now: Outlook {
                free: rules.board().all(),
                worth: [0; 2],
                lacking: Default::default(),
            },
            windows,
            holding,
            flanked,
        };
        for side in [0, 1] {
            (0..board.windows.len()).for_each(|window| board.set(side, window, win as u8));
        }
        for side in [0, 1] {
            marks[side].iter().for_each(|field| board.take(side, field));
        }
        board
    }

    #[inline(always)]
    fn set(&mut self, side: Side, window: usize, lacks: u8) {
        let [before, after] = [
            std::mem::replace(&mut self.lacks[side][window], lacks),
            lacks,
        ]
        .map(usize::from);
        self.now.worth[side] += self.worth[after] - self.worth[before];
        // Number 0 takes all that is not sorted.
        for lacks in [before, after].map(|lacks| if lacks <= SORTED { lacks } else { 0 }) {
            self.now.lacking[side][lacks][window / 64] ^= 1 << (window % 64);
        }
    }

    pub(super) fn take(&mut self, side: Side, field: Field) {
        self.now.free = self.now.free - field.into();
        for place in 0..self.holding[field.index()].len() {
            let window = self.holding[field.index()][place];
            self.set(side, window, self.lacks[side][window] - 1);
            self.set(1 - side, window, self.lacks[1 - side][window] + SPOILT);
        }
        for place in 0..self.flanked[field.index()].len() {
            let window = self.flanked[field.index()][place];
            self.set(side, window, self.lacks[side][window] + SPOILT);
        }
    }

    /// `before` is the outlook from before the mark was made.
    pub(super) fn take_back(&mut self, side: Side, field: Field, before: &Outlook) {
        for &window in &self.holding[field.index()] {
            self.lacks[side][window] += 1;
            self.lacks[1 - side][window] -= SPOILT;
        }
        self.flanked[field.index()]
            .iter()
            .for_each(|&window| self.lacks[side][window] -= SPOILT);
        self.now = *before;
    }

    /// Shows `visit` the free fields of each window that lacks so many marks of `side`.
    #[inline(always)]
    pub(super) fn gaps(&self, side: Side, lacking: usize, mut visit: impl FnMut(FieldSet)) {
        for (word, mut bits) in self.now.lacking[side][lacking].into_iter().enumerate() {
            while bits != 0 {
                visit(self.windows[64 * word + bits.trailing_zeros() as usize] & self.now.free);
                bits &= bits - 1;
            }
        }
    }

    pub(super) fn all_gaps(&self, side: Side, lacking: usize) -> FieldSet {
        let mut all = FieldSet::default();
        self.gaps(side, lacking, |gaps| all = all | gaps);
        all
    }

    /// The free fields of the windows through `field` in which `side` lacks two marks.
    pub(super) fn gaps_with(&self, side: Side, field: Field) -> FieldSet {
        let ripe = self.holding[field.index()]
            .iter()
            .filter(|&&window| self.lacks[side][window] == 2);
        ripe.fold(FieldSet::default(), |all, &window| {
            all | self.windows[window]
        }) & self.now.free
    }

    /// The winning fields that a mark on `field` would give `side`.
    pub(super) fn threats_from(&self, side: Side, field: Field) -> FieldSet {
        self.gaps_with(side, field) - field.into()
    }

    pub(super) fn forks(&self, side: Side) -> FieldSet {
        let (mut once, mut again) = (FieldSet::default(), FieldSet::default());
        self.gaps(side, 2, |pair| {
            (again, once) = (again | (once & pair), once | pair)
        });
        again
            .iter()
            .filter(|&field| self.threats_from(side, field).has_several())
            .collect()
    }

    /// How much a mark on `field` would build for `side` and destroy for the other.
    pub(super) fn promise(&self, side: Side, field: Field) -> i32 {
        const BUILDS: [i32; 7] = [0, 0, 40, 34, 10, 2, 1];
        const DESTROYS: [i32; 7] = [0, 0, 44, 24, 6, 1, 1];
        let of = |table: &[i32; 7], lacks: u8| {
            table
                .get(usize::from(lacks))
                .copied()
                .unwrap_or(i32::from(lacks <= 10))
        };
        self.holding[field.index()]
            .iter()
            .map(|&window| {
                of(&BUILDS, self.lacks[side][window]) + of(&DESTROYS, self.lacks[1 - side][window])
            })
            .sum()
    }
}
