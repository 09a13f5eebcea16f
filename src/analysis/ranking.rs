//! How the fields of a board and their classes rank, whether by games or by exact odds.

use super::compare::{self, Judge};
use super::estimate::Estimate;
use super::metric::Metric;
use super::race::{self, Stop, Tolerance};
use crate::rules::{Board, Field, FieldSet, MirrorClass};
use crate::sim::Tally;
use crate::solve::Odds;

/// Exact rates closer than this differ by rounding alone.
const TIE: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    Best,
    /// Not the best, but the sample cannot tell it from the best.
    Contender,
    Behind,
}

/// Fields that are mirror images of each other, with their games pooled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Class {
    /// `corner`, `edge`, `centre`, or the way there from a corner, as in `1 down, 2 across`.
    pub name: String,
    /// Its fields.
    pub fields: FieldSet,
    /// The sum of their tallies.
    pub tally: Tally,
    /// `None` without games.
    pub estimate: Option<Estimate>,
    /// Whether no other class is clearly ahead of it.
    pub contender: bool,
}

/// What is known about whether mirror fields have the same odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// The built-in bots have it.
    Known,
    /// Another program should have it.
    Expected,
    /// A user's own bot need not.
    Unknown,
}

/// Why there are no classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unpooled {
    /// This field clearly differs from its mirror images.
    Disagrees(Field),
    NotAssumed,
}

/// What the table, the JSON and the chart all show.
#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub(crate) board: Board,
    pub(crate) metric: Metric,
    /// None where the rates are exact, so that there are no intervals.
    pub(crate) symmetry: Option<Symmetry>,
    /// Per field; None for a field without games.
    pub(crate) estimates: Vec<Option<Estimate>>,
    pub(crate) best: FieldSet,
    /// Includes `best`.
    pub(crate) contenders: FieldSet,
    /// Whether the fields differ by no more than chance.
    pub(crate) is_flat: bool,
    /// Whether every game is a draw.
    pub(crate) is_all_draws: bool,
    pub(crate) classes: Result<Vec<Class>, Unpooled>,
    /// The contenders among the classes, or among the fields where nothing is pooled.
    pub(crate) in_the_race: Vec<FieldSet>,
    /// Where the games were looked at again and again: whether they may end here.
    pub(crate) race: Option<(Tolerance, Stop)>,
}

impl Analysis {
    /// A `tolerance` says that the run played until decided.
    pub(crate) fn of_games(
        board: Board,
        tallies: &[Tally],
        metric: Metric,
        symmetry: Symmetry,
        tolerance: Option<Tolerance>,
    ) -> Self {
        let mut analysis = Self::new(
            board,
            metric,
            tallies
                .iter()
                .map(|&tally| Estimate::new(tally, metric))
                .collect(),
            0.0,
        );
        let fields = Judge::among(tallies, metric).contenders(tallies);
        analysis.contenders = board
            .fields()
            .filter(|field| fields[field.index()])
            .collect();
        analysis.symmetry = Some(symmetry);
        analysis.is_flat = compare::are_alike(tallies, metric);
        analysis.is_all_draws = tallies.iter().all(|tally| tally.draws == tally.games());

        let classes = mirror_classes(board, tallies, metric, symmetry);
        let entries: Vec<FieldSet> = match &classes {
            Ok(classes) => classes.iter().map(|class| class.fields).collect(),
            Err(_) => board.fields().map(FieldSet::from).collect(),
        };
        let pooled: Vec<Tally> = entries
            .iter()
            .map(|&fields| Tally::pooled(tallies, fields))
            .collect();
        let judge = match tolerance {
            Some(_) => race::judge(entries.len(), tallies[0].games(), metric),
            None => Judge::among(&pooled, metric),
        };
        analysis.in_the_race = entries
            .into_iter()
            .zip(judge.contenders(&pooled))
            .filter_map(|(fields, stays)| stays.then_some(fields))
            .collect();
        let racing = || {
            analysis
                .in_the_race
                .iter()
                .map(|&fields| Tally::pooled(tallies, fields))
                .collect()
        };
        analysis.race =
            tolerance.map(|tolerance| (tolerance, race::stop(judge, racing(), tolerance)));
        let class = |(MirrorClass { name, fields }, tally): (MirrorClass, Tally)| Class {
            name,
            fields,
            tally,
            estimate: Estimate::new(tally, metric),
            contender: analysis.in_the_race.contains(&fields),
        };
        analysis.classes =
            classes.map(|classes| classes.into_iter().zip(pooled).map(class).collect());
        analysis
    }

