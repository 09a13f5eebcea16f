//! Picks the Nth field of a set, as every random move does.
//!
//! The result is that of `set.iter().nth(choose(set.len()))`. That loop would end at a random
//! point, which the processor cannot predict, so the code here uses tables and arithmetic instead.
//! The *rank* of a field is the number of lower fields in its set.

use std::hint::select_unpredictable;

use super::field::{Field, FieldSet};

impl FieldSet {
    /// Picks a field of this set, which must not be empty and must be of a board of at most `ROOM`
    /// fields. `choose` is given the number of fields, and answers with the rank of one of them.
    #[inline(always)]
    pub(crate) fn pick<const ROOM: usize>(self, choose: impl FnOnce(usize) -> usize) -> Field {
        let [first, second, ..] = self.words();
        Field(match ROOM {
            ..=TABLE_BITS => pick_from_table(self.to_small(), choose),
            10..=16 => pick_from_two_bytes(self.to_small(), choose),
            17..=64 => pick_from_words([first], choose),
            65..=128 => pick_from_words([first, second], choose),
            _ => pick_from_words(self.words(), choose),
        })
    }

    /// The `count` lowest fields of this set.
    #[cfg(feature = "cli")]
    pub(crate) fn lowest(self, count: usize) -> Self {
        if count >= self.len() {
            return self;
        }
        self & Self::below(self.pick::<{ Self::ROOM }>(|_| count).index())
    }
}

/// Gives the number of the set bit whose rank `choose` answers.
#[inline(always)]
fn pick_from_table(bits: u16, choose: impl FnOnce(usize) -> usize) -> u8 {
    let set_bits = &SET_BITS[usize::from(bits) % SET_BITS.len()];
    set_bits.nth(choose(set_bits.count()))
}

/// Gives the number of the set bit whose rank `choose` answers.
#[inline(always)]
fn pick_from_two_bytes(bits: u16, choose: impl FnOnce(usize) -> usize) -> u8 {
    let low = SetBits::of(bits as u8);
    let high = SetBits::of((bits >> 8) as u8);
    let rank = choose(low.count() + high.count());

    // Both bytes are asked, and the answer of the wrong one is thrown away.
    let low_count = low.count();
    let bit_if_low = low.nth(rank);
    let bit_if_high = 8 + high.nth(rank.wrapping_sub(low_count));
    select_unpredictable(rank < low_count, bit_if_low, bit_if_high)
}

/// Gives the number of the set bit whose rank `choose` answers.
#[inline(always)]
fn pick_from_words<const N: usize>(words: [u64; N], choose: impl FnOnce(usize) -> usize) -> u8 {
    let words = words.map(CountedWord::new);
    let mut rank_in_word = choose(words.iter().map(|word| word.count()).sum());

    let mut word = words[0];
    let mut start_of_word: u8 = 0;
    for &next in &words[1..] {
        let is_later = rank_in_word >= word.count();
        rank_in_word -= select_unpredictable(is_later, word.count(), 0);
        start_of_word += select_unpredictable(is_later, 64, 0);
        word = select_unpredictable(is_later, next, word);
    }
    start_of_word + word.nth(rank_in_word)
}

/// The table lists the set bits of all numbers of this many bits: any byte, and any set of 3x3.
const TABLE_BITS: usize = 9;

/// The set bits of one number, as a list: their numbers in ascending order, then zeros, and in the
/// last place their count. Its length is a power of two, which makes the table quick to index.
#[derive(Clone, Copy)]
struct SetBits([u8; 16]);

static SET_BITS: [SetBits; 1 << TABLE_BITS] = {
    let mut table = [SetBits::list(0); 1 << TABLE_BITS];
    let mut bits = 0;
    while bits < table.len() {
        table[bits] = SetBits::list(bits);
        bits += 1;
    }
    table
};

