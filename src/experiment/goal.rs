//! How far a run is to go, and where an earlier one got to.

use std::ops::Range;

use super::results::Results;
use super::setup::Setting;
use crate::analysis::Tolerance;
use crate::rules::Board;
use crate::sim::{MAX_GAMES, Shard};

pub(crate) const USUAL_GAMES: u64 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Goal {
    /// Per field; with a tolerance, the most.
    pub(crate) games: Option<u64>,
    /// Plays until decided.
    pub(crate) tolerance: Option<Tolerance>,
    pub(crate) shard: Option<Shard>,
}

impl Goal {
    pub(crate) fn max_games(self) -> u64 {
        self.games.unwrap_or(if self.tolerance.is_some() {
            MAX_GAMES
        } else {
            USUAL_GAMES
        })
    }

    /// Per field, the numbers of the games up to `games` that are this run's to play.
    pub(crate) fn share_of(self, board: Board, games: u64) -> Vec<Range<u64>> {
        self.shard.unwrap_or(Shard::WHOLE).games(board, games)
    }
}

/// Games that have been played, on the way to a goal.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub(crate) results: Results,
    pub(crate) goal: Goal,
    pub(crate) is_finished: bool,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it has {kept}, not {given}")]
pub(crate) struct Conflict {
    pub(crate) kept: Setting,
    pub(crate) given: Setting,
}

impl Stage {
    pub(crate) fn finished(results: Results) -> Self {
        let goal = Goal {
            games: Some(
                results
                    .share
                    .map_or(results.games_per_field().1, |share| share.games),
            ),
            tolerance: results
                .race
                .filter(|race| race.by_this_metric)
                .map(|race| race.tolerance),
            shard: results.share.map(|share| share.shard),
        };
        Self {
            results,
            goal,
            is_finished: true,
        }
    }

    /// The goal from here on: the one kept, as far as the `given` one does not take it further.
    pub(super) fn onward(&self, given: Goal) -> Result<Goal, Conflict> {
        let (kept, played) = (self.goal, self.results.games_per_field().1);
        let becomes_race =
            given.tolerance.is_some() && (self.is_finished || kept.tolerance.is_none());
        // A shard's share depends on the games of the whole run.
        let fewest = if becomes_race || kept.games.is_none() {
            played
        } else {
            kept.max_games()
        };
        let most = if kept.shard.is_some() {
            fewest
        } else {
            MAX_GAMES
        };
        match (given.games, kept.tolerance.zip(given.tolerance)) {
            (Some(games), _) if !(fewest..=most).contains(&games) => Err(Conflict {
                kept: Setting::Games(fewest),
                given: Setting::Games(games),
            }),
            (_, Some((kept, given))) if kept != given && !self.is_finished => Err(Conflict {
                kept: Setting::Tolerance(kept),
                given: Setting::Tolerance(given),
            }),
            _ if becomes_race => Ok(Goal {
                shard: kept.shard,
                ..given
            }),
            (Some(games), _) if self.is_finished && games > fewest => Ok(Goal {
                games: Some(games),
                tolerance: None,
                ..kept
            }),
            _ => Ok(Goal {
                games: given.games.or(kept.games),
                ..kept
            }),
        }
    }
}
