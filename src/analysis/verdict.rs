//! The verdict: which openings lead, which are not ruled out, and which are behind.
//!
//! The sentence, the last column of a table and the colours of a chart all show this one value, so
//! they cannot disagree. It judges whole classes where fields are pooled, and single fields where
//! they are not.

use super::classes::{Class, MirrorTrust, Unpooled};
use super::estimate::Estimate;
use super::metric::Metric;
use super::ranking::Analysis;
use super::repeats::Repeats;
use super::stopping::{Stop, Tolerance};
use crate::rules::{FieldSet, Openings};

/// Where an opening stands among the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// It has the top rate, alone or in a tie.
    Leading,
    /// Its rate is lower or unknown, but no other opening is clearly ahead of it.
    NotRuledOut,
    /// Another opening is clearly ahead of it. With exact odds, any higher rate is clear.
    Behind,
}

/// What kind of answer the games or the odds give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Finding {
    /// No opening is best, since every game is a draw.
    AllDraws,
    /// No opening is best, since every rate is 0.
    NoPoints,
    /// There is one start field.
    OnlyField,
    /// All fields have the same rate.
    AllTie,
    /// The lead needs no test: the odds are exact, or there is only one class.
    Certain,
    /// One opening is clearly ahead of all others.
    Decided,
    /// Several openings are left, and none can be better than the leader by more than this.
    WithinTolerance(Tolerance),
    /// Several openings are left, and it takes more games to tell them apart.
    Open(NextStep),
}

/// How to get the games that would settle an open question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextStep {
    /// Built-in bots played a fixed number of games, so they can play on until it is decided.
    RunUntilDecided,
    /// A run until decided has reached its limit.
    LiftTheLimit,
    PlayMoreGames,
    /// More games would be the same ones again.
    AddRandomMove,
}

/// The answer to which opening is best.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub(crate) finding: Finding,
    pub(crate) openings: Openings,
    pub(crate) metric: Metric,
    /// Whether the rates come from exact odds and not from games.
    pub(crate) is_exact: bool,
    /// The rate of the leading openings.
    pub(crate) top_rate: f64,
    /// How many decimals of a percentage the intervals justify.
    pub(crate) decimals: usize,
    /// The classes from the highest rate down, or why the fields are judged singly.
    pub(crate) classes: Result<Vec<Class>, Unpooled>,
    /// The fields with the top rate by their own games, which need not be in a leading class.
    /// There are none if no opening is best.
    pub(crate) best: FieldSet,
    /// Is set if the players repeat the same games, so that only the different ones count.
    pub(crate) repeats: Option<Repeats>,
    /// These three sets divide the start fields among them. All are empty if no opening is best.
    leading: FieldSet,
    not_ruled_out: FieldSet,
    behind: FieldSet,
}

impl Verdict {
    /// The standing that all of these start `fields` share, as those of a class do. No field has one
    /// if no opening is best.
    pub(crate) fn standing_of(&self, fields: FieldSet) -> Option<Standing> {
        [Standing::Leading, Standing::NotRuledOut, Standing::Behind]
            .into_iter()
            .find(|&standing| fields.is_subset(self.fields(standing)))
    }

    /// Whether this verdict on games leaves nothing open, and agrees with the `truth`.
    pub(crate) fn has_found(&self, truth: &Self) -> bool {
        let is_open = matches!(self.finding, Finding::Open(_) | Finding::WithinTolerance(_));
        !is_open && self.leading == truth.leading
    }

    /// All fields that have this standing.
    pub(crate) fn fields(&self, standing: Standing) -> FieldSet {
        match standing {
            Standing::Leading => self.leading,
            Standing::NotRuledOut => self.not_ruled_out,
            Standing::Behind => self.behind,
        }
    }
}

impl Analysis {
    /// Draws the conclusion from the rates and the tests.
    pub(crate) fn verdict(&self) -> Verdict {
        let finding = self.finding();
        let classes = match self.classes {
            Ok(_) => Ok(self.ranked_classes().into_iter().cloned().collect()),
            Err(unpooled) => Err(unpooled),
        };
        let without_standings = Verdict {
            finding,
            openings: self.openings,
            metric: self.metric,
            is_exact: self.is_exact(),
            top_rate: self.top_rate(),
            decimals: self.decimals(),
            classes,
            best: FieldSet::default(),
            repeats: self.repeats,
            leading: FieldSet::default(),
            not_ruled_out: FieldSet::default(),
            behind: FieldSet::default(),
        };
        if matches!(finding, Finding::AllDraws | Finding::NoPoints) {
            return without_standings;
        }
        let leading = self.leading_fields();
        let in_the_race: FieldSet = self
            .in_the_race
            .iter()
            .flat_map(|group| group.iter())
            .collect();
        Verdict {
            best: self.best,
            leading,
            not_ruled_out: in_the_race - leading,
            behind: self.openings.fields() - in_the_race - leading,
            ..without_standings
        }
    }

    /// How far the question is settled. The first case that applies counts.
    fn finding(&self) -> Finding {
        let has_one_class = matches!(self.classes.as_deref(), Ok([_]));
        if self.is_all_draws {
            Finding::AllDraws
        } else if self.best.is_empty() {
            Finding::NoPoints
        } else if self.openings.fields().len() == 1 {
            Finding::OnlyField
        } else if self.best == self.openings.fields() {
            Finding::AllTie
        } else if self.is_exact() || has_one_class {
            Finding::Certain
        } else if self.in_the_race.len() == 1 {
            Finding::Decided
        } else if self.repeats.is_some() {
            Finding::Open(NextStep::AddRandomMove)
        } else if let Some((race, Stop::Tolerance)) = self.race {
            Finding::WithinTolerance(race.tolerance)
        } else if self.race.is_some_and(|(race, _)| race.by_this_metric) {
            Finding::Open(NextStep::LiftTheLimit)
        } else if self.race.is_none() && self.symmetry == Some(MirrorTrust::Known) {
            Finding::Open(NextStep::RunUntilDecided)
        } else {
            Finding::Open(NextStep::PlayMoreGames)
        }
    }

    /// The highest rate of a contending class, or of a best field where nothing is pooled.
    fn top_rate(&self) -> f64 {
        let estimates: Vec<Option<Estimate>> = match &self.classes {
            Ok(classes) => classes
                .iter()
                .filter(|class| class.contender)
                .map(|class| class.estimate)
                .collect(),
            Err(_) => self
                .best
                .iter()
                .map(|field| self.estimates[field])
                .collect(),
        };
        estimates
            .into_iter()
            .flatten()
            .map(|estimate| estimate.rate)
            .fold(0.0, f64::max)
    }

    /// The fields of the classes that have the top rate, or the best fields where nothing is pooled.
    fn leading_fields(&self) -> FieldSet {
        let Ok(classes) = &self.classes else {
            return self.best;
        };
        let top_rate = self.top_rate();
        let leads = |class: &Class| {
            // Exact contenders tie for the top rate, though rounding may set them apart.
            let is_on_top =
                self.is_exact() || class.estimate.is_some_and(|own| own.rate == top_rate);
            class.contender && is_on_top
        };
        classes
            .iter()
            .filter(|class| leads(class))
            .flat_map(|class| class.fields.iter())
            .collect()
    }
}
