//! A set of fields for each position of a board up to 3x3.

use std::sync::atomic::{AtomicU16, Ordering};

use super::board::Board;
use super::field::FieldSet;
use super::player::Player;
use super::position::Position;

const FIELDS: usize = 9;

/// By the marks of both players; empty until it is known. Threads that race store the same set.
pub(crate) struct Table(Vec<AtomicU16>);

impl Table {
    /// None for a larger board.
    pub(crate) fn new(board: Board) -> Option<Self> {
        (board.field_count() <= FIELDS)
            .then(|| Self((0..1 << (2 * FIELDS)).map(|_| AtomicU16::new(0)).collect()))
    }

    #[inline]
    pub(crate) fn get_or(&self, position: &Position, work_out: impl FnOnce() -> FieldSet) -> FieldSet {
        let [x, o] = [Player::X, Player::O].map(|player| position.marks(player).0 as usize);
        let cell = &self.0[x << FIELDS | o];
        if let known @ 1.. = cell.load(Ordering::Relaxed) {
            return FieldSet(known.into());
        }
        let fields = work_out();
        cell.store(fields.0 as u16, Ordering::Relaxed);
        fields
    }
}
