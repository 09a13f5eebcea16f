//! Fields, and sets of fields that are stored as one bit per field.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use crate::text;

/// The most fields that a sentence lists. Of more, it gives only their number.
const MAX_LISTED: usize = 8;

/// A field of a board, numbered row by row from 0.
///
/// [`Rules::field`](crate::Rules::field) makes one from its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field(pub(super) u8);

impl Field {
    /// The field's number: `row * columns + column`.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A set of fields. Combine sets with `&`, `|` and `-`, or collect one from an iterator.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FieldSet(pub(super) [u64; WORDS]);

/// The words of a set. Field N has bit `N % 64` of word `N / 64`.
pub(super) const WORDS: usize = 4;

/// A set of fields of a board of up to 16 fields, with bit N for field N. It is small enough to be the
/// index of a table.
pub(crate) type SmallSet = u16;

impl FieldSet {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// Has every bit set, also those that are no field.
    pub(super) const FULL: Self = Self([u64::MAX; WORDS]);

    /// The fields with the numbers below `count`.
    #[inline]
    pub(super) const fn below(count: usize) -> Self {
        Self::FULL.shifted_down(64 * WORDS - count)
    }

    /// The number of fields in the set.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no field.
    #[inline]
    pub fn is_empty(self) -> bool {
        let [first, second, third, fourth] = self.0;
        first | second | third | fourth == 0
    }

    /// Whether every field of this set is also in `other`.
    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Whether `field` is in the set.
    #[inline]
    pub fn contains(self, field: Field) -> bool {
        (self.0[field.index() / 64] >> (field.index() % 64)) & 1 == 1
    }

    /// The fields in ascending order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Field> {
        Fields {
            words: self.0,
            first_number: 0,
        }
    }

    /// This set, or `fallback` if this one is empty.
    #[must_use]
    #[inline]
    pub fn or(self, fallback: Self) -> Self {
        std::hint::select_unpredictable(self.is_empty(), fallback, self)
    }

    #[inline]
    pub(crate) fn from_small(fields: SmallSet) -> Self {
        Self([fields.into(), 0, 0, 0])
    }

    /// The same set in fewer bits. It must belong to a board of up to 16 fields.
    #[inline]
    pub(crate) fn to_small(self) -> SmallSet {
        self.0[0] as SmallSet
    }

    #[inline]
    pub(crate) fn insert(&mut self, field: Field) {
        *self = *self | field.into();
    }

    #[inline]
    pub(crate) fn remove(&mut self, field: Field) {
        *self = *self - field.into();
    }

    /// The field with the lowest number.
    #[inline]
    pub(crate) fn first(self) -> Option<Field> {
        self.iter().next()
    }

    /// Whether the set has two fields or more. This is faster than counting them.
    #[inline]
    pub(crate) fn has_several(self) -> bool {
        let mut fields = self.iter();
        fields.next().is_some() && fields.next().is_some()
    }

    /// How many fields of the set are lower than `field`. That is its place in a list of the set.
    pub(crate) fn place_of(self, field: Field) -> usize {
        (self & Self::below(field.index())).len()
    }

    /// Raises the number of each field by `distance`.
    #[inline(always)]
    pub(super) const fn shifted_up(self, mut distance: usize) -> Self {
        let mut words = self.0;
        while distance >= 64 {
            words = [0, words[0], words[1], words[2]];
            distance -= 64;
        }
        Self([
            (join(words[0], 0) << distance >> 64) as u64,
            (join(words[1], words[0]) << distance >> 64) as u64,
            (join(words[2], words[1]) << distance >> 64) as u64,
            (join(words[3], words[2]) << distance >> 64) as u64,
        ])
    }

    /// Lowers the number of each field by `distance`, and drops those that would fall below 0.
    #[inline(always)]
    pub(super) const fn shifted_down(self, mut distance: usize) -> Self {
        let mut words = self.0;
        while distance >= 64 {
            words = [words[1], words[2], words[3], 0];
            distance -= 64;
        }
        Self([
            (join(words[1], words[0]) >> distance) as u64,
            (join(words[2], words[1]) >> distance) as u64,
            (join(words[3], words[2]) >> distance) as u64,
            (join(0, words[3]) >> distance) as u64,
        ])
    }

    /// The same as `&`, which a constant cannot use.
    #[inline(always)]
    pub(super) const fn intersection(self, other: Self) -> Self {
        let mut words = self.0;
        let mut index = 0;
        while index < WORDS {
            words[index] &= other.0[index];
            index += 1;
        }
        Self(words)
    }

    /// The numbers of the fields in ascending order.
    pub(crate) fn indices(self) -> Vec<usize> {
        self.iter().map(Field::index).collect()
    }

    /// Names the set for a sentence: `field 4`, `fields 0, 2 and 6`, or `23 fields`.
    pub(crate) fn in_words(self) -> String {
        match self.len() {
            1 => format!("field {}", text::listed(self.iter())),
            2..=MAX_LISTED => format!("fields {}", text::listed(self.iter())),
            count => format!("{count} fields"),
        }
    }
}

#[inline(always)]
const fn join(high: u64, low: u64) -> u128 {
    ((high as u128) << 64) | low as u128
}

/// Goes through the fields of a set in ascending order.
struct Fields {
    /// What is left of the set. Words that are used up are shifted out.
    words: [u64; WORDS],
    /// The field that the lowest bit of the first word stands for.
    first_number: u8,
}

impl Iterator for Fields {
    type Item = Field;

    #[inline(always)]
    fn next(&mut self) -> Option<Field> {
        while self.words[0] == 0 {
            let [_, second, third, fourth] = self.words;
            if second | third | fourth == 0 {
                return None;
            }
            self.words = [second, third, fourth, 0];
            self.first_number += 64;
        }
        let bit = self.words[0].trailing_zeros() as u8;
        // This clears the lowest set bit.
        self.words[0] &= self.words[0] - 1;
        Some(Field(self.first_number + bit))
    }
}

/// The set of each single field. Looking it up is faster than shifting a bit through four words.
static SINGLE_FIELDS: [FieldSet; 64 * WORDS] = {
    let mut sets = [FieldSet::EMPTY; 64 * WORDS];
    let mut number = 0;
    while number < sets.len() {
        sets[number].0[number / 64] = 1 << (number % 64);
        number += 1;
    }
    sets
};

impl fmt::Debug for FieldSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.indices()).finish()
    }
}

impl From<Field> for FieldSet {
    #[inline]
    fn from(field: Field) -> Self {
        SINGLE_FIELDS[field.index()]
    }
}

impl FromIterator<Field> for FieldSet {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        let mut set = Self::EMPTY;
        for field in fields {
            set.insert(field);
        }
        set
    }
}

impl BitAnd for FieldSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.intersection(other)
    }
}

impl BitOr for FieldSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for FieldSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
