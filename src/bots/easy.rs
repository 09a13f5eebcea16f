//! The bot that moves at random.

use crate::rules::{FieldSet, Position};

/// Plays any free field.
#[derive(Clone, Copy, Debug, Default)]
pub struct Easy;

impl Easy {
    pub(super) fn choose(&self, position: &Position) -> FieldSet {
        position.free()
    }
}
