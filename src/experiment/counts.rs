//! Counted games with their origin, be that a run or a foreign file.

use std::ops::AddAssign;
use std::sync::OnceLock;

use super::origin::{Detail, Origin, Stated};
#[cfg(feature = "cli")]
use crate::analysis::Repeats;
use crate::analysis::{
    Analysis, Chance, DifferentGames, Metric, MirrorTrust, Race, Sample, Stop, are_repeats,
    without_repeats,
};
#[cfg(feature = "cli")]
use crate::diagnostic::Diagnostic;
use crate::rules::{Board, Field, FieldSet};
use crate::sim::Tally;

/// What to do about a file whose draws are needed.
#[cfg(feature = "cli")]
pub(crate) const HOW_TO_GET_DRAWS: &str = "If the file has a result for draws, name it with --draw-code. \
    Else use the statistics.json that `ttt-stats run` writes.";

/// What is counted of games. Both lists have an entry for each field of the board.
#[derive(Clone, Debug)]
pub(crate) struct CountedGames {
    pub(crate) tallies: Vec<Tally>,
    /// Games are compared only in a run with an engine, and in a log.
    pub(crate) different: Vec<DifferentGames>,
}

impl CountedGames {
    pub(crate) fn none(board: Board) -> Self {
        Self::never_compared(vec![Tally::default(); board.field_count()])
    }

    pub(crate) fn never_compared(tallies: Vec<Tally>) -> Self {
        Self {
            different: vec![DifferentGames::default(); tallies.len()],
            tallies,
        }
    }

    pub(super) fn were_any_compared(&self) -> bool {
        self.different.iter().any(|games| games.among > 0)
    }
}

impl AddAssign<&Self> for CountedGames {
    fn add_assign(&mut self, other: &Self) {
        for (sum, &tally) in self.tallies.iter_mut().zip(&other.tallies) {
            *sum += tally;
        }
        for (sum, games) in self.different.iter_mut().zip(&other.different) {
            *sum += games;
        }
    }
}

/// How games are judged.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Judging {
    pub(crate) metric: Metric,
    pub(crate) race: Option<Race>,
}

impl Judging {
    /// The judging of a fixed number of games.
    pub(crate) fn by(metric: Metric) -> Self {
        Self { metric, race: None }
    }

    /// The same games, judged by this `metric`.
    pub(crate) fn changed_to(self, metric: Metric) -> Self {
        let race = self.race.map(|race| Race {
            by_this_metric: race.by_this_metric && metric == self.metric,
            ..race
        });
        Self { metric, race }
    }
}

/// Counted games, where they come from, and how they are judged.
#[derive(Clone, Debug)]
pub(crate) struct Counts {
    origin: Origin,
    games: CountedGames,
    judging: Judging,
    analysis: OnceLock<Analysis>,
}

impl Counts {
    pub(crate) fn new(origin: Origin, games: CountedGames, judging: Judging) -> Self {
        Self {
            origin,
            games,
            judging,
            analysis: OnceLock::new(),
        }
    }

    pub(crate) fn stated(&self) -> Stated {
        match self.origin {
            Origin::Run(setup) => Stated::of_run(setup),
            Origin::File(stated, _) => stated,
        }
    }

    /// False for rows of 1s and 0s, which cannot tell draws from losses.
    pub(crate) fn knows_draws(&self) -> bool {
        !matches!(self.origin, Origin::File(_, Detail::Wins))
    }

    pub(crate) fn games(&self) -> &CountedGames {
        &self.games
    }

    pub(crate) fn tallies(&self) -> &[Tally] {
        &self.games.tallies
    }

    pub(crate) fn judging(&self) -> Judging {
        self.judging
    }

    pub(crate) fn metric(&self) -> Metric {
        self.judging.metric
    }

    /// The same games by this `metric`.
    #[cfg(feature = "cli")]
    pub(crate) fn by_metric(self, metric: Metric) -> Result<Self, Diagnostic> {
        if metric != Metric::Wins && !self.knows_draws() {
            let cause = format!(
                "the metric {} needs the draws, which rows of 1s and 0s cannot tell from losses",
                metric.name()
            );
            return Err(Diagnostic::new(cause).remedy(HOW_TO_GET_DRAWS));
        }
        let judging = self.judging.changed_to(metric);
        Ok(Self::new(self.origin, self.games, judging))
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        self.analysis
            .get_or_init(|| self.analysed_by(self.metric()))
    }