impl SetBits {
    const fn list(bits: usize) -> Self {
        let mut numbers = [0; 16];
        let mut count = 0;
        let mut bit = 0;
        while bit < TABLE_BITS as u8 {
            if (bits >> bit) & 1 == 1 {
                numbers[count as usize] = bit;
                count += 1;
            }
            bit += 1;
        }
        numbers[15] = count;
        Self(numbers)
    }

    #[inline(always)]
    fn count(&self) -> usize {
        usize::from(self.0[15])
    }

    #[inline(always)]
    fn of(byte: u8) -> &'static Self {
        &SET_BITS[usize::from(byte)]
    }

    /// The number of the set bit with this rank. A rank that is too high gives a number without
    /// meaning, and no panic.
    #[inline(always)]
    fn nth(&self, rank: usize) -> u8 {
        self.0[rank % self.0.len()]
    }
}

/// Multiplying a byte by this repeats it in all eight bytes of a word.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A word whose set bits have been counted byte by byte.
#[derive(Clone, Copy)]
struct CountedWord {
    bits: u64,
    /// Each byte holds the number of set bits in the same byte of `bits` and in all lower ones.
    running_counts: u64,
}

impl CountedWord {
    #[inline(always)]
    fn new(bits: u64) -> Self {
        const LOW_BITS: u64 = 0b0101_0101 * EACH_BYTE;
        const LOW_PAIRS: u64 = 0b0011_0011 * EACH_BYTE;
        const LOW_NIBBLES: u64 = 0b0000_1111 * EACH_BYTE;

        // Each step adds neighbouring counts, in all parts of the word at once.
        let per_pair = bits - ((bits >> 1) & LOW_BITS);
        let per_nibble = (per_pair & LOW_PAIRS) + ((per_pair >> 2) & LOW_PAIRS);
        let per_byte = (per_nibble + (per_nibble >> 4)) & LOW_NIBBLES;
        Self {
            bits,
            // The multiplication adds each byte to all higher ones.
            running_counts: per_byte.wrapping_mul(EACH_BYTE),
        }
    }

    /// The number of set bits, which is the running count of the highest byte.
    #[inline(always)]
    fn count(self) -> usize {
        (self.running_counts >> 56) as usize
    }

    /// The number of the set bit with this rank.
    #[inline(always)]
    fn nth(self, rank: usize) -> u8 {
        const TOP_BITS: u64 = 0b1000_0000 * EACH_BYTE;

        // A byte keeps its top bit in this subtraction only if its running count is above `rank`.
        // The lowest such byte holds the bit that is sought.
        let differences = (self.running_counts | TOP_BITS) - (rank as u64 + 1) * EACH_BYTE;
        let first_top_bit = (differences & TOP_BITS).trailing_zeros();
        let start_of_byte = first_top_bit / 8 % 8 * 8;

        let byte = (self.bits >> start_of_byte) as u8;
        let count_in_lower_bytes = ((self.running_counts << 8) >> start_of_byte) as u8;
        let rank_in_byte = rank - usize::from(count_in_lower_bytes);
        start_of_byte as u8 + SetBits::of(byte).nth(rank_in_byte)
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::rules::test_referee::random_fields;
    use crate::rules::variant::Rules;

    #[test]
    fn picking_counts_off_the_fields_in_ascending_order() {
        assert_picks_in_order::<9>(3);
        assert_picks_in_order::<16>(4);
        assert_picks_in_order::<64>(8);
        assert_picks_in_order::<128>(11);
        assert_picks_in_order::<256>(15);
    }

    /// Picks each field of a set that grows to the whole board in a random order.
    fn assert_picks_in_order<const ROOM: usize>(size: usize) {
        // Neither the length of a winning line nor the seed matters, so both are 1.
        let mut set = FieldSet::EMPTY;
        for added in random_fields(Rules::new(size, 1).unwrap(), 1) {
            set.insert(added);
            for (rank, expected) in set.iter().enumerate() {
                let picked = set.pick::<ROOM>(|count| {
                    assert_eq!(count, set.len());
                    rank
                });
                assert_eq!(picked, expected, "{set:?}");
            }
        }
    }
}
