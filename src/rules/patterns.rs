//! Counts and orders the ways in which X can have half of the taken fields.
//!
//! Each way is a *pattern*, in which bit N is set if X has the Nth taken field. If fields 1, 4 and
//! 6 are taken and X has 4 and 6, the pattern is `0b110`. It is the third of the patterns with two
//! bits set, after `0b011` and `0b101`, so its *rank* is 2.

use super::field::SmallSet;

/// The number of ways to choose half of `count` fields. Rounding up or down gives the same.
pub(super) fn ways_to_choose_half(count: usize) -> usize {
    let mut ways = 1;
    for chosen in 0..count / 2 {
        ways = ways * (count - chosen) / (chosen + 1);
    }
    ways
}

/// Tells for each pattern of bits up to `last` how many smaller patterns have as many bits set.
pub(super) fn ranks_up_to(last: SmallSet) -> Vec<u16> {
    let mut seen_by_bit_count = [0; SmallSet::BITS as usize + 1];
    let mut ranks = Vec::with_capacity(usize::from(last) + 1);
    for pattern in 0..=last {
        let seen = &mut seen_by_bit_count[pattern.count_ones() as usize];
        ranks.push(*seen);
        *seen += 1;
    }
    ranks
}

/// The pattern of X's fields among the `taken` ones.
#[inline(always)]
pub(super) fn pattern_among_taken(x: SmallSet, taken: SmallSet) -> usize {
    let taken_low = usize::from(taken & 0xff);
    let taken_high = usize::from(taken >> 8);
    let low_pattern = BYTE_TABLES.patterns[taken_low][usize::from(x & 0xff)];
    let high_pattern = BYTE_TABLES.patterns[taken_high][usize::from(x >> 8)];
    let low_length = BYTE_TABLES.bit_counts[taken_low];
    usize::from(low_pattern) | (usize::from(high_pattern) << low_length)
}

/// Answers for eight fields at a time.
struct ByteTables {
    /// The pattern for each byte of taken fields, and then for each byte of X's fields.
    patterns: [[u8; 256]; 256],
    /// The number of set bits in each byte, which not every processor can count quickly.
    bit_counts: [u8; 256],
}

static BYTE_TABLES: ByteTables = {
    let mut patterns = [[0; 256]; 256];
    let mut bit_counts = [0; 256];
    let mut taken: usize = 1;
    while taken < 256 {
        bit_counts[taken] = taken.count_ones() as u8;
        let mut x = 0;
        while x < 256 {
            // The pattern of all fields but the lowest is in an earlier entry of the table.
            let of_higher_fields = patterns[taken >> 1][x >> 1];
            let lowest_is_taken = taken & 1 == 1;
            patterns[taken][x] = if lowest_is_taken {
                (of_higher_fields << 1) | (x as u8 & 1)
            } else {
                of_higher_fields
            };
            x += 1;
        }
        taken += 1;
    }
    ByteTables {
        patterns,
        bit_counts,
    }
};
