//! What all searches on one board share: its windows, its mirror images, its tuning, and a random
//! key for each part of a position.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::mirrors::MirrorTable;
use super::needs::WEIGHTS;
use super::table::Key;
use super::tuning::Tuning;
use crate::rules::{PerPlayer, Position, Rules, WindowBoard, Windows};

pub(super) struct BitLayout<const WORDS: usize> {
    pub(super) windows: Windows<WORDS>,
    pub(super) mirrors: MirrorTable,
    pub(super) tuning: Tuning,
    pub(super) window_keys: Vec<Key>,
    /// For each player, a key for its mark on each field.
    pub(super) mark_keys: PerPlayer<Vec<Key>>,
    /// Says that O is to move. After a pass the marks do not tell that.
    pub(super) turn_key: Key,
}

impl<const WORDS: usize> BitLayout<WORDS> {
    pub(super) fn new(rules: Rules) -> Self {
        let windows = Windows::new(rules);
        let field_count = rules.board().field_count();
        // A fixed seed makes every search take the same course each time.
        let mut random = Pcg64::seed_from_u64(0);
        let mut key = || (Key::from(random.next_u64()) << 64) | Key::from(random.next_u64());
        let turn_key = key();
        let mut keys = |count: usize| (0..count).map(|_| key()).collect();
        Self {
            mirrors: MirrorTable::new(rules.board()),
            tuning: Tuning::of(rules),
            window_keys: keys(windows.count().into()),
            mark_keys: PerPlayer {
                x: keys(field_count),
                o: keys(field_count),
            },
            turn_key,
            windows,
        }
    }

    /// The marks of `position` on a board whose total is each player's potential.
    pub(super) fn board(&self, position: &Position) -> WindowBoard<'_, WORDS> {
        WindowBoard::new(&self.windows, &WEIGHTS, position.all_marks())
    }
}
