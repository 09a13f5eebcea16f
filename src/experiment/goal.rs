//! How far a run is to go, and how far it has come.

use std::ops::Range;

use super::results::Results;
use crate::analysis::{DifferentGames, Tolerance};
use crate::rules::{Openings, Question};
use crate::sim::{MAX_GAMES, Played, Shard, Tally};

const DEFAULT_GAMES: u64 = 100;

/// When a run ends, and which part of it this machine plays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Goal {
    /// The games per field. With a tolerance, the run may stop before it has played them.
    pub(crate) games: Option<u64>,
    /// Is set in a run that plays until the best opening is decided.
    pub(crate) tolerance: Option<Tolerance>,
    pub(crate) shard: Option<Shard>,
}

impl Goal {
    /// The games per field after which the run ends in any case.
    pub(crate) fn max_games(self) -> u64 {
        match self.games {
            Some(games) => games,
            None if self.tolerance.is_some() => MAX_GAMES,
            None => DEFAULT_GAMES,
        }
    }

    /// The games per field, unless the run stops as soon as it is decided.
    pub(crate) fn fixed_games(self) -> Option<u64> {
        self.tolerance.is_none().then(|| self.max_games())
    }

    /// Per field, the numbers of the games below `games` that this run or shard is to play.
    pub(crate) fn share_of(self, openings: &Openings, games: u64) -> Vec<Range<u64>> {
        self.shard.unwrap_or(Shard::WHOLE).games(openings, games)
    }
}

/// The games that a run has played on the way to its goal. They are the first of each field.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub(crate) results: Results,
    pub(crate) goal: Goal,
    pub(crate) is_finished: bool,
}

impl Stage {
    /// The stage of a run that has ended with these results.
    pub(crate) fn finished(results: Results) -> Self {
        let (_, most_played) = results.games_per_field();
        let race = results.race.filter(|race| race.by_this_metric);
        let goal = Goal {
            games: Some(results.share.map_or(most_played, |share| share.games)),
            tolerance: race.map(|race| race.tolerance),
            shard: results.share.map(|share| share.shard),
        };
        Self {
            results,
            goal,
            is_finished: true,
        }
    }

    /// The same unfinished run, with these games played.
    pub(crate) fn with_tallies(&self, tallies: Vec<Tally>) -> Self {
        Self {
            results: Results::new(self.results.setup, tallies, self.results.metric()),
            goal: self.goal,
            is_finished: false,
        }
    }

    /// The different games among `played`. They are of interest only with an engine, since the
    /// games of bots are independent by their dice.
    pub(crate) fn different_games_in(&self, played: &Played) -> DifferentGames {
        match &played.record {
            Some(record) if self.results.setup.has_engine() => {
                DifferentGames::of_game(&record.moves)
            }
            _ => DifferentGames::default(),
        }
    }

    pub(crate) fn question(&self) -> Question {
        let question = self.results.setup.question();
        question.expect("the setup of a run has its rules")
    }

    /// Per field, the number of the first game that has not been played.
    pub(crate) fn next_games(&self) -> Vec<u64> {
        let game_numbers = self.game_numbers();
        game_numbers
            .iter()
            .zip(self.results.tallies())
            .map(|(games, tally)| games.start + tally.games())
            .collect()
    }

    /// Per field, the numbers of all games that this run or shard may come to play.
    pub(crate) fn game_numbers(&self) -> Vec<Range<u64>> {
        self.goal
            .share_of(&self.results.setup.openings, self.goal.max_games())
    }
}
