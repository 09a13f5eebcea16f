//! Tests the wins of a file against the win rates of one program.

use crate::analysis::{against_chance, against_sample, all_together, worst_of};
use crate::rules::{Board, FieldSet};
use crate::sim::Tally;

/// The chance of a 1 per field: known, or sampled and so with noise of its own.
pub(super) enum Model {
    Exact(Vec<f64>),
    Sampled(Vec<Tally>),
}

impl Model {
    pub(super) fn rates(&self) -> Vec<f64> {
        match self {
            Self::Exact(rates) => rates.clone(),
            Self::Sampled(sample) => sample.iter().map(|field| field.win_rate()).collect(),
        }
    }

    /// The rates with the noise between mirror fields averaged out.
    pub(super) fn smoothed_rates(&self, board: Board) -> Vec<f64> {
        match self {
            Self::Exact(rates) => rates.clone(),
            Self::Sampled(sample) => board
                .fields()
                .map(|field| Tally::pooled(sample, board.mirror_images(field)).win_rate())
                .collect(),
        }
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.rates()
            .into_iter()
            .zip(other.rates())
            .all(|(own, other)| (own - other).abs() < 1e-12)
    }

    /// Rates that are never quite 0 or 1 unless they are known to be.
    pub(super) fn likely_rates(&self, board: Board) -> Vec<f64> {
        let padded = |tally: Tally| (tally.wins as f64 + 0.5) / (tally.games() as f64 + 1.0);
        match self {
            Self::Exact(rates) => rates.clone(),
            Self::Sampled(sample) => board
                .fields()
                .map(|field| padded(Tally::pooled(sample, board.mirror_images(field))))
                .collect(),
        }
    }

    pub(super) fn p_value(&self, board: Board, seen: &[Tally]) -> f64 {
        worst_of(&self.tests(board, seen))
    }

    /// None without games.
    pub(super) fn test(&self, seen: &[Tally], fields: FieldSet) -> Option<f64> {
        let observed = Tally::pooled(seen, fields);
        (observed.games() > 0).then(|| match self {
            Self::Sampled(sample) => against_sample(observed, Tally::pooled(sample, fields)),
            Self::Exact(rates) => {
                let expected = fields
                    .iter()
                    .map(|field| rates[field.index()] * seen[field.index()].games() as f64);
                against_chance(observed, expected.sum::<f64>() / observed.games() as f64)
            }
        })
    }

    /// Each test is best at one kind of error: one field far off, many a little, or whole classes.
    pub(super) fn tests(&self, board: Board, seen: &[Tally]) -> [f64; 3] {
        let test = |fields: FieldSet| self.test(seen, fields);
        let by_field: Vec<f64> = board
            .fields()
            .filter_map(|field| test(field.into()))
            .collect();
        let by_class: Vec<f64> = board
            .mirror_classes()
            .iter()
            .filter_map(|class| test(class.fields))
            .collect();
        [
            worst_of(&by_field),
            all_together(&by_field),
            all_together(&by_class),
        ]
    }
}

/// Tests each field against its mirror images, which needs no model at all.
pub(super) fn mirror_p_value(board: Board, seen: &[Tally]) -> f64 {
    let p_values: Vec<f64> = (board.fields())
        .map(|field| {
            (
                seen[field.index()],
                Tally::pooled(seen, board.mirror_images(field) - field.into()),
            )
        })
        .filter(|(own, images)| own.games() > 0 && images.games() > 0)
        .map(|(own, images)| against_sample(own, images))
        .collect();
    worst_of(&p_values)
}

/// Of several lists of rates, the one that is hardest to tell from the `right` one.
pub(super) fn nearest(lists: impl Iterator<Item = Vec<f64>>, right: &[f64]) -> Option<Vec<f64>> {
    let distance = |rates: &Vec<f64>| {
        rates
            .iter()
            .zip(right)
            .map(|(own, right)| (own - right).powi(2))
            .sum::<f64>()
    };
    lists.min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
