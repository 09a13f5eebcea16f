//! A set of fields for each of the four directions, held in vectors so that one instruction moves
//! all four sets a step along their lines.

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::board::Board;
use super::field::FieldSet;
use super::lines::{DIRECTION_COUNT, Direction};

/// A number for each direction.
type PerDirection = [u64; DIRECTION_COUNT];

/// Four sets of a board with at most `64 * WORDS` fields. Vector N has word N of each set.
#[derive(Clone, Copy)]
pub(super) struct FourSets<S: Simd, const WORDS: usize>([u64x4<S>; WORDS]);

impl<S: Simd, const WORDS: usize> FourSets<S, WORDS> {
    #[inline(always)]
    fn of(simd: S, fields: FieldSet) -> Self {
        let mut vectors = [u64x4::splat(simd, 0); WORDS];
        for (vector, word) in vectors.iter_mut().zip(fields.words()) {
            *vector = u64x4::splat(simd, word);
        }
        Self(vectors)
    }

    #[inline(always)]
    pub(super) fn are_empty(self) -> bool {
        let mut any = self.0[0];
        for &vector in &self.0[1..] {
            any |= vector;
        }
        any.simd_eq(0).all_true()
    }

    /// The fields that are in any of the sets.
    #[inline(always)]
    pub(super) fn united(self) -> FieldSet {
        let mut words = [0; 4];
        for (word, vector) in words.iter_mut().zip(self.0) {
            let pairs = vector | vector.slide::<2>(vector);
            *word = (pairs | pairs.slide_within_blocks::<1>(pairs))[0];
        }
        FieldSet::from_words(words)
    }

    /// Sets that together have the fields which are in several of these.
    #[inline(always)]
    pub(super) fn shared(mut self) -> Self {
        for vector in &mut self.0 {
            // Any two of four lanes in a ring are one or two places apart.
            *vector &= vector.slide::<1>(*vector) | vector.slide::<2>(*vector);
        }
        self
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, |$one:ident, $other:ident| $result:expr) => {
        impl<S: Simd, const WORDS: usize> $operator for FourSets<S, WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for (word, $other) in self.0.iter_mut().zip(other.0) {
                    let $one = *word;
                    *word = $result;
                }
                self
            }
        }
    };
}

word_by_word!(BitAnd, bitand, |one, other| one & other);
word_by_word!(BitOr, bitor, |one, other| one | other);
word_by_word!(Sub, sub, |one, other| one & !other);

/// The four [`Direction`]s of a board, in the order in which vectors are loaded.
#[derive(Clone, Copy)]
struct StoredWays {
    step: PerDirection,
    with_next: [PerDirection; 4],
}

/// Those of every board, by its rows and then its columns, each less 1.
static WAYS: [[StoredWays; Board::MAX_SIDE]; Board::MAX_SIDE] = {
    let mut table = [[StoredWays::of(Board::CLASSIC); Board::MAX_SIDE]; Board::MAX_SIDE];
    let mut index = 0;
    while index < Board::LARGEST.field_count() {
        let rows = index / Board::MAX_SIDE + 1;
        let columns = index % Board::MAX_SIDE + 1;
        table[rows - 1][columns - 1] = StoredWays::of(Board::new(rows, columns).unwrap());
        index += 1;
    }
    table
};

impl StoredWays {
    const fn of(board: Board) -> Self {
        let mut ways = Self {
            step: [0; DIRECTION_COUNT],
            with_next: [[0; DIRECTION_COUNT]; 4],
        };
        let mut lane = 0;
        while lane < DIRECTION_COUNT {
            let direction = Direction::all(board)[lane];
            ways.step[lane] = direction.step as u64;
            let mut word = 0;
            while word < ways.with_next.len() {
                ways.with_next[word][lane] = direction.with_next.words()[word];
                word += 1;
            }
            lane += 1;
        }
        ways
    }
}

/// Does for [`FourSets`] what a [`Direction`] does for one set.
#[derive(Clone, Copy)]
pub(super) struct FourWays<S: Simd, const WORDS: usize> {
    step: u64x4<S>,
    /// The shift that brings the bits which a step moves out of a word into the next one.
    carry: u64x4<S>,
    /// The fields from which a step forward stays on the board.
    pub(super) with_next: FourSets<S, WORDS>,
}

impl<S: Simd, const WORDS: usize> FourWays<S, WORDS> {
    #[inline(always)]
    pub(super) fn of(simd: S, board: Board) -> Self {
        let stored = &WAYS[board.rows() - 1][board.columns() - 1];
        let step: u64x4<S> = stored.step.simd_into(simd);
        let mut with_next = FourSets::of(simd, FieldSet::EMPTY);
        for (vector, words) in with_next.0.iter_mut().zip(stored.with_next) {
            *vector = words.simd_into(simd);
        }
        Self {
            step,
            // Only a board of one column has a step of 0, and that needs no second word.
            carry: u64x4::splat(simd, u64::BITS.into()) - step,
            with_next,
        }
    }

    /// The same `fields` in every direction.
    #[inline(always)]
    pub(super) fn in_each(self, fields: FieldSet) -> FourSets<S, WORDS> {
        FourSets::of(self.step.simd, fields)
    }

    /// Moves each field a step forward, and drops those that leave the board.
    #[inline(always)]
    pub(super) fn forward(self, sets: FourSets<S, WORDS>) -> FourSets<S, WORDS> {
        self.shifted_up(sets & self.with_next)
    }

    /// Moves each field a step backward, and drops those that leave the board.
    #[inline(always)]
    pub(super) fn backward(self, sets: FourSets<S, WORDS>) -> FourSets<S, WORDS> {
        self.shifted_down(sets) & self.with_next
    }

    /// A step forward for fields that are known to stay on the board.
    #[inline(always)]
    pub(super) fn shifted_up(self, sets: FourSets<S, WORDS>) -> FourSets<S, WORDS> {
        let mut moved = sets;
        moved.0[0] = sets.0[0] << self.step;
        for word in 1..WORDS {
            moved.0[word] = (sets.0[word] << self.step) | (sets.0[word - 1] >> self.carry);
        }
        moved
    }

    /// A step backward, in which a field that leaves the board comes back at its other side.
    #[inline(always)]
    pub(super) fn shifted_down(self, sets: FourSets<S, WORDS>) -> FourSets<S, WORDS> {
        let mut moved = sets;
        moved.0[WORDS - 1] = sets.0[WORDS - 1] >> self.step;
        for word in 1..WORDS {
            moved.0[word - 1] = (sets.0[word - 1] >> self.step) | (sets.0[word] << self.carry);
        }
        moved
    }
}
