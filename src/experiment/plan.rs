//! The plan of a run: how far it is to go, how far it has come, and the files that it is to write.

use std::ops::Range;
use std::path::PathBuf;

use super::counts::{CountedGames, Judging};
use super::results::Results;
use super::round::Round;
use super::setup::Setup;
use crate::analysis::Metric;
use crate::analysis::{DifferentGames, Tolerance, next_look};
use crate::chart_options::ChartFile;
use crate::rules::{Openings, Question};
use crate::sim::{BLOCK_GAMES, MAX_GAMES, Played, Shard};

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
    /// The round that a run until decided is in, or has ended with. Without one, every field is in
    /// the race.
    pub(crate) round: Option<Round>,
    pub(crate) is_finished: bool,
}

impl Stage {
    /// The stage of a run that has played these `games`, and goes on.
    pub(crate) fn unfinished(
        setup: Setup,
        metric: Metric,
        goal: Goal,
        games: CountedGames,
    ) -> Self {
        Self {
            results: Results::new(setup, None, games, Judging::by(metric)),
            goal,
            round: None,
            is_finished: false,
        }
    }

    /// The stage of a run that has ended with these results.
    pub(crate) fn finished(results: Results) -> Self {
        let (_, most_played) = results.counts.games_per_field();
        let race = results
            .counts
            .judging()
            .race
            .filter(|race| race.by_this_metric);
        let goal = Goal {
            games: Some(results.share.map_or(most_played, |share| share.games)),
            tolerance: race.map(|race| race.tolerance),
            shard: results.share.map(|share| share.shard),
        };
        Self {
            round: race.map(|_| Round::ending_with(&results.counts)),
            results,
            goal,
            is_finished: true,
        }
    }

    /// The same unfinished run, with these games played.
    pub(crate) fn with_games(&self, games: CountedGames) -> Self {
        let metric = self.results.counts.metric();
        Self::unfinished(self.results.setup, metric, self.goal, games)
    }

    /// The same stage in this `round`. Only a run until decided needs to remember one.
    pub(crate) fn in_round(self, round: Option<Round>) -> Self {
        Self {
            round: round.filter(|_| self.goal.tolerance.is_some()),
            ..self
        }
    }

    /// The round with which the run goes on. It may have been played already.
    pub(super) fn first_round(&self) -> Round {
        let of_all_fields = |games: u64| Round {
            fields: self.question().fields(),
            games,
        };
        let counts = &self.results.counts;
        let (fewest_played, most_played) = counts.games_per_field();
        if self.goal.tolerance.is_none() {
            of_all_fields(self.goal.max_games())
        } else if self.results.setup.has_engine() && !counts.games().were_any_compared() {
            // Stored games that were never compared may all be the same, which only new ones can show.
            of_all_fields(next_look(most_played + BLOCK_GAMES))
        } else if let Some(round) = self.round {
            round
        } else if most_played > 0 && fewest_played == most_played {
            // These games may decide the run already.
            of_all_fields(most_played)
        } else {
            of_all_fields(next_look(most_played))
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
        self.results.setup.question
    }

    /// Per field, the numbers of the games that have been played.
    pub(crate) fn played_games(&self) -> Vec<Range<u64>> {
        let game_numbers = self.game_numbers();
        game_numbers
            .iter()
            .zip(self.results.tallies())
            .map(|(games, tally)| games.start..games.start + tally.games())
            .collect()
    }

    /// Per field, the number of the first game that has not been played.
    pub(crate) fn next_games(&self) -> Vec<u64> {
        self.played_games().iter().map(|games| games.end).collect()
    }

    /// Per field, the numbers of all games that this run or shard may come to play.
    pub(crate) fn game_numbers(&self) -> Vec<Range<u64>> {
        self.goal
            .share_of(self.results.setup.openings(), self.goal.max_games())
    }
}

/// What a run into a folder is to do. A progress file stores it.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) stage: Stage,
    pub(crate) outputs: Outputs,
    /// The checksum of the finished run that this one takes further. That run's summary needs no
    /// backup, because its games are among the new ones.
    pub(crate) continues: Option<u64>,
}

impl Plan {
    pub(crate) fn writes_rows(&self) -> bool {
        self.outputs.has_rows && self.stage.goal.shard.is_none()
    }

    pub(crate) fn draws_chart(&self) -> bool {
        self.outputs.has_chart && self.stage.goal.shard.is_none()
    }

    /// Whether a game is of no use without its moves. A bot's game can be played again for the
    /// moves file, but an engine may play another.
    pub(crate) fn needs_spooled_moves(&self) -> bool {
        self.outputs.moves.is_some() && self.stage.results.setup.has_engine()
    }
}

/// The files that a run writes besides its summary. A shard writes neither rows nor a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outputs {
    pub(crate) has_rows: bool,
    pub(crate) has_chart: bool,
    pub(crate) chart: ChartFile,
    /// The file for the moves of every game.
    pub(crate) moves: Option<PathBuf>,
}

impl Default for Outputs {
    fn default() -> Self {
        Self {
            has_rows: true,
            has_chart: cfg!(feature = "chart"),
            chart: ChartFile::default(),
            moves: None,
        }
    }
}
