//! How the fields of a board rank, whether by a sample or by exact odds.

use crate::rules::{Board, Field, FieldSet, MirrorClass};
use crate::stats::{Estimate, Metric};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    Best,
    /// Not the best, but the sample cannot tell it from the best.
    Contender,
    Behind,
}

/// All that a chart shows.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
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
    /// Where the rates come from: the games, the rules, the bots and the seed.
    pub(crate) caption: String,
}

impl Standing {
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

/// The fields within `tolerance` of the top rate, or none if that is 0.
pub(super) fn leaders(board: Board, rate_of: impl Fn(Field) -> f64, tolerance: f64) -> FieldSet {
    let top = board.fields().map(&rate_of).fold(0.0, f64::max);
    board.fields().filter(|&field| top > 0.0 && rate_of(field) >= top - tolerance).collect()
}
