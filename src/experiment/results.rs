//! The results of a run or a shard.

use super::counts::{CountedGames, Counts, Judging};
use super::origin::Origin;
#[cfg(feature = "cli")]
use super::origin::{Detail, Stated};
use super::setup::Setup;
use crate::analysis::{Class, Estimate, Stop};
use crate::rules::FieldSet;
#[cfg(feature = "cli")]
use crate::rules::Rules;
use crate::sim::{Shard, Tally};

/// What an [`Experiment`](crate::Experiment) found. Lists have an entry for each field of the
/// board, also for those that are no start fields and so have no games. A [`Field`](crate::Field)
/// is an index into them.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) setup: Setup,
    pub(crate) share: Option<Share>,
    pub(crate) counts: Counts,
}

/// The part of a run that a shard holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) shard: Shard,
    /// The games per field of the whole run.
    pub(crate) games: u64,
}

impl Results {
    pub(crate) fn new(
        setup: Setup,
        share: Option<Share>,
        games: CountedGames,
        judging: Judging,
    ) -> Self {
        Self {
            setup,
            share,
            counts: Counts::new(Origin::Run(setup), games, judging),
        }
    }

    /// The counts of rows or of a log that are taken to be of this run, read by these `rules`.
    /// Equal counts do not prove equal games, so they do not get its seed.
    #[cfg(feature = "cli")]
    pub(crate) fn counts_of_its_file(
        &self,
        rules: Rules,
        games: CountedGames,
        detail: Detail,
    ) -> Counts {
        let stated = Stated {
            rules: Some(rules),
            seed: None,
            ..Stated::of_run(self.setup)
        };
        let judging = self.counts.judging().changed_to(Default::default());
        Counts::new(Origin::File(stated, detail), games, judging)
    }

    /// The wins, draws and losses of the player who takes the start field.
    pub fn tallies(&self) -> &[Tally] {
        self.counts.tallies()
    }

    /// The rates by the experiment's [`Metric`](crate::Metric); `None` for a field without games.
    pub fn estimates(&self) -> &[Option<Estimate>] {
        &self.counts.analysis().estimates
    }

    /// The fields with the top rate; none if that is 0. In a run until decided, those that have left
    /// the race do not count.
    pub fn best(&self) -> FieldSet {
        self.counts.analysis().best
    }

    /// The best fields, and all that the games cannot rule out. A field that is truly best is
    /// among them in at least 95% of runs.
    pub fn contenders(&self) -> FieldSet {
        self.counts.analysis().contenders
    }

    /// The classes of mirror fields; `None` with a bot of your own, which need not treat them alike.
    pub fn classes(&self) -> Option<&[Class]> {
        self.counts.analysis().classes.as_deref().ok()
    }

    /// What ended a run that played [until decided](crate::Experiment::until_decided).
    pub fn stop(&self) -> Option<Stop> {
        self.counts.stop()
    }

    /// The seed that plays these games again. Every run has one.
    pub fn seed(&self) -> Option<u64> {
        Some(self.setup.seed.0)
    }
}
