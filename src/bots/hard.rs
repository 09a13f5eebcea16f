//! The bot that looks one move ahead.

use crate::rules::{FieldSet, Position};

/// Wins if it can, else blocks a field on which the opponent would win, else plays any free field.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hard;

impl Hard {
    #[inline]
    pub(super) fn choose(&self, position: &Position) -> FieldSet {
        let mover = position.to_move();
        position
            .winning_fields(mover)
            .or(position.winning_fields(mover.opponent()))
            .or(position.free())
    }
}
