//! How the fields of a board rank, whether by games or by exact odds.

use super::estimate::{self, Estimate};
use super::metric::Metric;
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

/// What the table, the JSON and the chart all show.
#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub(crate) board: Board,
    pub(crate) metric: Metric,
    /// Whether the rates are exact, so that there are no intervals.
    pub(crate) exact: bool,
    /// Per field; None for a field without games.
    pub(crate) estimates: Vec<Option<Estimate>>,
    pub(crate) classes: Vec<(MirrorClass, Option<Estimate>)>,
    pub(crate) best: FieldSet,
    /// Includes `best`.
    pub(crate) contenders: FieldSet,
}

impl Analysis {
    pub(crate) fn of_games(board: Board, tallies: &[Tally], metric: Metric) -> Self {
        let in_the_running = estimate::contenders(tallies, metric);
        Self {
            contenders: board.fields().filter(|field| in_the_running[field.index()]).collect(),
            ..Self::new(board, metric, false, |fields| Estimate::new(Tally::pooled(tallies, fields), metric))
        }
    }

    pub(crate) fn of_odds(board: Board, odds: &[Odds], metric: Metric) -> Self {
        Self::new(board, metric, true, |fields| {
            let Odds { win, draw, .. } = odds[fields.first()?.index()];
            Some(Estimate::certain((win + draw * metric.draw_value()).min(1.0)))
        })
    }

    fn new(
        board: Board,
        metric: Metric,
        exact: bool,
        estimate: impl Fn(FieldSet) -> Option<Estimate>,
    ) -> Self {
        let estimates: Vec<Option<Estimate>> = board.fields().map(|field| estimate(field.into())).collect();
        let rate = |field: Field| estimates[field.index()].map_or(0.0, |estimate| estimate.rate);
        let (top, tie) = (board.fields().map(rate).fold(0.0, f64::max), if exact { TIE } else { 0.0 });
        let best = board.fields().filter(|&field| top > 0.0 && rate(field) >= top - tie).collect();
        let classes = board.mirror_classes().into_iter().map(|class| (class.clone(), estimate(class.fields)));
        Self { board, metric, exact, estimates, classes: classes.collect(), best, contenders: best }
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
        let widest =
            self.estimates.iter().flatten().map(|estimate| estimate.high - estimate.low).fold(0.0, f64::max);
        match widest {
            _ if self.exact => 1,
            0.002.. => 1,
            0.0002.. => 2,
            _ => 3,
        }
    }
}
