//! Tests the wins of a file against the win rates of one program.

use crate::analysis::{against_chance, against_sample, all_together, worst_of};
use crate::rules::{Board, FieldSet};
use crate::sim::Tally;

/// The share of honest files that may be rejected.
pub(crate) const FALSE_ALARMS: f64 = 0.001;

const MOST_GAMES_TO_SUGGEST: f64 = 1e12;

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

    /// The model with every field at the mean of all.
    pub(super) fn averaged(&self) -> Self {
        match self {
            Self::Exact(rates) => {
                Self::Exact(vec![rates.iter().sum::<f64>() / rates.len() as f64; rates.len()])
            }
            Self::Sampled(sample) => {
                let hits = sample.iter().map(|field| field.wins).sum::<u64>() / sample.len() as u64;
                Self::Sampled(sample.iter().map(|&field| Tally::of_wins(hits, field.games())).collect())
            }
        }
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.rates().into_iter().zip(other.rates()).all(|(own, other)| (own - other).abs() < 1e-12)
    }

    /// The test of a correct program, which also has mirror fields that agree.
    pub(super) fn overall_p_value(&self, board: Board, seen: &[Tally]) -> f64 {
        let [worst_field, all_fields, all_classes] = self.tests(board, seen);
        worst_of(&[worst_field, all_fields, all_classes, mirror_p_value(board, seen)])
    }

    pub(super) fn p_value(&self, board: Board, seen: &[Tally]) -> f64 {
        worst_of(&self.tests(board, seen))
    }

    /// Each test is best at one kind of error: one field far off, many a little, or whole classes.
    fn tests(&self, board: Board, seen: &[Tally]) -> [f64; 3] {
        let test = |fields: FieldSet| {
            let observed = Tally::pooled(seen, fields);
            (observed.games() > 0).then(|| match self {
                Self::Sampled(sample) => against_sample(observed, Tally::pooled(sample, fields)),
                Self::Exact(rates) => {
                    let expected =
                        fields.iter().map(|field| rates[field.index()] * seen[field.index()].games() as f64);
                    against_chance(observed, expected.sum::<f64>() / observed.games() as f64)
                }
            })
        };
        let by_field: Vec<f64> = board.fields().filter_map(|field| test(field.into())).collect();
        let by_class: Vec<f64> =
            board.mirror_classes().iter().filter_map(|class| test(class.fields)).collect();
        [worst_of(&by_field), all_together(&by_field), all_together(&by_class)]
    }

    /// About how many games per field it takes to reject a program with these win rates nine
    /// times in ten: twice as many as put its average file just past the threshold.
    pub(super) fn games_to_reject(&self, board: Board, rates: &[f64]) -> Option<u64> {
        let correct = Self::Exact(self.smoothed_rates(board));
        let is_rejected = |&games: &f64| {
            let average = |rate: &f64| Tally::of_wins((rate * games).round() as u64, games as u64);
            correct.overall_p_value(board, &rates.iter().map(average).collect::<Vec<_>>()) < FALSE_ALARMS
        };
        let steps = std::iter::successors(Some(1.0_f64), |games| Some((games * 1.15).ceil()));
        // With very few games, rounding alone can push the average file past it.
        let stays_rejected =
            |games: &f64| [1.0, 2.0, 3.0, 7.0].iter().all(|times| is_rejected(&(games * times)));
        let games = 2 * steps.take_while(|&games| games < MOST_GAMES_TO_SUGGEST).find(stays_rejected)? as u64;
        Some(games.next_multiple_of(10_u64.pow(games.ilog10().saturating_sub(1).max(1))))
    }
}

/// Tests each field against its mirror images, which needs no model at all.
pub(super) fn mirror_p_value(board: Board, seen: &[Tally]) -> f64 {
    let p_values: Vec<f64> = (board.fields())
        .map(|field| (seen[field.index()], Tally::pooled(seen, board.mirror_images(field) - field.into())))
        .filter(|(own, images)| own.games() > 0 && images.games() > 0)
        .map(|(own, images)| against_sample(own, images))
        .collect();
    worst_of(&p_values)
}
