//! Counted games, from a run, a shard, a merge or a file.

use std::sync::OnceLock;

use super::setup::Setup;
use crate::analysis::{Analysis, Class, Estimate, Metric, Stop, Symmetry, Tolerance};
use crate::rules::FieldSet;
use crate::sim::{Shard, Tally};

/// What an [`Experiment`](crate::Experiment) found. Lists are indexed by the opening field.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) setup: Setup,
    /// Rows of 1s and 0s cannot tell draws from losses.
    pub(crate) knows_draws: bool,
    pub(crate) share: Option<Share>,
    pub(crate) race: Option<Race>,
    tallies: Vec<Tally>,
    metric: Metric,
    analysis: OnceLock<Analysis>,
}

/// The games were looked at again and again, so that a lead needs more proof.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    pub(crate) tolerance: Tolerance,
    /// Whether it was run by the metric that is now shown.
    pub(crate) by_this_metric: bool,
}

/// The part of a run that a shard holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) shard: Shard,
    /// Per field, over all shards.
    pub(crate) games: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the metric {} needs the draws, which rows of 1s and 0s cannot tell from losses", .0.name())]
pub(crate) struct NeedsDraws(Metric);

impl Results {
    pub(crate) fn new(setup: Setup, tallies: Vec<Tally>, metric: Metric) -> Self {
        Self {
            setup,
            knows_draws: true,
            share: None,
            race: None,
            tallies,
            metric,
            analysis: OnceLock::new(),
        }
    }

    /// X's wins, draws and losses.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The rates by the experiment's [`Metric`]; `None` for a field without games.
    pub fn estimates(&self) -> &[Option<Estimate>] {
        &self.analysis().estimates
    }

    /// The fields with the top rate; none if that is 0.
    pub fn best(&self) -> FieldSet {
        self.analysis().best
    }

    /// The best fields, and all that the games cannot rule out. A field that is truly best is
    /// among them in at least 95% of runs.
    pub fn contenders(&self) -> FieldSet {
        self.analysis().contenders
    }

    /// The classes of mirror fields; `None` with a bot of your own, which need not treat them alike.
    pub fn classes(&self) -> Option<&[Class]> {
        self.analysis().classes.as_deref().ok()
    }

    /// What ended a run that played [until decided](crate::Experiment::until_decided).
    pub fn stop(&self) -> Option<Stop> {
        self.race
            .filter(|race| race.by_this_metric)
            .and(self.analysis().race)
            .map(|(_, stop)| stop)
    }

    /// The seed that plays these games again, if it is known, as it is after a run.
    pub fn seed(&self) -> Option<u64> {
        self.setup.seed.map(|seed| seed.0)
    }

    pub(crate) fn metric(&self) -> Metric {
        self.metric
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| self.analysed_by(self.metric))
    }

    pub(crate) fn analysed_by(&self, metric: Metric) -> Analysis {
        let symmetry = match self.setup.pairing() {
            Some(_) => Symmetry::Known,
            None if self.setup.has(|bot| bot.kind().is_none()) => Symmetry::Unknown,
            None => Symmetry::Expected,
        };
        Analysis::of_games(
            self.setup.board,
            &self.tallies,
            metric,
            symmetry,
            self.race.map(|race| race.tolerance),
        )
    }

    /// The same games by another metric, or by their own.
    pub(crate) fn by_metric(self, metric: Option<Metric>) -> Result<Self, NeedsDraws> {
        match metric.unwrap_or(self.metric) {
            metric if metric != Metric::Wins && !self.knows_draws => Err(NeedsDraws(metric)),
            metric => {
                let race = self.race.map(|race| Race {
                    by_this_metric: race.by_this_metric && metric == self.metric,
                    ..race
                });
                Ok(Self {
                    metric,
                    race,
                    analysis: OnceLock::new(),
                    ..self
                })
            }
        }
    }

    pub(crate) fn total_games(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.games()).sum()
    }

    /// The fewest games of a field, and the most.
    pub(crate) fn games_per_field(&self) -> (u64, u64) {
        let games = || self.tallies.iter().map(|tally| tally.games());
        (games().min().unwrap_or(0), games().max().unwrap_or(0))
    }
}