    pub(crate) fn analysed_by(&self, metric: Metric) -> Analysis {
        Analysis::of_games(
            &self.stated().openings,
            &self.samples(),
            metric,
            self.symmetry(),
            self.judging.changed_to(metric).race,
        )
    }

    /// What ended a run that played until decided by this metric.
    pub(crate) fn stop(&self) -> Option<Stop> {
        if !self.judging.race?.by_this_metric {
            return None;
        }
        let (_, stop) = self.analysis().race?;
        Some(stop)
    }

    /// How little the games are worth, if their players repeat themselves.
    #[cfg(feature = "cli")]
    pub(crate) fn repeats(&self) -> Option<Repeats> {
        // This spares all other counts an analysis that they may not need.
        if !self.are_repeats() {
            return None;
        }
        self.analysis().repeats
    }

    /// The games of each field of the board. Every interval and test must start from these and not
    /// from the tallies, which may be full of repeats.
    pub(crate) fn samples(&self) -> Vec<Sample> {
        if !self.are_repeats() {
            return self.tallies().iter().map(|&tally| tally.into()).collect();
        }
        self.tallies()
            .iter()
            .zip(&self.games.different)
            .map(|(&tally, different)| without_repeats(tally, different))
            .collect()
    }

    /// Whether the players repeat the same games, where chance would have given them others.
    fn are_repeats(&self) -> bool {
        if !self.games.were_any_compared() {
            return false;
        }
        let stated = self.stated();
        // A log does not state its rules, so its reader has left the other fields out already.
        let fields = match stated.question() {
            Some(question) => question.fields_that_leave_a_choice(),
            None => stated.openings.fields(),
        };
        let different_games: Vec<DifferentGames> = fields
            .iter()
            .map(|field| self.games.different[field].clone())
            .collect();
        let chance = if stated.has(|bot| bot.kind().is_some()) {
            Chance::OfABot
        } else {
            Chance::Unknown
        };
        are_repeats(&different_games, chance)
    }

    /// What can be said of mirror fields, from who played.
    fn symmetry(&self) -> MirrorTrust {
        let stated = self.stated();
        if stated.pairing().is_some() {
            MirrorTrust::Known
        } else if stated.has(|bot| bot.kind().is_none()) {
            MirrorTrust::Unknown
        } else {
            MirrorTrust::Expected
        }
    }

    /// Each start field with its tally, in the order of the rows.
    pub(crate) fn per_field(&self) -> impl Iterator<Item = (Field, Tally)> {
        let fields = self.stated().openings.fields().iter();
        fields.map(|field| (field, self.games.tallies[field]))
    }

    /// The moves of all games of each opening together, which only a log tells.
    pub(crate) fn moves(&self) -> Option<&[u64]> {
        match &self.origin {
            #[cfg(feature = "cli")]
            Origin::File(_, Detail::Moves(moves)) => Some(moves),
            _ => None,
        }
    }

    /// The mean length of the games that open on `fields`, if there are any and it is known.
    pub(crate) fn mean_moves(&self, fields: FieldSet) -> Option<f64> {
        let moves = self.moves()?;
        let sum: u64 = fields.iter().map(|field| moves[field]).sum();
        let games = Tally::pooled(self.tallies(), fields).games();
        (games > 0).then(|| sum as f64 / games as f64)
    }

    pub(crate) fn total_games(&self) -> u64 {
        self.tallies().iter().map(|tally| tally.games()).sum()
    }

    /// The fewest games of a start field, and the most.
    pub(crate) fn games_per_field(&self) -> (u64, u64) {
        let games = || self.per_field().map(|(_, tally)| tally.games());
        let fewest = games().min().unwrap_or(0);
        let most = games().max().unwrap_or(0);
        (fewest, most)
    }

    /// Whether a run until decided has given some fields fewer games than others.
    #[cfg(feature = "chart")]
    pub(crate) fn is_raced(&self) -> bool {
        let (fewest, most) = self.games_per_field();
        self.judging.race.is_some() && fewest < most
    }
}
