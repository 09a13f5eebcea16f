//! Moves chosen games next to each other within each word of a vector, and back again.
//!
//! ```text
//! games    h g f e d c b a
//! chosen   0 1 0 0 1 1 0 1
//! packed   0 0 0 0 g d c a
//! ```
//!
//! Each chosen bit moves down by the number of gaps below it. That distance is covered in six
//! steps, one for each of its binary digits: by 1, by 2, and so on up to 32. Which bits take part in
//! a step depends on the chosen games alone, so it is worked out once for hundreds of vectors. This
//! is the parallel suffix method of *Hacker's Delight*, section 7-4.

use fearless_simd::{Simd, prelude::*};

use super::number::{self, Bits};

const STEPS: usize = u64::BITS.ilog2() as usize;

/// Packs one set of games.
#[derive(Clone, Copy)]
pub(super) struct Packing<S: Simd> {
    pub(super) chosen: Bits<S>,
    /// For each step, the places of the bits that move in it.
    moving: [Bits<S>; STEPS],
    /// For each word, the place at which its packed games begin.
    start: Bits<S>,
}

impl<S: Simd> Packing<S> {
    /// Packs the `chosen` games so that in each word they begin at the place `start`. They must
    /// fit into the rest of the word.
    #[inline(always)]
    pub(super) fn new(simd: S, chosen: Bits<S>, start: Bits<S>) -> Self {
        let mut moving = [number::no_games(simd); STEPS];
        let mut places = chosen;
        // Each gap is marked one place above itself, so that it counts only for higher bits.
        let mut gaps = !chosen << 1;
        for (step, moving) in moving.iter_mut().enumerate() {
            let has_odd_gaps_below = running_parity::<S>(gaps);
            *moving = places & has_odd_gaps_below;
            places = (places & !*moving) | (*moving >> (1 << step));
            // Keeping every second gap halves each count, which brings up its next digit.
            gaps &= !has_odd_gaps_below;
        }
        Self {
            chosen,
            moving,
            // A word with no games may start just beyond its end, which is too far to shift.
            start: start & Bits::<S>::splat(simd, 63),
        }
    }

    /// Moves the bits of the chosen games to their packed places, and clears all others.
    #[inline(always)]
    pub(super) fn pack(&self, bits: Bits<S>) -> Bits<S> {
        let mut packed = bits & self.chosen;
        for step in 0..STEPS {
            let moving = packed & self.moving[step];
            packed = (packed ^ moving) | (moving >> (1 << step));
        }
        packed << self.start
    }

    /// Moves the bits in the packed places back to the chosen games, and clears all others.
    #[inline(always)]
    pub(super) fn unpack(&self, packed: Bits<S>) -> Bits<S> {
        let mut bits = packed >> self.start;
        for step in (0..STEPS).rev() {
            let moving = self.moving[step];
            bits = (bits & !moving) | ((bits << (1 << step)) & moving);
        }
        bits & self.chosen
    }
}

/// Sets each bit to whether an odd number of bits are set at or below it.
#[inline(always)]
fn running_parity<S: Simd>(mut bits: Bits<S>) -> Bits<S> {
    for step in 0..STEPS {
        bits ^= bits << (1 << step);
    }
    bits
}

/// The number of games in each word.
#[inline(always)]
pub(super) fn count_per_word<S: Simd>(mut games: Bits<S>) -> Bits<S> {
    for word in 0..Bits::<S>::LEN {
        games[word] = games[word].count_ones().into();
    }
    games
}

/// Packs the games of two vectors into one: in each word first those of the one, then those of the
/// other.
pub(super) struct Merger<S: Simd> {
    first: Packing<S>,
    second: Packing<S>,
}

impl<S: Simd> Merger<S> {
    /// Whether every word has room for its games of both sets.
    #[inline(always)]
    pub(super) fn has_room(first: Bits<S>, second: Bits<S>) -> bool {
        let counts = count_per_word::<S>(first) + count_per_word::<S>(second);
        counts.simd_le(u64::from(u64::BITS)).all_true()
    }

    /// A merger for two sets of games, for which there must be room.
    #[inline(always)]
    pub(super) fn new(simd: S, first: Bits<S>, second: Bits<S>) -> Self {
        Self {
            first: Packing::new(simd, first, Bits::<S>::splat(simd, 0)),
            second: Packing::new(simd, second, count_per_word::<S>(first)),
        }
    }

    #[inline(always)]
    pub(super) fn merge(&self, first: Bits<S>, second: Bits<S>) -> Bits<S> {
        self.first.pack(first) | self.second.pack(second)
    }

    /// Merges each of `seconds` into the one of `firsts` that has the same index.
    #[inline(always)]
    pub(super) fn merge_all(&self, firsts: &mut [Bits<S>], seconds: &[Bits<S>]) {
        for (first, &second) in firsts.iter_mut().zip(seconds) {
            *first = self.merge(*first, second);
        }
    }
}
