//! Which games a run plays: all of them, or one shard's share.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::rules::{Board, Field};
use crate::stream::{BLOCK_GAMES, Seed};

/// Games per field. Below 2^53, so that every JSON reader keeps a count exact, and a hundred
/// fields of them add up within a u64.
pub(crate) const MOST_GAMES: u64 = 1_000_000_000_000_000;

/// Share number `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) const MOST: u32 = 100_000;
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    pub(crate) fn file_name(self) -> String {
        format!("statistics-{}-of-{}.json", self.index, self.count)
    }

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index) && self.count <= Self::MOST
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) seed: Seed,
    /// Per field, over all shards.
    pub(crate) games: u64,
    pub(crate) shard: Shard,
}

impl Plan {
    pub(crate) fn whole(seed: Seed, games: u64) -> Self {
        Self { seed, games, shard: Shard::WHOLE }
    }

    /// The blocks of `opening` that this shard plays. The blocks of all fields, in the order of
    /// the rows, are cut into equal parts. Stored shards rely on this cut.
    pub(super) fn blocks(self, board: Board, opening: Field) -> Range<u64> {
        let per_field = u128::from(self.games.div_ceil(BLOCK_GAMES));
        let cut = |part: u32| {
            let among_all =
                per_field * board.field_count() as u128 * u128::from(part) / u128::from(self.shard.count);
            among_all.saturating_sub(per_field * opening.index() as u128).min(per_field) as u64
        };
        cut(self.shard.index - 1)..cut(self.shard.index)
    }

    /// The games in `blocks`; a field's last block may be short.
    pub(super) fn games_in(self, blocks: &Range<u64>) -> u64 {
        let games_before = |block: u64| block.saturating_mul(BLOCK_GAMES).min(self.games);
        games_before(blocks.end) - games_before(blocks.start)
    }

    /// The games from `opening` that this shard plays.
    pub(crate) fn share(self, board: Board, opening: Field) -> u64 {
        self.games_in(&self.blocks(board, opening))
    }
}
