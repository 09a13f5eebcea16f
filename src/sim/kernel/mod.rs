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
//! are kept, and a game ends when one is taken. `whole_board.rs` makes the moves of every
//! pairing, and `last_move.rs` those of two hard bots on a large board, with less work.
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
//! A game that has ended keeps its bit, and goes on making moves that count for nothing. So on large
//! boards several vectors are played side by side, and whenever the running games of two fit into
//! one they are packed together (`pool.rs`, `packing.rs`).
//!
//! The code is built for square grids. Any other board lies in the top left corner of one, and the
//! rest of the grid is neither free nor marked.
//!
//! Each game gets the result that the plain bots reach with the same random stream. The kernel
//! cannot be sure of about one game in thousands, and leaves that *doubtful* game to the caller;
//! `fraction.rs` says why.
//!
//! # Inlining
//!
//! The instruction set, or *level*, is picked at run time. Only code that is inlined into
//! `vectorize` or `outlined!` is compiled with its instructions, so nearly every function here is
//! `#[inline(always)]`. Throughout, `S` is the level and `N` is the size of the grid.

#[macro_use]
mod outline;
mod boards;
mod fraction;
mod games;
mod last_move;
mod move_lines;
mod next_move;
mod number;
mod origin;
mod packing;
mod pick;
mod pool;
mod spot;
mod status;
mod threats;
mod whole_board;

use fearless_simd::{Level, Simd, dispatch};

use self::games::GamePlan;
pub(super) use self::pool::Start;
use super::tally::Block;
use crate::bots::{BotKind, Pairing};
use crate::rules::{PerPlayer, Rules};

/// Plays the games of one pairing under one set of rules.
pub(super) struct Kernel {
    level: Level,
    plan: GamePlan,
}

impl Kernel {
    /// A kernel with the best instructions of this processor. There is none for bots other than
    /// easy and hard.
    pub(super) fn new(rules: Rules, pairing: Pairing) -> Option<Self> {
        let plays_hard = |kind: BotKind| match kind {
            BotKind::Easy => Some(false),
            BotKind::Hard => Some(true),
            BotKind::Expert | BotKind::Master | BotKind::Perfect => None,
        };
        let is_hard = PerPlayer {
            x: plays_hard(pairing.x)?,
            o: plays_hard(pairing.o)?,
        };
        Some(Self {
            level: Level::new(),
            plan: GamePlan { rules, is_hard },
        })
    }

    /// A kernel for each instruction set that this processor has.
    #[cfg(all(test, feature = "cli"))]
    pub(super) fn at_every_level(rules: Rules, pairing: Pairing) -> impl Iterator<Item = Self> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lower = [
            best.as_sse2().map(Level::Sse2),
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

    /// How many blocks are best played in one call: whole pools, and about a millisecond's work.
    pub(super) fn blocks_per_task(&self) -> usize {
        let fields_of_grid = self.plan.rules.board().longer_side().pow(2);
        pool::MAX_BLOCKS * (128 / fields_of_grid).max(1)
    }

    /// Plays the blocks from number `first_block` on, and fills `blocks` with their results.
    ///
    /// Returns the numbers of the doubtful games. No bit is set for those, and the caller must play
    /// them in another way.
    pub(super) fn play(
        &self,
        start: &Start<'_>,
        first_block: u64,
        blocks: &mut [Block],
    ) -> Vec<u64> {
        let task = KernelTask {
            plan: &self.plan,
            start,
            first_block,
            blocks,
        };
        dispatch!(self.level, simd => task.play(simd))
    }
}

/// The arguments of [`Kernel::play`].
struct KernelTask<'a> {
    plan: &'a GamePlan,
    start: &'a Start<'a>,
    first_block: u64,
    blocks: &'a mut [Block],
}

impl KernelTask<'_> {
    /// Each size of grid gets code of its own, in which the loops can be unrolled. That takes long
    /// to compile. So the rare sides below 3 and from 11 to 14 share the next larger grid, and all
    /// boards share the largest on the rare x86 processors without AVX2.
    #[inline(always)]
    fn play<S: Simd>(self, simd: S) -> Vec<u64> {
        #[cfg(target_arch = "x86_64")]
        if const { size_of::<S::u64s>() < size_of::<[u64; 4]>() } {
            let sse2 = Level::baseline().as_sse2();
            return self.play_on_grid::<_, 15>(sse2.expect("every x86-64 processor has SSE2"));
        }
        match self.plan.rules.board().longer_side() {
            ..=3 => self.play_on_grid::<S, 3>(simd),
            4 => self.play_on_grid::<S, 4>(simd),
            5 => self.play_on_grid::<S, 5>(simd),
            6 => self.play_on_grid::<S, 6>(simd),
            7 => self.play_on_grid::<S, 7>(simd),
            8 => self.play_on_grid::<S, 8>(simd),
            9 => self.play_on_grid::<S, 9>(simd),
            10 => self.play_on_grid::<S, 10>(simd),
            _ => self.play_on_grid::<S, 15>(simd),
        }
    }

    #[inline(never)]
    fn play_on_grid<S: Simd, const N: usize>(self, simd: S) -> Vec<u64> {
        simd.vectorize(
            #[inline(always)]
            || pool::play::<S, N>(simd, self.plan, self.start, self.first_block, self.blocks),
        )
    }
}
