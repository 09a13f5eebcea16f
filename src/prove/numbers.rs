//! Proof numbers, which steer the search of the real game.
//!
//! The attacker *succeeds* by winning, and the defender by any other end. Each position has two
//! numbers, as the player to move sees them: the work that it seems to take to show that it
//! succeeds, and to show that it fails.
//!
//! ```text
//! to_succeed = the least to_fail after any move         one good move is enough
//! to_fail    = the sum of to_succeed after all moves    every move must be refuted
//! ```
//!
//! The numbers are guesses. Nothing but a 0 is taken for a fact.

use super::table::Stored;
use crate::rules::Field;

/// Stands for a number that can never be reached.
const ENDLESS: u32 = 1 << 30;

/// The proof numbers of a position, as the player to move sees them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Numbers {
    pub(super) to_succeed: u32,
    pub(super) to_fail: u32,
}

impl Numbers {
    /// As the limits of a search, these let it go on to its end.
    pub(super) const NO_LIMITS: Self = Self {
        to_succeed: ENDLESS,
        to_fail: ENDLESS,
    };

    /// The numbers of an open position, which are neither a fact nor beyond every limit.
    #[inline(always)]
    pub(super) fn open(to_succeed: u32, to_fail: u32) -> Self {
        Self {
            to_succeed: to_succeed.clamp(1, ENDLESS - 1),
            to_fail: to_fail.clamp(1, ENDLESS - 1),
        }
    }

    #[inline(always)]
    pub(super) fn reach(self, limits: Self) -> bool {
        self.to_succeed >= limits.to_succeed || self.to_fail >= limits.to_fail
    }
}

/// What is known about the player to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchFinding {
    /// It succeeds by this move. There is none if any move will do, or if the board is full.
    Succeeds(Option<Field>),
    Fails,
    Open(Numbers),
}

impl SearchFinding {
    #[inline(always)]
    pub(super) fn numbers(self) -> Numbers {
        match self {
            Self::Succeeds(_) => Numbers {
                to_succeed: 0,
                to_fail: ENDLESS,
            },
            Self::Fails => Numbers {
                to_succeed: ENDLESS,
                to_fail: 0,
            },
            Self::Open(numbers) => numbers,
        }
    }
}

/// The two numbers share a word. After a success the second is of no use, and holds the move.
impl Stored for SearchFinding {
    const WORDS: usize = 1;

    #[inline(always)]
    fn word(&self, _index: usize) -> u64 {
        let mut numbers = self.numbers();
        if let Self::Succeeds(Some(field)) = self {
            numbers.to_fail = field.index() as u32;
        }
        (u64::from(numbers.to_succeed) << 32) | u64::from(numbers.to_fail)
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        match ((word(0) >> 32) as u32, word(0) as u32) {
            (0, ENDLESS) => Self::Succeeds(None),
            (0, field) => Self::Succeeds(Some(Field::with_index(field as usize))),
            (_, 0) => Self::Fails,
            (to_succeed, to_fail) => Self::Open(Numbers {
                to_succeed,
                to_fail,
            }),
        }
    }
}

/// A move, and the numbers of the position after it.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) field: Field,
    pub(super) numbers: Numbers,
    /// Whether the position has been searched before.
    pub(super) is_known: bool,
}

/// What the children of a position say together.
pub(super) struct MoveChoice {
    /// The index of the child with the least `to_fail`.
    pub(super) cheapest: usize,
    /// That `to_fail`.
    pub(super) least: u32,
    /// The least `to_fail` of any other child.
    pub(super) next_least: u32,
    /// The sum of their `to_succeed`.
    pub(super) sum: u32,
    /// The number of the moves that are not refuted.
    pub(super) open: usize,
}

impl MoveChoice {
    #[inline(always)]
    pub(super) fn among(children: &[Child]) -> Self {
        let mut choice = Self {
            cheapest: 0,
            least: ENDLESS,
            next_least: ENDLESS,
            sum: 0,
            open: 0,
        };
        for (index, child) in children.iter().enumerate() {
            let cost = child.numbers.to_fail;
            choice.sum = (choice.sum + child.numbers.to_succeed).min(ENDLESS);
            choice.open += usize::from(child.numbers.to_succeed != 0);
            choice.next_least = choice.next_least.min(cost.max(choice.least));
            if cost < choice.least {
                choice.least = cost;
                choice.cheapest = index;
            }
        }
        choice
    }
}
