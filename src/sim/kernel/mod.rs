//! The vector kernel: a game per one-bit lane, so 512 games at once with AVX-512.
//!
//! Told for one game between hard bots, a move is:
//!
//! ```text
//! if there is a field to block, take it
//! else choice, fraction = the whole part and the rest of fraction * free fields     (fraction.rs)
//!      count off the choice along the rows, then within its row, and take that field    (pick.rs)
//! threats = the free fields on which the mover would now win               (cross.rs, threats.rs)
//! if there are several, the mover wins; if there is one, it is the field to block
//! ```
//!
//! A hard bot never finds a win of its own here, since the other one has blocked it or lost.
//! Against an easy bot it does, and its choice among several threats matters too.
//!
//! Every yes-or-no fact about a game, such as "field 4 is free", is one bit of a vector, and all
//! games make their moves in step. Each `if` above is a mask, and a number is a vector per binary
//! digit. The moves are those of the plain bots on the same stream.
//!
//! Functions are inlined into `dispatch!` or `apart!`, so that they are compiled with the
//! instructions of the level that was picked.

#[macro_use]
mod apart;
mod boards;
mod cross;
mod fraction;
mod games;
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

/// The blocks in the widest vector.
pub(super) const MAX_BLOCKS: usize = 8;

pub(super) struct Kernel {
    level: Level,
    plan: Plan,
}

impl Kernel {
    /// None for a bot that it does not know, and for lines of 1, where the opening ends the game.
    pub(super) fn new(rules: Rules, pairing: Pairing) -> Option<Self> {
        let is_hard = |kind: BotKind| match kind {
            BotKind::Easy => Some(false),
            BotKind::Hard => Some(true),
            BotKind::Expert | BotKind::Master | BotKind::Perfect => None,
        };
        let hard = PerPlayer {
            x: is_hard(pairing.x)?,
            o: is_hard(pairing.o)?,
        };
        let stretches = stream::stretches(rules.board().field_count() - 1);
        (rules.win() > 1).then(|| Self {
            level: Level::new(),
            plan: Plan {
                rules,
                hard,
                stretches,
            },
        })
    }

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
            Some(Self {
                level,
                ..Self::new(rules, pairing)?
            })
        })
    }

    /// Fills `blocks` with the results of the blocks from number `first` on. Returns the numbers of
    /// the rare games that it cannot tell, and for which it sets no bit.
    pub(super) fn play(
        &self,
        seed: Seed,
        opening: Field,
        first: u64,
        blocks: &mut [Block],
    ) -> Vec<u64> {
        macro_rules! by_size {
            ($($size:literal)*) => {
                match self.plan.rules.size() {
                    $($size => dispatch!(self.level, simd => self.play_all::<_, $size>(simd, seed, opening, first, blocks)),)*
                    size => unreachable!("no kernel is built for size {size}"),
                }
            };
        }
        by_size!(2 3 4 5 6 7 8 9 10)
    }

    #[inline(always)]
    fn play_all<S: Simd, const N: usize>(
        &self,
        simd: S,
        seed: Seed,
        opening: Field,
        first: u64,
        blocks: &mut [Block],
    ) -> Vec<u64> {
        let at_once = Bits::<S>::LEN;
        let mut streams: Vec<Stream> = Vec::with_capacity(at_once);
        let (mut games, mut doubtful) = (Games::<S, N>::new(simd, &self.plan, opening), Vec::new());
        for (first, blocks) in (first..).step_by(at_once).zip(blocks.chunks_mut(at_once)) {
            streams.clear();
            for block in first..first + at_once as u64 {
                streams.push(Stream::new(seed, opening.index(), block));
            }
            games.play(&mut streams);
            for (index, block) in blocks.iter_mut().enumerate() {
                let unsure = games.doubtful[index];
                let [wins, losses] = [Player::X, Player::O]
                    .map(|player| games.won[player as usize][index] & !unsure);
                *block = Block { wins, losses };
                doubtful.extend(
                    lanes(unsure).map(|lane| (first + index as u64) * BLOCK_GAMES + lane as u64),
                );
            }
        }
        doubtful
    }
}
