//! The vector kernel: a game per one-bit lane, so 512 games at once with AVX-512.
//!
//! Every yes-or-no fact about a game, such as "field 4 is free", is one bit of a vector, and all
//! games make their moves in step. Nothing branches on a single game. The moves are those of the
//! plain bots on the same stream.
//!
//! All functions are inlined, and closures avoided, so that the code is compiled with the
//! instructions of the level that `dispatch!` picks.

mod number;
mod pick;
mod threats;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use self::number::{Bits, Fraction, Grid, Number};
use self::pick::Candidates;
use self::threats::Lines;
use super::stream::{self, Seed, Stream, Stretch};
use super::tally::Block;
use crate::bots::{BotKind, Pairing};
use crate::rules::{Field, PerPlayer, Player, Rules};

/// The blocks in the widest vector.
pub(super) const MOST_BLOCKS: usize = 8;

pub(super) struct Kernel {
    level: Level,
    lines: Lines,
    /// Whether a side plays as the hard bot does, and not as the easy one.
    hard: PerPlayer<bool>,
    stretches: Vec<Stretch>,
}

impl Kernel {
    /// None for a bot that it does not know, and for lines of 1, where the opening ends the game.
    pub(super) fn new(rules: Rules, pairing: Pairing) -> Option<Self> {
        let is_hard = |kind: BotKind| match kind {
            BotKind::Easy => Some(false),
            BotKind::Hard => Some(true),
            BotKind::Expert | BotKind::Master | BotKind::Perfect => None,
        };
        let hard = PerPlayer { x: is_hard(pairing.x)?, o: is_hard(pairing.o)? };
        (rules.win() > 1).then(|| Self {
            level: Level::new(),
            lines: Lines { rules, diagonals: rules.lines().split_off(2 * rules.size()) },
            hard,
            stretches: stream::stretches(rules.board().field_count() - 1),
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
        levels.filter_map(move |level| Some(Self { level, ..Self::new(rules, pairing)? }))
    }

    /// Fills `blocks` with the results of the blocks from number `first` on.
    pub(super) fn play(&self, seed: Seed, opening: Field, first: u64, blocks: &mut [Block]) {
        macro_rules! by_size {
            ($($size:literal)*) => {
                match self.lines.rules.size() {
                    $($size => dispatch!(self.level, simd => self.play_all::<_, $size>(simd, seed, opening, first, blocks)),)*
                    size => unreachable!("no kernel is built for size {size}"),
                }
            };
        }
        by_size!(2 3 4 5 6 7 8 9 10);
    }

    #[inline(always)]
    fn play_all<S: Simd, const N: usize>(
        &self,
        simd: S,
        seed: Seed,
        opening: Field,
        first: u64,
        blocks: &mut [Block],
    ) {
        let at_once = Bits::<S>::LEN;
        let mut streams: Vec<Stream> = Vec::with_capacity(at_once);
        let mut fraction = Fraction::new(simd);
        for (first, blocks) in (first..).step_by(at_once).zip(blocks.chunks_mut(at_once)) {
            streams.clear();
            for block in first..first + at_once as u64 {
                streams.push(Stream::new(seed, opening.index(), block));
            }
            let mut games = Games::<S, N>::opened(simd, opening);
            games.play_out(self, &mut streams, &mut fraction);
            let (wins, losses) = (games.won[Player::X as usize], games.won[Player::O as usize]);
            for (index, block) in blocks.iter_mut().enumerate() {
                *block = Block { wins: wins[index], losses: losses[index] };
            }
        }
    }
}

/// A vector of games on an N x N board. A finished game plays on, unheeded.
struct Games<S: Simd, const N: usize> {
    simd: S,
    free: Grid<S, N>,
    marks: [Grid<S, N>; 2],
    /// Per player, the fields that would complete a line if they are free.
    threats: [Grid<S, N>; 2],
    won: [Bits<S>; 2],
    running: Bits<S>,
    per_row: [Number<S>; N],
}

impl<S: Simd, const N: usize> Games<S, N> {
    #[inline(always)]
    fn opened(simd: S, opening: Field) -> Self {
        let none = Bits::<S>::splat(simd, 0);
        let empty = [[none; N]; N];
        let mut games = Self {
            simd,
            free: [[!none; N]; N],
            marks: [empty; 2],
            threats: [empty; 2],
            won: [none; 2],
            running: !none,
            per_row: [number::zero(simd); N],
        };
        games.free.as_flattened_mut()[opening.index()] = none;
        games.marks[Player::X as usize].as_flattened_mut()[opening.index()] = !none;
        games
    }

    #[inline(always)]
    fn play_out(&mut self, kernel: &Kernel, streams: &mut [Stream], fraction: &mut Fraction<S>) {
        let mut mover = Player::O;
        for stretch in &kernel.stretches {
            fraction.draw(streams, stretch.width);
            for free in (stretch.fewest_free..stretch.most_free + 1).rev() {
                self.make_move(kernel, mover, free, fraction);
                if self.running.simd_eq(0).all_true() {
                    return;
                }
                mover = mover.opponent();
            }
        }
    }

    #[inline(always)]
    fn make_move(&mut self, kernel: &Kernel, mover: Player, free: usize, fraction: &mut Fraction<S>) {
        let none = Bits::<S>::splat(self.simd, 0);
        let (own, other) = (mover as usize, mover.opponent() as usize);
        let hard = kernel.hard[mover];
        // Between hard bots a threat is blocked at once or decides the game, so only the latest
        // threats matter. Keeping them in one grid helps the games fit the first-level cache.
        let both_hard = kernel.hard.x && kernel.hard.o;
        let latest = if both_hard { 0 } else { other };

        let mut forced = none;
        let other_marks = (N * N - free).div_ceil(2);
        if other_marks + 1 >= kernel.lines.rules.win() {
            threats::find::<S, N>(self.simd, &kernel.lines, &self.marks[other], &mut self.threats[latest]);
            if hard {
                forced = self.any_free(&self.threats[latest]);
            }
        }
        if hard && !both_hard {
            // Which of several winning fields it takes does not change the result.
            self.end(own, self.any_free(&self.threats[own]));
        }
        let candidates = Candidates { free: &self.free, threats: &self.threats[latest], unforced: !forced };
        let picked = pick::pick::<S, N>(self.simd, &candidates, free, fraction, &mut self.per_row);
        if both_hard {
            self.end(other, forced & picked.had_choice);
        }
        let mut lucky = none;
        for (row, &in_row) in picked.rows.iter().enumerate() {
            for (column, &in_column) in picked.columns.iter().enumerate() {
                let taken = in_row & in_column;
                self.free[row][column] &= !taken;
                self.marks[own][row][column] |= taken;
                if !hard {
                    lucky |= taken & self.threats[own][row][column];
                }
            }
        }
        self.end(own, lucky);
    }

    #[inline(always)]
    fn end(&mut self, winner: usize, games: Bits<S>) {
        self.won[winner] |= games & self.running;
        self.running &= !games;
    }

    #[inline(always)]
    fn any_free(&self, fields: &Grid<S, N>) -> Bits<S> {
        let mut any = Bits::<S>::splat(self.simd, 0);
        for (fields, free) in fields.iter().zip(&self.free) {
            // A sum per row keeps the chain of dependent instructions short.
            let mut in_row = fields[0] & free[0];
            for column in 1..N {
                in_row |= fields[column] & free[column];
            }
            any |= in_row;
        }
        any
    }
}
