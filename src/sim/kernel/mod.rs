//! The vector kernel: a game per one-bit lane, so 512 games at once with AVX-512.
//!
//! Told for one game between hard bots, a move is:
//!
//! ```text
//! threats = the free fields on which the opponent would win
//! if there are several, the opponent wins
//! else if there is one, take it
//! else choice, fraction = the whole part and the rest of fraction * free fields
//!      count off the choice along the rows, then within its row, and take that field
//! ```
//!
//! A hard bot never finds a win of its own here, since the other one has blocked it or lost.
//! Against an easy bot it does, and its choice among several threats matters too.
//!
//! Every yes-or-no fact about a game, such as "field 4 is free", is one bit of a vector, and all
//! games make their moves in step. Each `if` above is a mask, and a number is a vector per binary
//! digit. The moves are those of the plain bots on the same stream.
//!
//! Functions are inlined into `dispatch!` or `number::apart`, so that they are compiled with the
//! instructions of the level that was picked.

mod number;
mod pick;
mod spot;
mod threats;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use self::number::{Bits, Fraction, Grid, Number, SMALL, digits};
use self::pick::Candidates;
use self::spot::Spot;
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
            lines: Lines::new(rules),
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
    last: Spot<S, N>,
    free_per_row: [Number<S>; N],
    scratch: [Number<S>; N],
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
            last: Spot::nowhere(simd),
            free_per_row: [number::constant(simd, N); N],
            scratch: [number::zero(simd); N],
        };
        (games.last.rows[opening.index() / N], games.last.columns[opening.index() % N]) = (!none, !none);
        games.free_per_row[opening.index() / N] = number::constant(simd, N - 1);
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
        let (simd, lines) = (self.simd, &kernel.lines);
        let (own, other) = (mover as usize, mover.opponent() as usize);
        let (hard, both_hard) = (kernel.hard[mover], kernel.hard.x && kernel.hard.o);
        macro_rules! step {
            ($work:expr) => {
                if const { N > SMALL } {
                    number::apart(
                        simd,
                        #[inline(always)]
                        || $work,
                    )
                } else {
                    $work
                }
            };
        }
        let mut blocks = Spot::nowhere(simd);
        if (N * N - free).div_ceil(2) + 1 >= lines.rules.win() {
            // Between hard bots a threat is blocked at once or decides the game, so only new ones matter.
            if const { N > SMALL } && both_hard && lines.are_many {
                blocks = step!(threats::locate_new::<S, N>(
                    simd,
                    lines.rules,
                    &self.last,
                    &self.marks[other],
                    &self.free,
                ));
            } else {
                step!(threats::find::<S, N>(simd, lines, &self.marks[other], &mut self.threats[other]));
                if both_hard {
                    blocks = threats::locate::<S, N>(simd, &self.threats[other], &self.free);
                }
            }
        }
        if hard && !both_hard {
            // Which of several winning fields it takes does not change the result.
            self.end(own, self.any_free(&self.threats[own]));
            let unforced = !self.any_free(&self.threats[other]);
            let candidates = Candidates { free: &self.free, threats: &self.threats[other], unforced };
            self.last = step!(pick::among::<S, N>(simd, &candidates, free, fraction, &mut self.scratch));
        } else {
            let (forced, several) = blocks.any_and_several();
            self.end(other, several);
            let choice = if const { N > SMALL } {
                fraction.times_apart(free, !forced)
            } else {
                fraction.times(free, !forced)
            };
            self.last = step!(pick::any_free::<S, N>(simd, &self.free, &self.free_per_row, choice, !forced));
            self.last.join(&blocks);
        }
        step!(self.place(own));
        if !hard {
            self.end(own, self.has_hit(own));
        }
    }

    /// Puts the mark of the last move.
    #[inline(always)]
    fn place(&mut self, own: usize) {
        let (columns, marks) = (self.last.columns, &mut self.marks[own]);
        for (row, &in_row) in self.last.rows.iter().enumerate() {
            number::subtract(self.simd, &mut self.free_per_row[row][..digits(N)], &[in_row]);
            for (column, &in_column) in columns.iter().enumerate() {
                self.free[row][column] &= !(in_row & in_column);
                marks[row][column] |= in_row & in_column;
            }
        }
    }

    /// The games in which the last move was on a winning field.
    #[inline(always)]
    fn has_hit(&self, own: usize) -> Bits<S> {
        let mut hit = Bits::<S>::splat(self.simd, 0);
        for (threats, &in_row) in self.threats[own].iter().zip(&self.last.rows) {
            let mut in_column = threats[0] & self.last.columns[0];
            for (&threat, &column) in threats.iter().zip(&self.last.columns).skip(1) {
                in_column |= threat & column;
            }
            hit |= in_row & in_column;
        }
        hit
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
