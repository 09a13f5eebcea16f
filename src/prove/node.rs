//! What the search of the real game knows of a position besides its marks.

use super::layout::BitLayout;
use super::mirrors::Symmetries;
use super::table::Key;
use crate::rules::{Field, Player, Position};

#[derive(Clone, Copy)]
pub(super) struct SearchNode {
    pub(super) mover: Player,
    pub(super) key: Key,
    /// The key of a *model*: a similar position that may be settled already. What has succeeded
    /// there is tried first.
    pub(super) model: Key,
    pub(super) symmetries: Symmetries,
    /// How often the defender has passed on the way here. A win needs so many zones.
    pub(super) passes: usize,
}

impl SearchNode {
    pub(super) fn of<const WORDS: usize>(layout: &BitLayout<WORDS>, position: &Position) -> Self {
        let mut key = position.to_move().choose(0, layout.turn_key);
        for player in Player::BOTH {
            for field in position.marks(player) {
                key ^= layout.mark_keys[player][field];
            }
        }
        Self {
            mover: position.to_move(),
            key,
            model: key,
            symmetries: Symmetries::of(position),
            passes: 0,
        }
    }

    /// The position after a move, whose model is this one's after the same move.
    #[inline(always)]
    pub(super) fn after<const WORDS: usize>(self, layout: &BitLayout<WORDS>, field: Field) -> Self {
        let change = layout.mark_keys[self.mover][field] ^ layout.turn_key;
        Self {
            mover: self.mover.opponent(),
            key: self.key ^ change,
            model: self.model ^ change,
            symmetries: layout.mirrors.after(self.symmetries, field),
            passes: self.passes,
        }
    }

    #[inline(always)]
    pub(super) fn after_pass<const WORDS: usize>(self, layout: &BitLayout<WORDS>) -> Self {
        Self {
            mover: self.mover.opponent(),
            key: self.key ^ layout.turn_key,
            model: self.model ^ layout.turn_key,
            passes: self.passes + 1,
            ..self
        }
    }
}
