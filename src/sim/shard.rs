//! Which games of a run one machine plays.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::stream::BLOCK_GAMES;
use crate::rules::Board;

/// Games per field. Below 2^53, so that every JSON reader keeps a count exact, and a hundred
/// fields of them add up within a u64.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// Share number `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) const MAX_COUNT: u32 = 100_000;
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    pub(crate) fn file_name(self) -> String {
        format!("statistics-{}-of-{}.json", self.index, self.count)
    }

    pub(crate) fn of_file_name(name: &str) -> Option<Self> {
        let (index, count) = name
            .strip_prefix("statistics-")?
            .strip_suffix(".json")?
            .split_once("-of-")?;
        Some(Self {
            index: index.parse().ok()?,
            count: count.parse().ok()?,
        })
    }

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index) && self.count <= Self::MAX_COUNT
    }

    /// Per field, this shard's games of a run of `games` per field. The blocks of all fields, in
    /// the order of the rows, are cut into equal parts. Stored shards rely on this cut.
    pub(crate) fn games(self, board: Board, games: u64) -> Vec<Range<u64>> {
        let (fields, per_field) = (
            board.field_count() as u128,
            u128::from(games.div_ceil(BLOCK_GAMES)),
        );
        let cut = |field: u128, part: u32| {
            let among_all = per_field * fields * u128::from(part) / u128::from(self.count);
            let blocks = among_all.saturating_sub(per_field * field);
            (blocks * u128::from(BLOCK_GAMES)).min(games.into()) as u64
        };
        (0..fields)
            .map(|field| cut(field, self.index - 1)..cut(field, self.index))
            .collect()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}
