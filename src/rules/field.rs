//! Fields, and sets of fields that are stored as one bit per field.

use std::fmt;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

/// A field of a board, numbered row by row from 0.
///
/// [`Rules::field`](crate::Rules::field) makes one from its number. It is an index into any list
/// that has an entry for each field of the board, as in `results.tallies()[field]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field(pub(super) u8);

impl Field {
    /// The field's number: `row * columns + column`.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The field with this number, which the caller must know to be on the board.
    #[inline(always)]
    pub(crate) fn with_index(index: usize) -> Self {
        Self(index as u8)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T> Index<Field> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, field: Field) -> &T {
        &self[field.index()]
    }
}

impl<T> IndexMut<Field> for [T] {
    #[inline]
    fn index_mut(&mut self, field: Field) -> &mut T {
        &mut self[field.index()]
    }
}

impl<T> Index<Field> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, field: Field) -> &T {
        &self[field.index()]
    }
}

impl<T> IndexMut<Field> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, field: Field) -> &mut T {
        &mut self[field.index()]
    }
}

/// A set of fields. Loop over it, combine sets with `&`, `|` and `-`, or collect one from an iterator.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FieldSet {
    /// Has bit N for field N.
    low: u128,
    /// Has bit N for field 128 + N.
    high: u128,
}

/// The number of fields that half a set has room for.
const HALF: usize = u128::BITS as usize;

/// A set of fields of a board of up to 16 fields, with bit N for field N. It is small enough to be the
/// index of a table.
pub(crate) type SmallSet = u16;

impl FieldSet {
    pub(crate) const EMPTY: Self = Self { low: 0, high: 0 };

    /// The number of fields that a set has room for.
    pub(crate) const ROOM: usize = 2 * HALF;

    /// Has every bit set, also those that are no field.
    pub(super) const FULL: Self = Self {
        low: u128::MAX,
        high: u128::MAX,
    };

    /// The fields with the numbers below `count`.
    #[inline]
    pub(super) const fn below(count: usize) -> Self {
        Self::FULL.shifted_down(Self::ROOM - count)
    }

    /// The fields of this set that are below `ROOM`.
    ///
    /// On a board of at most `ROOM` fields that is the set itself. But the compiler then knows the
    /// other bits to be zero, and leaves out the work on them.
    #[inline(always)]
    pub(crate) fn within<const ROOM: usize>(self) -> Self {
        self & const { Self::below(ROOM) }
    }

    /// The set of the one field that has this `number`.
    #[inline(always)]
    pub(super) const fn of_number(number: usize) -> Self {
        Self { low: 1, high: 0 }.shifted_up(number)
    }

    /// The number of fields in the set.
    #[inline]
    pub fn len(self) -> usize {
        (self.low.count_ones() + self.high.count_ones()) as usize
    }

    /// Whether the set has no field.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.low | self.high == 0
    }

    /// Whether every field of this set is also in `other`.
    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Whether `field` is in the set.
    #[inline]
    pub fn contains(self, field: Field) -> bool {
        !(self & field.into()).is_empty()
    }

    /// The fields in ascending order.
    #[inline]
    pub fn iter(self) -> Fields {
        Fields {
            words: self.words(),
            first_number: 0,
        }
    }

    /// This set, or `fallback` if this one is empty.
    #[must_use]
    #[inline]
    pub fn or(self, fallback: Self) -> Self {
        // Selecting whole sets would take them through memory.
        let is_empty = self.is_empty();
        Self {
            low: select_unpredictable(is_empty, fallback.low, self.low),
            high: select_unpredictable(is_empty, fallback.high, self.high),
        }
    }

    #[inline]
    pub(crate) fn from_small(fields: SmallSet) -> Self {
        Self {
            low: fields.into(),
            high: 0,
        }
    }

    /// The same set in fewer bits. It must belong to a board of up to 16 fields.
    #[inline]
    pub(crate) fn to_small(self) -> SmallSet {
        self.low as SmallSet
    }

    #[inline]
    pub(crate) fn insert(&mut self, field: Field) {
        *self = *self | field.into();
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

    /// The set in four words. Field N has bit `N % 64` of word `N / 64`.
    #[inline(always)]
    pub(super) const fn words(self) -> [u64; 4] {
        let Self { low, high } = self;
        [
            low as u64,
            (low >> 64) as u64,
            high as u64,
            (high >> 64) as u64,
        ]
    }

    /// The reverse of [`Self::words`].
    #[inline(always)]
    pub(super) fn from_words(words: [u64; 4]) -> Self {
        let [first, second, third, fourth] = words.map(u128::from);
        Self {
            low: first | (second << 64),
            high: third | (fourth << 64),
        }
    }

    /// Raises the number of each field by `distance`, and drops those that do not fit the set.
    #[inline(always)]
    pub(super) const fn shifted_up(self, distance: usize) -> Self {
        let Self { low, high } = self;
        if distance >= HALF {
            return Self {
                low: 0,
                high: low.unbounded_shl((distance - HALF) as u32),
            };
        }
        Self {
            low: low << distance,
            high: (high << distance) | low.unbounded_shr((HALF - distance) as u32),
        }
    }

    /// Lowers the number of each field by `distance`, and drops those that would fall below 0.
    #[inline(always)]
    pub(super) const fn shifted_down(self, distance: usize) -> Self {
        let Self { low, high } = self;
        if distance >= HALF {
            return Self {
                low: high.unbounded_shr((distance - HALF) as u32),
                high: 0,
            };
        }
        Self {
            low: (low >> distance) | high.unbounded_shl((HALF - distance) as u32),
            high: high >> distance,
        }
    }

    /// The same as `|`, which a constant cannot use.
    #[inline(always)]
    pub(super) const fn union(self, other: Self) -> Self {
        Self {
            low: self.low | other.low,
            high: self.high | other.high,
        }
    }

    /// The numbers of the fields in ascending order.
    pub(crate) fn indices(self) -> Vec<usize> {
        self.iter().map(Field::index).collect()
    }
}

impl IntoIterator for FieldSet {
    type Item = Field;
    type IntoIter = Fields;

    #[inline]
    fn into_iter(self) -> Fields {
        self.iter()
    }
}

impl IntoIterator for &FieldSet {
    type Item = Field;
    type IntoIter = Fields;

    #[inline]
    fn into_iter(self) -> Fields {
        self.iter()
    }
}

/// Goes through the fields of a [`FieldSet`] in ascending order.
#[derive(Clone, Debug)]
pub struct Fields {
    /// What is left of the set. Words that are used up are shifted out.
    words: [u64; 4],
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
static SINGLE_FIELDS: [FieldSet; FieldSet::ROOM] = {
    let mut sets = [FieldSet::EMPTY; FieldSet::ROOM];
    let mut number = 0;
    while number < sets.len() {
        sets[number] = FieldSet::of_number(number);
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
        Self {
            low: self.low & other.low,
            high: self.high & other.high,
        }
    }
}

impl BitOr for FieldSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl Sub for FieldSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            low: self.low & !other.low,
            high: self.high & !other.high,
        }
    }
}
