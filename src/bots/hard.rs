//! The bot that looks one move ahead.

use crate::rules::{FieldSet, Position};

/// Wins if it can, else blocks a field on which the opponent would win, else plays any free field.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hard;

impl Hard {
    #[inline]
    pub(super) fn choose(&self, position: &Position) -> FieldSet {
        let mover = position.to_move();
        let wins = position.winning_fields(mover);
        let blocks = position.winning_fields(mover.opponent());
        wins.or(blocks).or(position.free())
    }
}
