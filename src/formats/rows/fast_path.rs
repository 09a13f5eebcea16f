//! Counts plain rows such as `4 1` straight from the bytes, without splitting them into cells.
//!
//! A plain row is up to three digits, the separator, `0` or `1`, and LF or CRLF, in at most six
//! bytes. So it fits into a 64-bit word. The rows of a field mostly follow each other in a *run*,
//! and differ only in the lowest bit of the result's digit. So the first row of a run is parsed,
//! and the others are merely compared with it.

use super::counts::FieldCounts;
use super::order::RowOrder;
use crate::formats::table::Dialect;
use crate::formats::table::values::MAX_FIELD;

/// Long runs are compared in blocks of this size. It is a multiple of every row length (4, 5 and 6
/// bytes), and of a 16-byte vector.
const BLOCK_BYTES: usize = 240;

/// A run of this many rows is likely to go on for whole blocks.
const LONG_RUN: u64 = 128;

type ByteBlock = [u8; BLOCK_BYTES];

/// Counts the plain rows at the start of `bytes`, which begin with the line `first_line`. Gives how
/// many bytes and lines those are.
pub(super) fn count_plain_rows(
    bytes: &[u8],
    first_line: u64,
    dialect: Dialect,
    counts: &mut FieldCounts,
    mut order: Option<&mut RowOrder>,
) -> (usize, u64) {
    let mut rest = bytes;
    let mut rows = 0;
    while let Some(word) = first_word(rest)
        && let Some(pattern) = RowPattern::parse(word, dialect)
    {
        let run = count_run(rest, pattern, order.as_deref_mut());
        counts.add_run(pattern.field, run.games, run.wins, first_line + rows);
        rest = &rest[run.bytes..];
        rows += run.games;
    }
    (bytes.len() - rest.len(), rows)
}

/// Rows of one field that follow each other and are written alike.
#[derive(Default)]
struct RowStretch {
    games: u64,
    wins: u64,
    bytes: usize,
}

/// Counts the rows at the start of `bytes` that match `pattern`.
fn count_run(bytes: &[u8], pattern: RowPattern, mut order: Option<&mut RowOrder>) -> RowStretch {
    let mut run = RowStretch::default();
    while let Some(word) = bytes.get(run.bytes..).and_then(first_word)
        && pattern.matches(word)
    {
        let won = pattern.is_win(word);
        run.games += 1;
        run.wins += u64::from(won);
        run.bytes += pattern.length;

        // Following the order takes every single result, so it rules out counting by blocks.
        if let Some(order) = &mut order {
            order.note(pattern.field, won);
        } else if run.games == LONG_RUN {
            let blocks = count_blocks(&bytes[run.bytes..], pattern);
            run.games += blocks.games;
            run.wins += blocks.wins;
            run.bytes += blocks.bytes;
        }
    }
    run
}

/// Counts the whole blocks at the start of `bytes` in which every row matches `pattern`.
fn count_blocks(bytes: &[u8], pattern: RowPattern) -> RowStretch {
    let lost_rows = repeat_over_block(pattern.lost_row, pattern.length);
    let fixed_bits = repeat_over_block(pattern.fixed_bits, pattern.length);
    let games_per_block = (BLOCK_BYTES / pattern.length) as u64;

    let mut run = RowStretch::default();
    let (blocks, _remainder) = bytes.as_chunks();
    for block in blocks {
        let Some(wins) = wins_in_block(block, &lost_rows, &fixed_bits) else {
            break;
        };
        run.games += games_per_block;
        run.wins += u64::from(wins);
        run.bytes += BLOCK_BYTES;
    }
    run
}

/// Fills a block with copies of the first `length` bytes of `word`.
fn repeat_over_block(word: u64, length: usize) -> ByteBlock {
    let row = word.to_le_bytes();
    std::array::from_fn(|index| row[index % length])
}

/// Counts the wins in a block, provided that it agrees with `lost_rows` in all `fixed_bits`.
fn wins_in_block(block: &ByteBlock, lost_rows: &ByteBlock, fixed_bits: &ByteBlock) -> Option<u8> {
    let mut mismatches = 0;
    let mut wins = 0_u8;
    // The loop has no early exit, so that the compiler can vectorise it.
    for index in 0..BLOCK_BYTES {
        // In a block that matches, this is 1 at the result of a won game, and 0 everywhere else.
        let difference = block[index] ^ lost_rows[index];
        mismatches |= difference & fixed_bits[index];
        wins = wins.wrapping_add(difference);
    }
    (mismatches == 0).then_some(wins)
}

/// Reads the first eight bytes as a word, with the first byte in its lowest bits.
fn first_word(bytes: &[u8]) -> Option<u64> {
    bytes.first_chunk().copied().map(u64::from_le_bytes)
}

/// What all rows of a run have in common. Its masks apply to a word that begins with such a row.
#[derive(Clone, Copy)]
struct RowPattern {
    field: usize,
    /// The bytes in a row, with the line ending.
    length: usize,
    /// The position of the bit that tells the result `1` from `0`.
    result_bit: usize,
    /// All bits of the row but the result bit.
    fixed_bits: u64,
    /// The row with the result `0`.
    lost_row: u64,
}

impl RowPattern {
    /// Parses the plain row that `word` begins with, if it does.
    fn parse(word: u64, dialect: Dialect) -> Option<Self> {
        let bytes = word.to_le_bytes();
        let value = |digit: u8| usize::from(digit - b'0');
        let (field, digits) = match bytes {
            [
                hundreds @ b'1'..=b'2',
                tens @ b'0'..=b'9',
                ones @ b'0'..=b'9',
                ..,
            ] => (100 * value(hundreds) + 10 * value(tens) + value(ones), 3),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => (10 * value(tens) + value(ones), 2),
            [ones @ b'0'..=b'9', ..] => (value(ones), 1),
            _ => return None,
        };

        let is_tab_for_blank = dialect.is_blanks() && bytes[digits] == b'\t';
        if bytes[digits] != dialect.separator && !is_tab_for_blank {
            return None;
        }

        let result_offset = digits + 1;
        let length = match bytes[result_offset..] {
            [b'0' | b'1', b'\n', ..] => result_offset + 2,
            [b'0' | b'1', b'\r', b'\n', ..] => result_offset + 3,
            _ => return None,
        };
        if field > MAX_FIELD || !BLOCK_BYTES.is_multiple_of(length) {
            return None;
        }
        let result_bit = 8 * result_offset;
        let row_bits = u64::MAX >> (64 - 8 * length);
        let fixed_bits = row_bits & !(1 << result_bit);
        Some(Self {
            field,
            length,
            result_bit,
            fixed_bits,
            lost_row: word & fixed_bits,
        })
    }

    fn matches(self, word: u64) -> bool {
        word & self.fixed_bits == self.lost_row
    }

    fn is_win(self, word: u64) -> bool {
        (word >> self.result_bit) & 1 == 1
    }
}
