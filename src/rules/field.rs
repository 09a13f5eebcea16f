//! Fields, and sets of them as bits.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use crate::text;

/// More fields than this are counted in a sentence, not listed.
const LONGEST_LIST: usize = 8;

/// The places of the set bits of each byte, and at index 8 their number.
static IN_BYTE: [[u8; 9]; 256] = {
    let (mut places, mut entry) = ([[0; 9]; 256], 0);
    while entry < 256 * 8 {
        let (byte, bit): (usize, usize) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            places[byte][places[byte][8] as usize] = bit as u8;
            places[byte][8] += 1;
        }
        entry += 1;
    }
    places
};

/// A field of a board, numbered row by row from 0.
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

/// A set of fields of a board up to 4x4, a bit for each.
pub(crate) type SmallSet = u16;

impl FieldSet {
    /// The number of fields in the set.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no field.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `field` is in the set.
    pub fn contains(self, field: Field) -> bool {
        self.0 >> field.0 & 1 == 1
    }

    /// The fields in ascending order.
    pub fn iter(self) -> impl Iterator<Item = Field> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let field = rest.first()?;
            rest.0 &= rest.0 - 1;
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
    pub(crate) fn of_small(fields: SmallSet) -> Self {
        Self(fields.into())
    }

    #[inline]
    pub(crate) fn small(self) -> SmallSet {
        self.0 as SmallSet
    }

    pub(crate) fn first(self) -> Option<Field> {
        (!self.is_empty()).then(|| Field(self.0.trailing_zeros() as u8))
    }

    #[inline]
    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The field that `choose` picks by its place among so many, found without a branch per field.
    #[inline(always)]
    pub(crate) fn pick(self, choose: impl FnOnce(usize) -> usize) -> Field {
        if self.0 >> 16 != 0 {
            return self.pick_among_many(choose);
        }
        let (low, high) = (
            &IN_BYTE[self.0 as usize & 255],
            &IN_BYTE[self.0 as usize >> 8],
        );
        let (place, below) = (choose(usize::from(low[8] + high[8])), usize::from(low[8]));
        Field(std::hint::select_unpredictable(
            place < below,
            low[place & 7],
            8 + high[place.wrapping_sub(below) & 7],
        ))
    }

    #[inline(always)]
    fn pick_among_many(self, choose: impl FnOnce(usize) -> usize) -> Field {
        const EACH_BYTE: u64 = u64::MAX / 255;
        // Each byte counts the fields in it and in the bytes below.
        let with_sums = |word: u64| {
            let pairs = word - (word >> 1 & (0x55 * EACH_BYTE));
            let fours = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
            (
                word,
                ((fours + (fours >> 4)) & (0x0f * EACH_BYTE)).wrapping_mul(EACH_BYTE),
            )
        };
        let (low, high) = (with_sums(self.0 as u64), with_sums((self.0 >> 64) as u64));
        let below = (low.1 >> 56) as usize;
        let place = choose(below + (high.1 >> 56) as usize);
        let ((word, sums), place, start) = std::hint::select_unpredictable(
            place < below,
            (low, place, 0),
            (high, place.wrapping_sub(below), 64),
        );
        let past =
            ((sums | (0x80 * EACH_BYTE)) - (place as u64 + 1) * EACH_BYTE) & (0x80 * EACH_BYTE);
        let shift = past.trailing_zeros() & 56;
        let within = place - usize::from((sums << 8 >> shift) as u8);
        Field(start + shift as u8 + IN_BYTE[usize::from((word >> shift) as u8)][within & 7])
    }

    pub(crate) fn indices(self) -> Vec<usize> {
        self.iter().map(Field::index).collect()
    }

    /// `field 4`, `fields 0, 2 and 6`, or `23 fields`.
    pub(crate) fn in_words(self) -> String {
        match self.len() {
            1 => format!("field {}", text::listed(self.iter())),
            2..=LONGEST_LIST => format!("fields {}", text::listed(self.iter())),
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
        fields
            .into_iter()
            .fold(Self(0), |set, field| set | field.into())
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
