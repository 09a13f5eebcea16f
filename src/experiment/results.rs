//! Counted games, from a run, a shard, a merge or a file.

use std::sync::OnceLock;

use super::setup::Setup;
use crate::analysis::{
    Analysis, Chance, Class, DifferentGames, Estimate, Metric, Repeats, Sample, Stop, Symmetry,
    Tolerance, are_repeats, without_repeats,
};
use crate::rules::{Field, FieldSet};
use crate::sim::{Shard, Tally};

/// What an [`Experiment`](crate::Experiment) found. Lists have an entry for each field of the
/// board, also for those that are no start fields and so have no games.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) setup: Setup,
    /// False for rows of 1s and 0s, which cannot tell draws from losses.
    pub(crate) knows_draws: bool,
    /// Whether nothing but the field numbers in a file has told the board.
    pub(crate) is_board_inferred: bool,
    pub(crate) share: Option<Share>,
    pub(crate) race: Option<Race>,
    /// For a log of moves, the moves of all games of each opening together.
    pub(crate) moves: Option<Vec<u64>>,
    tallies: Vec<Tally>,
    /// Games are compared only in a run with an engine, and in a log.
    different_games: Vec<DifferentGames>,
    metric: Metric,
    analysis: OnceLock<Analysis>,
}

/// Marks a run until decided. Its results were looked at again and again, so a lead needs more
/// proof than after a fixed number of games.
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
    /// The games per field of the whole run.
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
            is_board_inferred: false,
            share: None,
            race: None,
            moves: None,
            different_games: vec![DifferentGames::default(); tallies.len()],
            tallies,
            metric,
            analysis: OnceLock::new(),
        }
    }

    pub(crate) fn with_different_games(self, different_games: Vec<DifferentGames>) -> Self {
        Self {
            different_games,
            analysis: OnceLock::new(),
            ..self
        }
    }

    /// These games of rows or a log, with what only the summary of their `run` can tell. That
    /// includes how much they prove, if they are repeats or were played until decided.
    pub(crate) fn with_settings_of(mut self, run: &Self) -> Self {
        self.setup = Setup {
            seed: None,
            ..run.setup
        };
        self.race = run.race.map(|race| Race {
            by_this_metric: race.by_this_metric && run.metric == self.metric,
            ..race
        });
        if self.moves.is_none() {
            self.different_games = run.different_games.clone();
        }
        self.analysis = OnceLock::new();
        self
    }

    /// The wins, draws and losses of the player who takes the start field.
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
        if !self.race?.by_this_metric {
            return None;
        }
        let (_, stop) = self.analysis().race?;
        Some(stop)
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
        let tolerance = self.race.map(|race| race.tolerance);
        Analysis::of_games(
            &self.setup.openings,
            &self.samples(),
            metric,
            self.symmetry(),
            tolerance,
        )
    }

    pub(crate) fn different_games(&self) -> &[DifferentGames] {
        &self.different_games
    }

    /// How little the games are worth, if their players repeat themselves.
    pub(crate) fn repeats(&self) -> Option<Repeats> {
        // This spares all other results an analysis that they may not need.
        if !self.are_repeats() {
            return None;
        }
        self.analysis().repeats
    }

    /// The pooled games on `fields`. Every interval and test must start from this and not from
    /// the tallies, which may be full of repeats.
    pub(crate) fn sample(&self, fields: FieldSet) -> Sample {
        Sample::pooled(&self.samples(), fields)
    }

    fn samples(&self) -> Vec<Sample> {
        if !self.are_repeats() {
            return self.tallies.iter().map(|&tally| tally.into()).collect();
        }
        self.tallies
            .iter()
            .zip(&self.different_games)
            .map(|(&tally, different)| without_repeats(tally, different))
            .collect()
    }

    /// Whether the players repeat the same games, where chance would have given them others.
    fn are_repeats(&self) -> bool {
        if self.different_games.iter().all(|games| games.among == 0) {
            return false;
        }
        // A log does not state its rules, so its reader has left the other fields out already.
        let fields = match self.setup.question() {
            Some(question) => question.fields_that_leave_a_choice(),
            None => self.setup.openings.fields(),
        };
        let different_games: Vec<DifferentGames> = fields
            .iter()
            .map(|field| self.different_games[field.index()].clone())
            .collect();
        let chance = if self.setup.has(|bot| bot.kind().is_some()) {
            Chance::OfABot
        } else {
            Chance::Unknown
        };
        are_repeats(&different_games, chance)
    }

    /// What can be said of mirror fields, from who played.
    fn symmetry(&self) -> Symmetry {
        if self.setup.pairing().is_some() {
            Symmetry::Known
        } else if self.setup.has(|bot| bot.kind().is_none()) {
            Symmetry::Unknown
        } else {
            Symmetry::Expected
        }
    }

    /// The same games by another metric, or by their own if none is given.
    pub(crate) fn by_metric(mut self, metric: Option<Metric>) -> Result<Self, NeedsDraws> {
        let metric = metric.unwrap_or(self.metric);
        if metric != Metric::Wins && !self.knows_draws {
            return Err(NeedsDraws(metric));
        }
        if let Some(race) = &mut self.race
            && metric != self.metric
        {
            race.by_this_metric = false;
        }
        self.metric = metric;
        self.analysis = OnceLock::new();
        Ok(self)
    }

    /// Each start field with its tally, in the order of the rows.
    pub(crate) fn per_field(&self) -> impl Iterator<Item = (Field, Tally)> {
        let fields = self.setup.openings.fields().iter();
        fields.map(|field| (field, self.tallies[field.index()]))
    }

    pub(crate) fn fields_with_games(&self) -> FieldSet {
        let played = self.per_field().filter(|(_, tally)| tally.games() > 0);
        played.map(|(field, _)| field).collect()
    }

    /// The mean length of the games that open on `fields`, if there are any and it is known.
    pub(crate) fn mean_moves(&self, fields: FieldSet) -> Option<f64> {
        let moves = self.moves.as_ref()?;
        let sum: u64 = fields.iter().map(|field| moves[field.index()]).sum();
        let games = Tally::pooled(&self.tallies, fields).games();
        (games > 0).then(|| sum as f64 / games as f64)
    }

    pub(crate) fn total_games(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.games()).sum()
    }

    /// The fewest games of a start field, and the most.
    pub(crate) fn games_per_field(&self) -> (u64, u64) {
        let games = || self.per_field().map(|(_, tally)| tally.games());
        let fewest = games().min().unwrap_or(0);
        let most = games().max().unwrap_or(0);
        (fewest, most)
    }
}
