//! A set of fields that is no wider than its board needs.
//!
//! The searches keep long lists of sets, so a [`FieldSet`] would be up to four times too large.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use super::field::{Field, FieldSet};

/// A set of fields of a board that has at most `WORDS` times 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BitSet<const WORDS: usize>(pub(crate) [u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);
    pub(crate) const FULL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub(crate) fn of(field: Field) -> Self {
        // The remainder changes nothing, but tells the compiler that a single word is always meant.
        let word = field.index() / 64 % WORDS;
        Self(std::array::from_fn(|index| {
            u64::from(index == word) << (field.index() % 64)
        }))
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) == 0
    }

    #[inline(always)]
    pub(crate) fn contains(self, field: Field) -> bool {
        self.meets(Self::of(field))
    }

    /// Whether the two sets have a field in common.
    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether every field of this set is also in `other`.
    #[inline(always)]
    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// This set if `condition` holds, and else the empty set.
    #[inline(always)]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn has_several(mut self) -> bool {
        self.next().is_some() && !self.is_empty()
    }

    /// This set, or `fallback` if this one is empty.
    #[inline(always)]
    pub(crate) fn or(self, fallback: Self) -> Self {
        self | fallback.only_if(self.is_empty())
    }

    /// The fields on which a mark spoils a `fork` that would make this set of several threats. With
    /// one of three threats taken, two would still be left.
    #[inline(always)]
    pub(crate) fn spoilers_of(self, fork: Field) -> Self {
        let mut threats = self;
        let has_two = threats.nth(2).is_none();
        self.only_if(has_two) | Self::of(fork)
    }

    #[inline(always)]
    pub(crate) fn first(mut self) -> Option<Field> {
        self.next()
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Takes the fields out of the set in ascending order.
impl<const WORDS: usize> Iterator for BitSet<WORDS> {
    type Item = Field;

    #[inline(always)]
    fn next(&mut self) -> Option<Field> {
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                // This clears the lowest set bit.
                *word &= *word - 1;
                return Some(Field::with_index(64 * index + bit));
            }
        }
        None
    }
}

/// A value for each field that a [`BitSet`] has room for.
pub(crate) struct PerField<T, const WORDS: usize>([[T; 64]; WORDS]);

impl<T: Copy, const WORDS: usize> PerField<T, WORDS> {
    #[inline(always)]
    pub(crate) fn all(value: T) -> Self {
        Self([[value; 64]; WORDS])
    }
}

impl<T, const WORDS: usize> Index<Field> for PerField<T, WORDS> {
    type Output = T;

    #[inline(always)]
    fn index(&self, field: Field) -> &T {
        &self.0.as_flattened()[field.index()]
    }
}

impl<T, const WORDS: usize> IndexMut<Field> for PerField<T, WORDS> {
    #[inline(always)]
    fn index_mut(&mut self, field: Field) -> &mut T {
        &mut self.0.as_flattened_mut()[field.index()]
    }
}

impl<const WORDS: usize> From<FieldSet> for BitSet<WORDS> {
    fn from(fields: FieldSet) -> Self {
        Self(std::array::from_fn(|word| fields.words()[word]))
    }
}

impl<const WORDS: usize> From<BitSet<WORDS>> for FieldSet {
    #[inline(always)]
    fn from(fields: BitSet<WORDS>) -> Self {
        let word = |index: usize| fields.0.get(index).copied().unwrap_or(0);
        Self::from_words(std::array::from_fn(word))
    }
}

impl<const WORDS: usize> BitAnd for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Sub for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl<const WORDS: usize> FromIterator<Field> for BitSet<WORDS> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        let singles = fields.into_iter().map(Self::of);
        singles.fold(Self::EMPTY, Self::bitor)
    }
}
