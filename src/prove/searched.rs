//! What a search of the real game hands back.

use super::numbers::SearchFinding;
use super::threat_run::Victory;
use super::zones::Zones;
use crate::rules::Field;

/// A move in the first position that fails, and the reply that shows it.
pub(super) struct Refutation {
    pub(super) field: Field,
    pub(super) reply: Option<Field>,
}

/// A finding, and its zones if it is a win of the attacker after a pass.
pub(super) struct Searched<const WORDS: usize> {
    pub(super) finding: SearchFinding,
    pub(super) zones: Zones<WORDS>,
}

impl<const WORDS: usize> From<SearchFinding> for Searched<WORDS> {
    fn from(finding: SearchFinding) -> Self {
        Self {
            finding,
            zones: Zones::WHOLE_BOARD,
        }
    }
}

impl<const WORDS: usize> From<Victory<WORDS>> for Searched<WORDS> {
    fn from(victory: Victory<WORDS>) -> Self {
        Self {
            finding: SearchFinding::Succeeds(Some(victory.first_move)),
            zones: victory.zones,
        }
    }
}
