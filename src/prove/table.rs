//! Remembers what a search has found out about positions, in bounded memory.
//!
//! An entry that is pushed out only has to be found again, so a full table costs time and nothing
//! else. A position is known by 120 bits of a random key. Two positions have the same bits with a
//! chance of 2^-120. So even 10^12 look-ups among 10^9 entries meet a false one with a chance below
//! 10^-15.

use std::marker::PhantomData;

use memmap2::MmapMut;

use super::work::Work;
use crate::rules::BitSet;

/// Stands for a position. It is the XOR of a random number for each of its parts (Zobrist's method).
pub(super) type Key = u128;

/// A position may stand in any of this many places, which make up a bucket.
const PLACES: usize = 4;

/// A table grows by this factor whenever it is half full.
const GROWTH: usize = 4;

/// The system gives out memory in pieces of this size.
const PAGE_BYTES: usize = 4096;

/// What the system must still have to give after a table has grown.
const HEADROOM: usize = 16 << 20;

/// An entry begins with its *label*: the key, but with the entry's *worth* as its lowest byte. That
/// is how much the value cost to find, on a logarithmic scale. It is 0 in an unused entry.
const LABEL_BYTES: usize = size_of::<Key>();

/// A value that a table can hold, as a row of numbers.
pub(super) trait Stored: Copy {
    const WORDS: usize;

    fn word(&self, index: usize) -> u64;

    fn from_words(word: impl Fn(usize) -> u64) -> Self;
}

impl<const WORDS: usize> Stored for BitSet<WORDS> {
    const WORDS: usize = WORDS;

    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }

    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        Self(std::array::from_fn(word))
    }
}

/// It has no memory until its first entry.
pub(super) struct PositionTable<V> {
    /// An allocator would keep what a table has outgrown. A map goes back to the system.
    memory: Option<MmapMut>,
    bucket_count: usize,
    /// The number of entries in use.
    used: usize,
    values: PhantomData<V>,
}

impl<V> Default for PositionTable<V> {
    fn default() -> Self {
        Self {
            memory: None,
            bucket_count: 0,
            used: 0,
            values: PhantomData,
        }
    }
}

impl<V: Stored> PositionTable<V> {
    const ENTRY_BYTES: usize = LABEL_BYTES + size_of::<u64>() * V::WORDS;
    const BUCKET_BYTES: usize = PLACES * Self::ENTRY_BYTES;

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        self.memory.as_ref().map_or(0, |memory| memory.len())
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<V> {
        let bucket = &self.memory.as_ref()?[self.start_of(key)..][..Self::BUCKET_BYTES];
        let mut entries = bucket.chunks_exact(Self::ENTRY_BYTES);
        entries.find(|entry| is_of(entry, key)).map(value_in)
    }

    /// Stores a value that took `cost` positions to find.
    #[inline]
    pub(super) fn set(&mut self, key: Key, value: V, cost: u64, work: &mut Work<'_>) {
        if 2 * self.used >= PLACES * self.bucket_count {
            self.grow(work);
        }
        self.insert(key, value, (cost + 1).ilog2() as u8 + 1);
    }

    /// Puts an entry in the place of an older one with its key, or else of the least worth.
    #[inline(always)]
    fn insert(&mut self, key: Key, value: V, mut worth: u8) {
        let start = self.start_of(key);
        let Some(memory) = &mut self.memory else {
            return;
        };
        let bucket = &mut memory[start..][..Self::BUCKET_BYTES];
        let entries = bucket.chunks_exact_mut(Self::ENTRY_BYTES);
        let entry = entries
            .min_by_key(|entry| (!is_of(entry, key), worth_of(entry)))
            .expect("a bucket has places");
        if is_of(entry, key) {
            worth = worth.max(worth_of(entry));
        }
        self.used += usize::from(worth_of(entry) == 0);

        let (label, words) = entry.split_at_mut(LABEL_BYTES);
        label.copy_from_slice(&((key & !0xff) | Key::from(worth)).to_le_bytes());
        for (index, word) in words.as_chunks_mut().0.iter_mut().enumerate() {
            *word = value.word(index).to_le_bytes();
        }
    }

    /// Makes the table larger, unless there is too little room for that to be worth the trouble.
    #[inline(always)]
    fn grow(&mut self, work: &mut Work<'_>) {
        // A quarter is left for the other tables of the claim.
        let room = work.spare_bytes / 4 * 3 / PAGE_BYTES * PAGE_BYTES;
        let old_bytes = self.bytes();
        if room >= PAGE_BYTES.max(old_bytes + old_bytes / 2) {
            self.move_to((GROWTH * old_bytes).clamp(PAGE_BYTES, room), work);
        }
    }

    #[cold]
    fn move_to(&mut self, bytes: usize, work: &mut Work<'_>) {
        // The headroom is given back at once, so that a table never takes the system's last memory.
        let memory = MmapMut::map_anon(HEADROOM).and_then(|_headroom| MmapMut::map_anon(bytes));
        let Ok(memory) = memory else {
            // The system has less memory than the user allows.
            work.spare_bytes = 0;
            return;
        };
        // Look-ups go all over the table. Without large pages they are only slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);

        work.spare_bytes = work.spare_bytes + self.bytes() - bytes;
        self.bucket_count = bytes / Self::BUCKET_BYTES;
        self.used = 0;
        let old = self.memory.replace(memory);
        let entries = old.as_deref().unwrap_or_default();
        for entry in entries.chunks_exact(Self::ENTRY_BYTES) {
            if worth_of(entry) != 0 {
                self.insert(label_of(entry), value_in(entry), worth_of(entry));
            }
        }
    }

    /// The first byte of the bucket for `key`.
    #[inline(always)]
    fn start_of(&self, key: Key) -> usize {
        // The upper half of the key is taken as a fraction of the table's length.
        let bucket = ((key >> 64) * self.bucket_count as Key) >> 64;
        bucket as usize * Self::BUCKET_BYTES
    }
}

#[inline(always)]
fn label_of(entry: &[u8]) -> Key {
    Key::from_le_bytes(*entry.first_chunk().expect("an entry has a label"))
}

#[inline(always)]
fn worth_of(entry: &[u8]) -> u8 {
    entry[0]
}

#[inline(always)]
fn is_of(entry: &[u8], key: Key) -> bool {
    label_of(entry) >> 8 == key >> 8 && worth_of(entry) != 0
}

#[inline(always)]
fn value_in<V: Stored>(entry: &[u8]) -> V {
    let (words, _) = entry[LABEL_BYTES..].as_chunks();
    V::from_words(|index| u64::from_le_bytes(words[index]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key_of(number: u64) -> Key {
        Key::from(number).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645)
    }

    #[test]
    fn a_full_table_keeps_its_size_and_its_costly_entries_and_gives_no_wrong_value() {
        const BYTES: usize = 30_000;
        let mut table: PositionTable<BitSet<1>> = PositionTable::default();
        let mut work = Work::new(1, BYTES, &|| false);
        for number in 1..10_000 {
            let cost = if number == 5 { 1000 } else { 1 };
            table.set(key_of(number), BitSet([number]), cost, &mut work);
        }
        assert!((BYTES / 4..=BYTES).contains(&table.bytes()));
        assert_eq!(table.bytes() + work.spare_bytes, BYTES);
        assert_eq!(table.get(key_of(5)), Some(BitSet([5])));
        for number in 0..20_000 {
            let value = table.get(key_of(number));
            assert!(value.is_none_or(|value| value == BitSet([number])));
        }
    }
}
