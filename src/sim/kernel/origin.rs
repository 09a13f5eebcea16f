//! Where the games of a vector come from.
//!
//! A game's random bits and its result belong to its place in its block. Once vectors have been
//! merged, that is no longer the place where the game is played.

use fearless_simd::{Simd, prelude::*};

use super::number::Bits;
use super::packing::{Packing, count_per_word};
use super::status::Ended;
use crate::sim::stream::{Seed, Stream};

/// The number of blocks that the widest vector holds.
pub(super) const MAX_BLOCKS_PER_VECTOR: usize = 8;

/// The blocks with which one vector began.
pub(super) struct StartPosition<S: Simd> {
    /// The streams of the blocks, one for each word of a vector.
    streams: Vec<Stream>,
    /// Where its games are now. It is `None` while they are in their first places.
    packing: Option<Packing<S>>,
    /// The results that have been collected, each in the first place of its game.
    pub(super) ended: Ended<S>,
}

impl<S: Simd> StartPosition<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self {
            streams: Vec::with_capacity(Bits::<S>::LEN),
            packing: None,
            ended: Ended::none(simd),
        }
    }

    /// Begins again with the blocks from number `first_block` on.
    #[inline(always)]
    pub(super) fn reset(&mut self, simd: S, seed: Seed, opening: usize, first_block: u64) {
        self.streams.clear();
        for block in first_block..first_block + Bits::<S>::LEN as u64 {
            self.streams.push(Stream::new(seed, opening, block));
        }
        self.packing = None;
        self.ended = Ended::none(simd);
    }

    /// Passes over `skipped` planes of each stream, and draws the next ones into `planes`, with
    /// each game in its first place.
    #[inline(always)]
    pub(super) fn draw(&mut self, skipped: usize, planes: &mut [Bits<S>]) {
        // A block whose games have all ended needs no more bits.
        let mut words = (0..Bits::<S>::LEN).filter(|&word| {
            self.packing
                .as_ref()
                .is_none_or(|packing| packing.chosen[word] != 0)
        });
        // Two generators fit the registers, and each works while the other waits for a product.
        while let Some(first) = words.next() {
            let second = words.next().unwrap_or(first);
            // Local copies can stay in registers throughout the loop.
            let mut first_stream = self.streams[first].clone();
            let mut second_stream = self.streams[second].clone();
            first_stream.skip(skipped);
            second_stream.skip(skipped);
            for plane in planes.iter_mut() {
                plane[first] = first_stream.next_plane();
                plane[second] = second_stream.next_plane();
            }
            self.streams[first] = first_stream;
            self.streams[second] = second_stream;
        }
    }

    /// Where its games are now, unless they are still in their first places.
    #[inline(always)]
    pub(super) fn packing(&self) -> Option<&Packing<S>> {
        self.packing.as_ref()
    }

    /// Takes the results of its own games from those of the vector that holds them now.
    #[inline(always)]
    pub(super) fn collect(&mut self, ended: &Ended<S>) {
        for player in 0..ended.won.len() {
            self.ended.won[player] |= self.in_first_places(ended.won[player]);
        }
        self.ended.doubtful |= self.in_first_places(ended.doubtful);
    }

    /// Follows a merge that keeps only the `running` games of the vector that holds its games.
    /// They come after the games that are `placed` in each word, and are added to that count.
    #[inline(always)]
    pub(super) fn follow_merge(&mut self, simd: S, running: Bits<S>, placed: &mut Bits<S>) {
        let kept = self.in_first_places(running);
        self.packing = Some(Packing::new(simd, kept, *placed));
        *placed += count_per_word::<S>(kept);
    }

    /// Its own games among `games`, which are given by their present places.
    #[inline(always)]
    fn in_first_places(&self, games: Bits<S>) -> Bits<S> {
        match &self.packing {
            Some(packing) => packing.unpack(games),
            None => games,
        }
    }
}
