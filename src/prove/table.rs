//! Remembers what a search has found out about positions, in bounded memory.
//!
//! An entry that is pushed out only has to be found again, so a full table costs time and nothing
//! else. A position is known by a random key of 128 bits. Two positions have the same key with a
//! chance of 2^-128. So even 10^12 look-ups among 10^9 entries meet a false one with a chance below
//! 10^-17.

/// Stands for a position. It is the XOR of a random number for each of its parts (Zobrist's method).
pub(super) type Key = u128;

/// A position may stand in any of this many places.
const PLACES: usize = 4;

/// A table grows by this factor whenever it is half full.
const GROWTH: usize = 4;

#[derive(Clone, Copy, Default)]
struct TableEntry<V> {
    /// The halves of the key. As one number it would pad the entry.
    key: [u64; 2],
    value: V,
    /// How much it cost to find the value, on a logarithmic scale. It is 0 in an unused entry.
    worth: u8,
}

type Bucket<V> = [TableEntry<V>; PLACES];

/// It begins with a single bucket, so a small search takes little memory.
pub(super) struct PositionTable<V> {
    buckets: Vec<Bucket<V>>,
    /// The number of entries in use.
    used: usize,
    max_buckets: usize,
}

impl<V: Copy + Default> PositionTable<V> {
    pub(super) fn new() -> Self {
        Self {
            buckets: vec![Bucket::default()],
            used: 0,
            max_buckets: 1,
        }
    }

    /// Lets the table grow within `bytes`, which also hold its old entries while they are moved.
    pub(super) fn allow(&mut self, bytes: usize) {
        self.max_buckets = bytes / size_of::<Bucket<V>>();
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<V> {
        let key = halves(key);
        let bucket = &self.buckets[self.index_of(key)];
        let is_it = |entry: &&TableEntry<V>| entry.key == key && entry.worth != 0;
        bucket.iter().find(is_it).map(|entry| entry.value)
    }

    /// Stores a value that took so much `work` to find.
    #[inline]
    pub(super) fn set(&mut self, key: Key, value: V, work: u64) {
        self.insert(TableEntry {
            key: halves(key),
            value,
            worth: (work + 1).ilog2() as u8 + 1,
        });
        if 2 * self.used > PLACES * self.buckets.len() {
            self.grow();
        }
    }

    /// Puts an entry in the place of an older one with its key, or else of the least worth.
    #[inline(always)]
    fn insert(&mut self, mut entry: TableEntry<V>) {
        let index = self.index_of(entry.key);
        let bucket = &mut self.buckets[index];
        if let Some(older) = bucket.iter_mut().find(|older| older.key == entry.key) {
            entry.worth = entry.worth.max(older.worth);
            *older = entry;
        } else if let Some(cheapest) = bucket.iter_mut().min_by_key(|other| other.worth) {
            self.used += usize::from(cheapest.worth == 0);
            *cheapest = entry;
        }
    }

    /// Makes the table larger, unless there is too little room for that to be worth the trouble.
    #[inline(always)]
    fn grow(&mut self) {
        let old_count = self.buckets.len();
        let room = self.max_buckets.saturating_sub(old_count);
        if room >= 2 * old_count {
            self.move_to(room.min(GROWTH * old_count));
        }
    }

    #[cold]
    fn move_to(&mut self, bucket_count: usize) {
        let mut buckets: Vec<Bucket<V>> = Vec::new();
        if buckets.try_reserve_exact(bucket_count).is_err() {
            // The system has less memory than the user allows.
            self.max_buckets = 0;
            return;
        }
        buckets.resize(bucket_count, Bucket::default());
        let old = std::mem::replace(&mut self.buckets, buckets);
        self.used = 0;
        for &entry in old.iter().flatten().filter(|entry| entry.worth != 0) {
            self.insert(entry);
        }
    }

    #[inline(always)]
    fn index_of(&self, key: [u64; 2]) -> usize {
        // The key is taken as a fraction of the table's length.
        ((u128::from(key[0]) * self.buckets.len() as u128) >> 64) as usize
    }
}

#[inline(always)]
fn halves(key: Key) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key_of(number: u64) -> Key {
        Key::from(number).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645)
    }

    #[test]
    fn a_full_table_keeps_its_size_and_its_costly_entries_and_gives_no_wrong_value() {
        const BYTES: usize = 10_000;
        let mut table: PositionTable<u64> = PositionTable::new();
        table.allow(BYTES);
        for number in 1..10_000 {
            let work = if number == 5 { 1000 } else { 1 };
            table.set(key_of(number), number, work);
        }
        assert!((BYTES / 4..=BYTES).contains(&size_of_val(table.buckets.as_slice())));
        assert_eq!(table.get(key_of(5)), Some(5));
        for number in 0..20_000 {
            assert!(
                table
                    .get(key_of(number))
                    .is_none_or(|value| value == number)
            );
        }
    }
}