    pub(crate) fn of_odds(board: Board, odds: &[Odds], metric: Metric) -> Self {
        let estimate = |odds: &Odds| {
            Some(Estimate::certain(
                (odds.win + odds.draw * metric.draw_value()).min(1.0),
            ))
        };
        let mut analysis = Self::new(board, metric, odds.iter().map(estimate).collect(), TIE);
        analysis.is_all_draws = odds.iter().all(|odds| odds.win + odds.loss == 0.0);
        let class = |MirrorClass { name, fields }: MirrorClass| Class {
            name,
            fields,
            tally: Tally::default(),
            estimate: fields
                .first()
                .and_then(|field| analysis.estimates[field.index()]),
            contender: !(fields & analysis.best).is_empty(),
        };
        analysis.classes = Ok(board.mirror_classes().into_iter().map(class).collect());
        analysis
    }

    fn new(board: Board, metric: Metric, estimates: Vec<Option<Estimate>>, tie: f64) -> Self {
        let rate = |field: Field| estimates[field.index()].map_or(0.0, |estimate| estimate.rate);
        let top = board.fields().map(rate).fold(0.0, f64::max);
        let best = board
            .fields()
            .filter(|&field| top > 0.0 && rate(field) >= top - tie)
            .collect();
        let classes = Err(Unpooled::NotAssumed);
        Self {
            board,
            metric,
            symmetry: None,
            estimates,
            best,
            contenders: best,
            is_flat: false,
            is_all_draws: false,
            classes,
            in_the_race: Vec::new(),
            race: None,
        }
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.symmetry.is_none()
    }

    /// Whether one class alone is a contender.
    pub(crate) fn is_decided(&self) -> bool {
        self.classes.is_ok() && self.in_the_race.len() == 1
    }

    /// The classes from the highest rate down, each with its rank; none where nothing is pooled.
    pub(crate) fn ranked_classes(&self) -> Vec<(&Class, Rank)> {
        let rate = |class: &Class| class.estimate.map_or(-1.0, |estimate| estimate.rate);
        let mut classes: Vec<&Class> = self.classes.iter().flatten().collect();
        classes.sort_by(|one, other| rate(other).total_cmp(&rate(one)));
        let (top, tie) = (
            classes.first().map_or(0.0, |class| rate(class)),
            if self.is_exact() { TIE } else { 0.0 },
        );
        let rank = |class: &Class| match class.contender && top > 0.0 {
            true if rate(class) >= top - tie => Rank::Best,
            true => Rank::Contender,
            false => Rank::Behind,
        };
        classes
            .into_iter()
            .map(|class| (class, rank(class)))
            .collect()
    }

    pub(crate) fn rank(&self, field: Field) -> Rank {
        if self.best.contains(field) {
            Rank::Best
        } else if self.contenders.contains(field) && !self.best.is_empty() {
            Rank::Contender
        } else {
            Rank::Behind
        }
    }

    /// The decimals of a percentage that the intervals justify.
    pub(crate) fn decimals(&self) -> usize {
        let widest = self
            .estimates
            .iter()
            .flatten()
            .map(|estimate| estimate.high - estimate.low)
            .fold(0.0, f64::max);
        match widest {
            _ if self.is_exact() => 1,
            0.002.. => 1,
            0.0002.. => 2,
            _ => 3,
        }
    }
}

/// The classes, unless the games speak against pooling.
fn mirror_classes(
    board: Board,
    tallies: &[Tally],
    metric: Metric,
    symmetry: Symmetry,
) -> Result<Vec<MirrorClass>, Unpooled> {
    let false_alarms = match symmetry {
        // Only a summary that was made up gets this far.
        Symmetry::Known => 1e-12,
        Symmetry::Expected => 1e-3,
        Symmetry::Unknown => return Err(Unpooled::NotAssumed),
    };
    let judge = Judge::new(metric, false_alarms / (2 * board.field_count()) as f64);
    let disagrees = |&field: &Field| {
        let (own, images) = (
            tallies[field.index()],
            Tally::pooled(tallies, board.mirror_images(field) - field.into()),
        );
        judge.is_ahead(own, images) || judge.is_ahead(images, own)
    };
    board.fields().find(disagrees).map_or_else(
        || Ok(board.mirror_classes()),
        |field| Err(Unpooled::Disagrees(field)),
    )
}
