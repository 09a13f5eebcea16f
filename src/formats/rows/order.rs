//! Sums up the order of the rows in constant memory, for `check` to find sorted and copied files.

use crate::formats::table::values::MAX_FIELD;

/// The fingerprint is rotated by this many bits and multiplied by this odd number for each row, so
/// that it depends on the position of every row.
const FINGERPRINT_ROTATION: u32 = 29;
const FINGERPRINT_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// What the order of the rows says.
pub(crate) struct RowOrder {
    /// How often a win follows a game of the same field that was not won.
    pub(crate) rises: u64,
    /// How often a game that was not won follows a win of the same field.
    pub(crate) falls: u64,
    /// How often a game stands alone between two games of its field with the other result.
    pub(crate) singles: u64,
    /// A hash that is equal for files with the same results in the same order.
    pub(crate) fingerprint: u64,
    /// For each field, whether its latest game was won.
    latest_won: [Option<bool>; MAX_FIELD + 1],
    /// For each field, whether its latest game had another result than the one before.
    latest_changed: [bool; MAX_FIELD + 1],
    /// The field of the first row.
    first_field: Option<usize>,
}

impl RowOrder {
    pub(super) fn new() -> Self {
        Self {
            rises: 0,
            falls: 0,
            singles: 0,
            fingerprint: 0,
            latest_won: [None; MAX_FIELD + 1],
            latest_changed: [false; MAX_FIELD + 1],
            first_field: None,
        }
    }

    /// Takes in the next row.
    pub(super) fn note(&mut self, field: usize, won: bool) {
        let won_before = self.latest_won[field].replace(won);
        // Results are random, so `&` is used to avoid a branch that cannot be predicted.
        self.rises += u64::from(won & (won_before == Some(false)));
        self.falls += u64::from(!won & (won_before == Some(true)));
        let changes = won_before == Some(!won);
        self.singles += u64::from(changes & self.latest_changed[field]);
        self.latest_changed[field] = changes;

        // Fields are counted from that of the first row, so that numbering them from 1 gives the
        // same fingerprint. The offset keeps the difference positive.
        let first_field = *self.first_field.get_or_insert(field);
        let relative_field = field + (MAX_FIELD + 1) - first_field;
        let row = 2 * relative_field as u64 + u64::from(won);
        let mixed = self.fingerprint.rotate_left(FINGERPRINT_ROTATION) ^ row;
        self.fingerprint = mixed.wrapping_mul(FINGERPRINT_MULTIPLIER);
    }
}
