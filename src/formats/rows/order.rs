//! What the order of the rows says, in constant memory.

use super::limits::HIGHEST_FIELD;

pub(crate) struct RowOrder {
    /// How often a field's next game is won after one that is not, and the other way round.
    pub(crate) rises: u64,
    pub(crate) falls: u64,
    /// Equal for files with the same results in the same order.
    pub(crate) fingerprint: u64,
    latest: [Option<bool>; HIGHEST_FIELD + 1],
    first_field: Option<usize>,
}

impl RowOrder {
    pub(super) fn new() -> Self {
        Self {
            rises: 0,
            falls: 0,
            fingerprint: 0,
            latest: [None; HIGHEST_FIELD + 1],
            first_field: None,
        }
    }

    pub(super) fn note(&mut self, field: usize, won: bool) {
        let before = self.latest[field].replace(won);
        self.rises += u64::from(won & (before == Some(false)));
        self.falls += u64::from(!won & (before == Some(true)));
        // Counted from the first row's field, so that numbering from 1 makes no difference.
        let row = 2 * (field + HIGHEST_FIELD + 1 - *self.first_field.get_or_insert(field)) as u64
            + u64::from(won);
        self.fingerprint =
            (self.fingerprint.rotate_left(29) ^ row).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}
