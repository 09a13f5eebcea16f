//! The fast path: rows such as `4 1`, counted straight from the bytes.

use std::io;

use super::cells::Separator;
use super::census::Census;
use super::limits::HIGHEST_FIELD;
use super::order::RowOrder;
use super::source::Source;

/// A whole number of rows of any shape, and of vectors.
const SLAB: usize = 240;

/// After this many rows of one field in a row, whole slabs of them are likely.
const LONG_RUN: u64 = 128;

/// Counts the clean rows at the front of `source`, and leaves all else to the general reader.
pub(super) fn count(
    source: &mut Source<'_>,
    separator: Separator,
    census: &mut Census,
    order: &mut Option<RowOrder>,
) -> io::Result<()> {
    let (lines_before, bytes) = (source.lines_read, source.unread()?);
    let (mut at, mut rows) = (0, 0);
    while let Some(first) = word_at(bytes, at)
        && let Some(shape) = Shape::of(first, separator)
    {
        // The rows of a field mostly follow each other, and differ in one bit.
        let alike = (u64::MAX >> (64 - 8 * shape.length)) & !(1 << shape.result_bit);
        let (mut games, mut wins) = (0, 0);
        while let Some(word) = word_at(bytes, at)
            && (word ^ first) & alike == 0
        {
            games += 1;
            wins += word >> shape.result_bit & 1;
            at += shape.length;
            if let Some(order) = order {
                order.note(shape.field, word >> shape.result_bit & 1 == 1);
            } else if games == LONG_RUN {
                let [lost, alike] = [first & alike, alike].map(|row| shape.repeated(row));
                for slab_wins in bytes[at..]
                    .as_chunks()
                    .0
                    .iter()
                    .map_while(|slab| wins_in(slab, &lost, &alike))
                {
                    games += (SLAB / shape.length) as u64;
                    wins += u64::from(slab_wins);
                    at += SLAB;
                }
            }
        }
        census.add(shape.field, games, wins, lines_before + rows + 1);
        rows += games;
    }
    source.skip(at, rows);
    Ok(())
}

/// None if the slab differs from `lost` in a bit that must be `alike`.
fn wins_in(slab: &[u8; SLAB], lost: &[u8; SLAB], alike: &[u8; SLAB]) -> Option<u8> {
    let (mut wrong, mut wins) = (0, 0_u8);
    for place in 0..SLAB {
        wrong |= (slab[place] ^ lost[place]) & alike[place];
        wins = wins.wrapping_add(slab[place] ^ lost[place]);
    }
    (wrong == 0).then_some(wins)
}

fn word_at(bytes: &[u8], at: usize) -> Option<u64> {
    bytes
        .get(at..)?
        .first_chunk()
        .map(|&chunk| u64::from_le_bytes(chunk))
}

struct Shape {
    field: usize,
    /// In bytes, with the line ending.
    length: usize,
    result_bit: usize,
}

impl Shape {
    fn repeated(&self, row: u64) -> [u8; SLAB] {
        std::array::from_fn(|place| row.to_le_bytes()[place % self.length])
    }

    fn of(word: u64, separator: Separator) -> Option<Self> {
        let bytes = word.to_le_bytes();
        let (field, digits) = match bytes {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => (10 * (tens - b'0') + (ones - b'0'), 2),
            [ones @ b'0'..=b'9', ..] => (ones - b'0', 1),
            _ => return None,
        };
        let separated = match separator {
            Separator::Blanks => matches!(bytes[digits], b' ' | b'\t'),
            Separator::Character(expected) => bytes[digits] == expected,
        };
        let rest = match bytes[digits + 1..] {
            [b'0' | b'1', b'\n', ..] => 2,
            [b'0' | b'1', b'\r', b'\n', ..] => 3,
            _ => return None,
        };
        debug_assert!(usize::from(field) <= HIGHEST_FIELD);
        separated.then_some(Self {
            field: field.into(),
            length: digits + 1 + rest,
            result_bit: 8 * (digits + 1),
        })
    }
}
