//! The zones of a win in the real game: the fields on which marks of the defender could matter.
//!
//! A win has three zones, each within the next. It still holds if the defender is given up to three
//! *extra marks*, the first outside the first zone, the second outside the second, and the third
//! outside the third. Wu and Lin (2010) use such zones for Connect6.
//!
//! So the defender may first *pass*. If the attacker then wins, each move outside the first zone of
//! that win is such an extra mark, and needs no search.
//!
//! This holds with exactly W too, since zones only ever add marks of the defender. Those spoil no
//! window of the attacker that they are not in. They may spoil the defender's own from a flank, but
//! the attacker never relies on a threat of the defender. No rule here takes a mark away, which
//! could bring a window back to life.

use std::ops::BitOr;

use super::table::Stored;
use crate::rules::{BitSet, MAX_LISTED_LACK, Player, WindowBoard};

/// The number of zones, and so of the passes that may follow each other on one way.
pub(super) const ZONE_COUNT: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Zones<const WORDS: usize>([BitSet<WORDS>; ZONE_COUNT]);

impl<const WORDS: usize> Zones<WORDS> {
    /// These allow no extra mark, and so are true of every win.
    pub(super) const WHOLE_BOARD: Self = Self::of(BitSet::FULL);

    /// Keeps all extra marks off `fields`.
    pub(super) const fn of(fields: BitSet<WORDS>) -> Self {
        Self([fields; ZONE_COUNT])
    }

    /// Where the first extra mark must not be.
    pub(super) fn first(self) -> BitSet<WORDS> {
        self.0[0]
    }

    /// The zones that are left once a move outside the first zone has used up one extra mark.
    pub(super) fn after_one_mark(self) -> Self {
        let next = |index: usize| self.0.get(index + 1).copied().unwrap_or(BitSet::FULL);
        Self(std::array::from_fn(next))
    }

    /// Keeps extra marks from giving the `defender` a threat. Only the first `count` zones are
    /// worked out, and the others are the whole board.
    ///
    /// A window that lacks N + 1 marks needs N extra ones for that. With its gaps in zone N, and so
    /// in all later ones, it gets fewer.
    pub(super) fn against_threats(
        board: &WindowBoard<'_, WORDS>,
        defender: Player,
        count: usize,
    ) -> Self {
        const { assert!(ZONE_COUNT < MAX_LISTED_LACK) };
        let mut zones = Self::WHOLE_BOARD;
        let mut gaps: BitSet<WORDS> = BitSet::EMPTY;
        for (index, zone) in zones.0.iter_mut().enumerate().take(count) {
            gaps = gaps | board.gaps(defender, index + 2);
            *zone = gaps;
        }
        zones
    }

    /// What the first `count` zones need where the `defender` is to move and does not win at once,
    /// if it tries only the moves that [`outlook`](super::pruning::outlook) leaves it.
    pub(super) fn of_outlook(
        board: &WindowBoard<'_, WORDS>,
        defender: Player,
        count: usize,
    ) -> Self {
        let attacker = defender.opponent();
        let threats = board.threats(attacker);
        if !threats.is_empty() {
            return Self::of(threats) | Self::against_threats(board, defender, count);
        }
        let mut forks: BitSet<WORDS> = BitSet::EMPTY;
        for field in board.forks(attacker) {
            forks = forks | BitSet::of(field) | board.threats_from(attacker, field);
        }
        if forks.is_empty() {
            return Self::against_threats(board, defender, count);
        }
        // A move that is left out must not make a threat, even together with the extra marks.
        Self::of(forks) | Self::against_threats(board, defender, count + 1).after_one_mark()
    }
}

impl<const WORDS: usize> BitOr for Zones<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> Stored for Zones<WORDS> {
    const WORDS: usize = ZONE_COUNT * WORDS;

    fn word(&self, index: usize) -> u64 {
        self.0[index / WORDS].word(index % WORDS)
    }

    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let zone = |zone: usize| BitSet::from_words(|index| word(zone * WORDS + index));
        Self(std::array::from_fn(zone))
    }
}
