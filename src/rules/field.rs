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
    /// The field's number: `row * size + column`.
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
pub struct FieldSet(pub(super) u128);

/// A set of fields of a board up to 4x4, with bit N for field N. It is small enough to be the
/// index of a table.
pub(crate) type SmallSet = u16;

impl FieldSet {
    pub(crate) const EMPTY: Self = Self(0);

    /// The number of fields in the set.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no field.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether every field of this set is also in `other`.
    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Whether `field` is in the set.
    pub fn contains(self, field: Field) -> bool {
        (self.0 >> field.0) & 1 == 1
    }

    /// The fields in ascending order.
    pub fn iter(self) -> impl Iterator<Item = Field> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let field = rest.first()?;
            rest = rest.without_first();
            Some(field)
        })
    }

    /// This set, or `fallback` if this one is empty.
    #[must_use]
    #[inline]
    pub fn or(self, fallback: Self) -> Self {
        std::hint::select_unpredictable(self.is_empty(), fallback, self)
    }

    #[inline]
    pub(crate) fn from_small(fields: SmallSet) -> Self {
        Self(fields.into())
    }

    /// The same set in fewer bits. It must belong to a board up to 4x4.
    #[inline]
    pub(crate) fn to_small(self) -> SmallSet {
        self.0 as SmallSet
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
        if self.is_empty() {
            return None;
        }
        Some(Field(self.0.trailing_zeros() as u8))
    }

    #[inline]
    fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// Whether the set has two fields or more. This is faster than counting them.
    #[inline]
    pub(crate) fn has_several(self) -> bool {
        !self.without_first().is_empty()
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

impl fmt::Debug for FieldSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.indices()).finish()
    }
}

impl From<Field> for FieldSet {
    #[inline]
    fn from(field: Field) -> Self {
        Self(1 << field.0)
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

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for FieldSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for FieldSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
