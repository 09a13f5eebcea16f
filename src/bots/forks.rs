//! What the expert and the master both know about forks.
//!
//! A *threat* is a free field on which a player would win with its next move. A *fork* is a move
//! that makes several threats at once, so that the opponent cannot block them all. A *winning pair*
//! is two free fields that would together give a player a winning run, so that a mark on either
//! makes the other a threat.

use crate::rules::{Field, FieldSet};

/// Counts in how many of a player's winning pairs each field is, up to two.
#[derive(Default)]
pub(super) struct PairCounts {
    /// The fields on which a mark makes a threat.
    pub(super) at_least_one: FieldSet,
    /// The fields that may be forks. Such a field is no fork if all its pairs are the same pair.
    pub(super) at_least_two: FieldSet,
}

impl PairCounts {
    #[inline(always)]
    pub(super) fn add(&mut self, pair: FieldSet) {
        self.at_least_two = self.at_least_two | (self.at_least_one & pair);
        self.at_least_one = self.at_least_one | pair;
    }
}

/// The fields on which the defender can spoil a `fork` that would make these `threats`.
///
/// Taking the field of the fork always works. Taking one of the threats works only if there are
/// just two, since the one that is left can then be blocked.
#[inline]
pub(super) fn spoilers(fork: Field, threats: FieldSet) -> FieldSet {
    if threats.len() == 2 {
        threats | fork.into()
    } else {
        fork.into()
    }
}
