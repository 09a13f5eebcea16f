//! The chances of the three outcomes of a game, and a table that remembers them per position.

use std::ops::{Add, Div};

use rustc_hash::FxHashMap;

use crate::rules::{Outcome, Player};

/// A type of number in which chances can be worked out: floating point, or exact fractions.
pub(super) trait Probability:
    Copy + PartialEq + Add<Output = Self> + Div<Output = Self>
{
    /// The whole number `number` in this type.
    fn whole(number: u8) -> Self;
}

impl Probability for f64 {
    fn whole(number: u8) -> Self {
        number.into()
    }
}

/// The chances that X wins, that the game is drawn, and that X loses.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Chances<N> {
    pub(super) win: N,
    pub(super) draw: N,
    pub(super) loss: N,
}

impl<N: Probability> Chances<N> {
    /// The start of a sum. No position has these chances, since they do not add up to 1.
    pub(super) fn zero() -> Self {
        Self {
            win: N::whole(0),
            draw: N::whole(0),
            loss: N::whole(0),
        }
    }

    /// The chances in a game that has ended with `outcome`.
    pub(super) fn certain(outcome: Outcome) -> Self {
        let chance_of = |end: Outcome| N::whole(u8::from(end == outcome));
        Self {
            win: chance_of(Outcome::Win),
            draw: chance_of(Outcome::Draw),
            loss: chance_of(Outcome::Loss),
        }
    }

    /// The same chances with the sides named so that `win` is a win of `player`.
    pub(super) fn seen_by(self, player: Player) -> Self {
        Self {
            win: player.choose(self.win, self.loss),
            draw: self.draw,
            loss: player.choose(self.loss, self.win),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.win = self.win + other.win;
        self.draw = self.draw + other.draw;
        self.loss = self.loss + other.loss;
    }

    pub(super) fn divided_by(self, divisor: u8) -> Self {
        let divisor = N::whole(divisor);
        Self {
            win: self.win / divisor,
            draw: self.draw / divisor,
            loss: self.loss / divisor,
        }
    }

    /// The chances of a win, a draw and a loss, in that order.
    pub(super) fn to_array(self) -> [N; 3] {
        [self.win, self.draw, self.loss]
    }
}

/// Remembers the chances of positions by their numbers in a `PositionIndex`.
pub(super) enum ChancesTable<N> {
    /// Holds only the positions that were visited. This is faster if those are few.
    Sparse(FxHashMap<usize, Chances<N>>),
    /// Has room for every position. This is faster and smaller if most of them are visited.
    ///
    /// Zeros stand for chances that are not known yet, as an `Option` would take a third more room.
    /// The entries are arrays because `vec!` gets zeroed arrays of `f64` from the system without
    /// writing to them, so that the parts that are never used take no memory.
    Dense(Vec<[N; 3]>),
}

impl<N: Probability> ChancesTable<N> {
    pub(super) fn sparse() -> Self {
        Self::Sparse(FxHashMap::default())
    }

    pub(super) fn dense(length: usize) -> Self {
        Self::Dense(vec![Chances::zero().to_array(); length])
    }

    #[inline]
    pub(super) fn get(&self, number: usize) -> Option<Chances<N>> {
        match self {
            Self::Sparse(entries) => entries.get(&number).copied(),
            Self::Dense(entries) => {
                let [win, draw, loss] = entries[number];
                let chances = Chances { win, draw, loss };
                let is_known = chances != Chances::zero();
                is_known.then_some(chances)
            }
        }
    }

    pub(super) fn set(&mut self, number: usize, chances: Chances<N>) {
        match self {
            Self::Sparse(entries) => {
                entries.insert(number, chances);
            }
            Self::Dense(entries) => entries[number] = chances.to_array(),
        }
    }
}
