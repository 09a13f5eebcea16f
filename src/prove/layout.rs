//! What all searches on one board share: its windows, and a random key for each part of a position.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::set::Set;
use super::table::Key;
use crate::rules::{PerPlayer, Rules, Windows};

pub(super) struct BitLayout<const WORDS: usize> {
    pub(super) rules: Rules,
    pub(super) windows: Windows,
    /// The fields of each window.
    pub(super) fields: Vec<Set<WORDS>>,
    pub(super) window_keys: Vec<Key>,
    /// For each player, a key for its mark on each field.
    pub(super) mark_keys: PerPlayer<Vec<Key>>,
}

impl<const WORDS: usize> BitLayout<WORDS> {
    pub(super) fn new(rules: Rules) -> Self {
        let windows = Windows::new(rules);
        let field_count = rules.board().field_count();
        // A fixed seed makes every search take the same course each time.
        let mut random = Pcg64::seed_from_u64(0);
        let mut key = || (Key::from(random.next_u64()) << 64) | Key::from(random.next_u64());
        let mut keys = |count: usize| (0..count).map(|_| key()).collect();
        Self {
            rules,
            fields: (0..windows.count())
                .map(|window| windows.fields(window).into())
                .collect(),
            window_keys: keys(windows.count()),
            mark_keys: PerPlayer {
                x: keys(field_count),
                o: keys(field_count),
            },
            windows,
        }
    }
}
