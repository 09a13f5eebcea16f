//! The rounds of a run: which fields play, and how far, before it looks at its results.
//!
//! A run until decided has many. Each follows from the counts at the end of the one before, so the
//! run is the same at any number of threads and however it is interrupted. Any other run has one.

use super::counts::Counts;
use crate::analysis::next_look;
use crate::rules::FieldSet;
use crate::sim::Matchup;

/// No field of fast players leaves the race with fewer games. They cost little, and keep a heat map
/// smooth.
const WARM_UP_GAMES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Round {
    /// The start fields that play.
    pub(crate) fields: FieldSet,
    /// The games that each has at the end of the round, unless the run's limit is lower.
    pub(crate) games: u64,
}

impl Round {
    /// The round that has ended with these `counts`.
    pub(super) fn ending_with(counts: &Counts) -> Self {
        let (_, games) = counts.games_per_field();
        let has_played = counts
            .per_field()
            .filter(|(_, tally)| tally.games() == games);
        Self {
            fields: has_played.map(|(field, _)| field).collect(),
            games,
        }
    }

    /// The round after this one, which has ended undecided with these `counts`. Once the fields have
    /// their `warm_up_games`, only the contenders play on.
    pub(super) fn next(self, counts: &Counts, warm_up_games: u64) -> Self {
        // A limit may have ended a round between two looks, which must not change the later race.
        let is_at_a_look = next_look(self.games) == self.games;
        let may_drop_fields = is_at_a_look && self.games >= warm_up_games;
        let fields = if may_drop_fields {
            counts.analysis().in_the_race.iter().flatten().collect()
        } else {
            self.fields
        };
        Self {
            fields,
            games: next_look(self.games + 1),
        }
    }
}

/// The games that every field gets before any may leave the race.
pub(super) fn warm_up_games(matchup: &Matchup<'_>) -> u64 {
    if matchup.is_slow { 0 } else { WARM_UP_GAMES }
}
