//! The vector kernel, which plays hundreds of games between easy and hard bots at once.
//!
//! # One game
//!
//! Here is the algorithm for a single game between two hard bots. A *threat* is a free field on
//! which a player would complete a line.
//!
//! ```text
//! to_block = none
//! for each move:
//!     if to_block is a field:
//!         field = to_block
//!     else:
//!         product  = fraction * number of free fields           (fraction.rs)
//!         choice   = the whole part of product
//!         fraction = the rest of product
//!         field    = the free field number `choice`             (pick.rs)
//!     mark the field for the mover                              (boards.rs)
//!     threats = the mover's threats                             (threats.rs, move_lines.rs)
//!     if there are several threats:
//!         the mover wins, since only one can be blocked
//!     to_block = the one threat, or none
//! ```
//!
//! Neither bot ever completes a line here, because the game is decided two moves before. That is
//! different against an easy bot, which may leave a threat open. Then the threats of both players
//! are kept, and a game ends when one is taken. `games.rs` has the loop for every pairing.
//!
//! # Many games
//!
//! The kernel is *bit-sliced*. A vector holds one yes-or-no fact, such as "field 4 is free", with
//! one bit for each game. That is 512 games with AVX-512. All games make their moves in step, and
//! the algorithm above becomes plain logic without branches:
//!
//! | for one game | for a vector of games |
//! | --- | --- |
//! | a `bool` | `Bits`, which is also the set of the games in which it is true |
//! | `if a { b = true }` | an OR of `a` into `b` |
//! | a number | `Number`, a vector per binary digit, added as a circuit would (`number.rs`) |
//! | a set of fields | `Grid`, a vector per field |
//! | one field | `Spot`, a vector per row and one per column (`spot.rs`) |
//!
//! Each game gets the result that the plain bots reach with the same random stream. The kernel
//! cannot be sure of about one game in thousands, and leaves that *doubtful* game to the caller;
//! `fraction.rs` says why.
//!
//! # Inlining
//!
//! The instruction set, or *level*, is picked at run time. Only code that is inlined into
//! `dispatch!` or `outlined!` is compiled with its instructions, so nearly every function here is
//! `#[inline(always)]`. Throughout, `S` is the level and `N` is the size of the board.

#[macro_use]
mod outline;
mod boards;
mod fraction;
mod games;
mod move_lines;
mod number;
mod pick;
mod spot;
mod threats;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use self::games::{Games, Plan};
use self::number::Bits;
use super::stream::{self, BLOCK_GAMES, Seed, Stream};
use super::tally::{Block, lanes};
use crate::bots::{BotKind, Pairing};
use crate::rules::{Field, PerPlayer, Player, Rules};

/// The number of blocks that the widest vector holds.
pub(super) const MAX_BLOCKS: usize = 8;

/// Plays the games of one pairing under one set of rules.
pub(super) struct Kernel {
    level: Level,
    plan: Plan,
}

impl Kernel {
    /// A kernel with the best instructions of this processor. There is none for bots other than
    /// easy and hard, and none for lines of 1, where the opening ends the game.
    pub(super) fn new(rules: Rules, pairing: Pairing) -> Option<Self> {
        if rules.win() == 1 {
            return None;
        }
        let plays_hard = |kind: BotKind| match kind {
            BotKind::Easy => Some(false),
            BotKind::Hard => Some(true),
            BotKind::Expert | BotKind::Master | BotKind::Perfect => None,
        };
        let is_hard = PerPlayer {
            x: plays_hard(pairing.x)?,
            o: plays_hard(pairing.o)?,
        };
        let free_after_opening = rules.board().field_count() - 1;
        let plan = Plan {
            rules,
            is_hard,
            stretches: stream::stretches(free_after_opening),
        };
        Some(Self {
            level: Level::new(),
            plan,
        })
    }

    /// A kernel for each instruction set that this processor has.
    #[cfg(test)]
    pub(super) fn at_every_level(rules: Rules, pairing: Pairing) -> impl Iterator<Item = Self> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lower = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let lower: [Option<Level>; 0] = [];
        let levels = lower.into_iter().flatten().chain([best]);
        levels.filter_map(move |level| {
            let plan = Self::new(rules, pairing)?.plan;
            Some(Self { level, plan })
        })
    }

    /// Plays the blocks from number `first_block` on, and fills `blocks` with their results.
    ///
    /// Returns the numbers of the doubtful games. No bit is set for those, and the caller must play
    /// them in another way.
    pub(super) fn play(
        &self,
        seed: Seed,
        opening: Field,
        first_block: u64,
        blocks: &mut [Block],
    ) -> Vec<u64> {
        // Each size gets code of its own, in which the loops over the board can be unrolled.
        macro_rules! play_with_constant_size {
            ($($size:literal)*) => {
                match self.plan.rules.size() {
                    $($size => dispatch!(self.level, simd => {
                        self.play_blocks::<_, $size>(simd, seed, opening, first_block, blocks)
                    }),)*
                    size => unreachable!("no kernel is built for size {size}"),
                }
            };
        }
        play_with_constant_size!(2 3 4 5 6 7 8 9 10)
    }

    /// Does the work of [`Self::play`] for one level and one size, a vector of blocks at a time.
    #[inline(always)]
    fn play_blocks<S: Simd, const N: usize>(
        &self,
        simd: S,
        seed: Seed,
        opening: Field,
        first_block: u64,
        blocks: &mut [Block],
    ) -> Vec<u64> {
        let blocks_per_vector = Bits::<S>::LEN;
        let mut streams: Vec<Stream> = Vec::with_capacity(blocks_per_vector);
        let mut games = Games::<S, N>::new(simd, &self.plan, opening);
        let mut doubtful_games = Vec::new();
        let vector_starts = (first_block..).step_by(blocks_per_vector);
        for (start, blocks) in vector_starts.zip(blocks.chunks_mut(blocks_per_vector)) {
            // A whole vector is played even if fewer blocks are wanted.
            streams.clear();
            for block_number in start..start + blocks_per_vector as u64 {
                streams.push(Stream::new(seed, opening.index(), block_number));
            }
            games.play(&mut streams);
            for (index, block) in blocks.iter_mut().enumerate() {
                let doubtful = games.doubtful[index];
                let wins = games.won[Player::X as usize][index] & !doubtful;
                let losses = games.won[Player::O as usize][index] & !doubtful;
                *block = Block { wins, losses };
                let game_number = |lane: usize| (start + index as u64) * BLOCK_GAMES + lane as u64;
                doubtful_games.extend(lanes(doubtful).map(game_number));
            }
        }
        doubtful_games
    }
}
