//! The JSON summary: statistics.json, shard files and `--format json`.

mod different_games;
mod keys;
mod players;
mod read;

pub(super) use keys::Summary;
#[cfg(feature = "cli")]
pub(super) use keys::{columns, entries};
pub(super) use read::Counted;

use self::players::PlayerKeys;
use super::encode;
use super::question::QuestionKeys;
use crate::experiment::{Results, Stated};
use crate::text::fingerprint;

impl Results {
    /// The summary, as statistics.json holds it and `ttt-stats plot` reads it.
    pub fn to_json(&self) -> String {
        encode::to_json(&Summary::of_run(self))
    }
}

/// A number that tells the games of this run from others, however their file was saved.
pub(crate) fn checksum(results: &Results) -> u64 {
    let stated = Stated::of_run(results.setup);
    let question = QuestionKeys::new(&stated.openings, stated.rules);
    let tallies = results.tallies().iter();
    let counts: Vec<[u64; 3]> = tallies
        .map(|tally| [tally.wins, tally.draws, tally.losses])
        .collect();
    fingerprint(encode::to_json(&(question, PlayerKeys::of(&stated), counts)).as_bytes())
}
