//! What the expert knows about forks.
//!
//! A *threat* is a free field on which a player would win with its next move. A *fork* is a move
//! that makes several threats at once, so that the opponent cannot block them all.

use crate::rules::{Field, FieldSet};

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
