//! Splits a run into shards, so that several machines can each play a part of its games.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::stream::BLOCK_GAMES;
use crate::rules::Openings;

/// The most games that a run can have per field. It is below 2^53, so that every JSON reader keeps
/// a count exact, and the games of all fields add up within a u64.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// One of the equal parts of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    /// Which part this is, counted from 1.
    pub(crate) index: u32,
    /// How many parts there are.
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) const MAX_COUNT: u32 = 100_000;

    /// The only shard of a run that is not split.
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// The name of the file that holds this shard's summary.
    pub(crate) fn file_name(self) -> String {
        format!("statistics-{}-of-{}.json", self.index, self.count)
    }

    /// The shard whose summary has this file name. It need not be a valid one.
    #[cfg(feature = "cli")]
    pub(crate) fn of_file_name(name: &str) -> Option<Self> {
        let numbers = name.strip_prefix("statistics-")?.strip_suffix(".json")?;
        let (index, count) = numbers.split_once("-of-")?;
        Some(Self {
            index: index.parse().ok()?,
            count: count.parse().ok()?,
        })
    }

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index) && self.count <= Self::MAX_COUNT
    }

    /// For each field of the board, the numbers of the games that this shard plays of a run with
    /// `games_per_field`.
    ///
    /// The blocks of all start fields are lined up in the order of the rows, and that line is cut
    /// into equal parts. Stored shards rely on these cuts, so they must never change.
    pub(crate) fn games(self, openings: &Openings, games_per_field: u64) -> Vec<Range<u64>> {
        // The products below can exceed a u64.
        let field_count = openings.fields().len() as u128;
        let blocks_per_field = u128::from(games_per_field.div_ceil(BLOCK_GAMES));
        let all_blocks = blocks_per_field * field_count;
        let first_block = all_blocks * u128::from(self.index - 1) / u128::from(self.count);
        let end_block = all_blocks * u128::from(self.index) / u128::from(self.count);

        // How many games of the field at a place in the line come before a block of the line.
        let games_before = |block: u128, place: u128| {
            let blocks_of_field = block.saturating_sub(blocks_per_field * place);
            let games = blocks_of_field * u128::from(BLOCK_GAMES);
            games.min(u128::from(games_per_field)) as u64
        };
        let mut games = vec![0..0; openings.board().field_count()];
        for (place, field) in (0..).zip(openings.fields().iter()) {
            games[field.index()] = games_before(first_block, place)..games_before(end_block, place);
        }
        games
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}
