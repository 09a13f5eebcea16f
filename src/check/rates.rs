//! The rate at which a program wins, or draws, from each opening field, and the tests of observed
//! counts against such rates.
//!
//! A [`Tally`] serves here as a binomial sample: its games are the trials and its wins are the
//! successes, even where the event that is counted is a draw.

use crate::analysis::{against_chance, against_sample, all_together, worst_of};
use crate::rules::{Board, FieldSet};
use crate::sim::Tally;

/// Two rates that are closer than this differ only by rounding.
const ROUNDING_ERROR: f64 = 1e-12;

/// The chance of a success for each opening field.
pub(super) enum Rates {
    /// The true chances.
    Exact(Vec<f64>),
    /// The counts of a simulation, which have a sampling error of their own.
    Sampled(Vec<Tally>),
}

/// The p-values of three tests of the same counts. Each test is best at another kind of deviation.
pub(super) struct FieldTests {
    /// Finds one field that is far off.
    pub(super) worst_field: f64,
    /// Finds many fields that are each a little off.
    pub(super) all_fields: f64,
    /// Finds classes of mirror fields that are off as a whole.
    pub(super) all_classes: f64,
}

impl Rates {
    /// The rate of each field. A sampled rate is estimated from that field's games alone.
    pub(super) fn per_field(&self) -> Vec<f64> {
        match self {
            Self::Exact(rates) => rates.clone(),
            Self::Sampled(samples) => samples.iter().map(|sample| sample.win_rate()).collect(),
        }
    }

    /// The rate of each field. A sampled rate is estimated from the games of the field and its
    /// mirror images together, which makes it more precise.
    pub(super) fn pooled(&self, board: Board) -> Vec<f64> {
        self.estimate_from_mirror_images(board, Tally::win_rate)
    }

    /// The pooled rates, with half a success and half a failure added to each sample (the Jeffreys
    /// estimate). An event that a simulation happened to miss then does not count as impossible.
    pub(super) fn smoothed(&self, board: Board) -> Vec<f64> {
        self.estimate_from_mirror_images(board, |sample| {
            (sample.wins as f64 + 0.5) / (sample.games() as f64 + 1.0)
        })
    }

    fn estimate_from_mirror_images(&self, board: Board, estimate: fn(Tally) -> f64) -> Vec<f64> {
        match self {
            Self::Exact(rates) => rates.clone(),
            Self::Sampled(samples) => board
                .fields()
                .map(|field| Tally::pooled(samples, board.mirror_images(field)))
                .map(estimate)
                .collect(),
        }
    }

    /// Whether every field has the same rate in both.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.per_field()
            .into_iter()
            .zip(other.per_field())
            .all(|(own, other)| (own - other).abs() < ROUNDING_ERROR)
    }

    /// The p-value of the hypothesis that the `observed` counts come from these rates.
    pub(super) fn p_value(&self, board: Board, observed: &[Tally]) -> f64 {
        let tests = self.field_tests(board, observed);
        worst_of(&[tests.worst_field, tests.all_fields, tests.all_classes])
    }

    /// Tests the `observed` counts against these rates in three ways.
    pub(super) fn field_tests(&self, board: Board, observed: &[Tally]) -> FieldTests {
        let by_field: Vec<f64> = board
            .fields()
            .filter_map(|field| self.p_value_of_fields(field.into(), observed))
            .collect();
        let by_class: Vec<f64> = board
            .mirror_classes()
            .iter()
            .filter_map(|class| self.p_value_of_fields(class.fields, observed))
            .collect();
        FieldTests {
            worst_field: worst_of(&by_field),
            all_fields: all_together(&by_field),
            all_classes: all_together(&by_class),
        }
    }

    /// The p-value of the counts of `fields`, added up. Exact rates get a binomial test, and
    /// sampled ones Fisher's exact test. There is no p-value if the fields have no games.
    pub(super) fn p_value_of_fields(&self, fields: FieldSet, observed: &[Tally]) -> Option<f64> {
        let total = Tally::pooled(observed, fields);
        if total.games() == 0 {
            return None;
        }
        let p_value = match self {
            Self::Exact(rates) => {
                let expected_successes: f64 = fields
                    .iter()
                    .map(|field| rates[field.index()] * observed[field.index()].games() as f64)
                    .sum();
                against_chance(total, expected_successes / total.games() as f64)
            }
            Self::Sampled(samples) => against_sample(total, Tally::pooled(samples, fields)),
        };
        Some(p_value)
    }
}

/// The p-value of the hypothesis that every field wins as often as its mirror images. That holds
/// for any correct program, so this test needs no rates.
pub(super) fn symmetry_p_value(board: Board, observed: &[Tally]) -> f64 {
    let mut p_values = Vec::new();
    for field in board.fields() {
        let own = observed[field.index()];
        let images = Tally::pooled(observed, board.mirror_images(field) - field.into());
        if own.games() > 0 && images.games() > 0 {
            p_values.push(against_sample(own, images));
        }
    }
    worst_of(&p_values)
}
