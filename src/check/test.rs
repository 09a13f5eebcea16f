//! The test of whether a correct program can have written a file.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use super::behaviour::Behaviour;
use super::model::{Model, mirror_p_value};
use crate::analysis::worst_of;
use crate::rules::{Board, FieldSet};
use crate::sim::Tally;

/// The share of honest files that may be rejected.
pub(super) const FALSE_ALARMS: f64 = 0.001;

/// How the tests share the false alarms. Those that do not apply leave theirs to the wins.
const SHARE_OF_LEAN: f64 = 0.7;
const SHARE_OF_DRAWS: f64 = 0.1;
const SHARE_OF_REGULARITY: f64 = 0.03;

/// The variance from which a count is taken to be normal.
const NEARLY_NORMAL: f64 = 5.0;

const MAX_GAMES_TO_SUGGEST: f64 = 1e12;

/// What a file says: per field its wins among the games, and its draws among the rest.
pub(super) struct Evidence {
    pub(super) wins: Vec<Tally>,
    pub(super) draws: Option<Vec<Tally>>,
}

impl Evidence {
    pub(super) fn new(seen: &[Tally], knows_draws: bool) -> Self {
        let draws = seen
            .iter()
            .map(|tally| Tally::of_wins(tally.draws, tally.draws + tally.losses));
        Self {
            wins: seen.to_vec(),
            draws: knows_draws.then(|| draws.collect()),
        }
    }
}

/// Each p-value is already divided by its share.
pub(super) struct Findings {
    /// The counts are too far from the odds.
    pub(super) far: f64,
    /// They are too close.
    pub(super) close: f64,
}

pub(super) struct Test {
    board: Board,
    pub(super) wins: Model,
    draws: Model,
    /// Per field, how much a win speaks for the commonest of the subtle mistakes.
    lean: Option<Vec<f64>>,
}

impl Test {
    /// `subtle` are the win rates of a mistake that the general tests would miss too often.
    pub(super) fn new(board: Board, correct: &Behaviour, subtle: Option<Vec<f64>>) -> Self {
        let weight = |(faulty, right): (f64, f64)| (faulty - right) / (right * (1.0 - right));
        let lean = subtle.map(|rates| {
            rates
                .into_iter()
                .zip(correct.wins().rates())
                .map(weight)
                .collect::<Vec<f64>>()
        });
        let lean = lean.filter(|lean| {
            lean.iter().all(|weight| weight.is_finite())
                && lean.iter().any(|weight| weight.abs() > 1e-6)
        });
        Self {
            board,
            wins: correct.wins(),
            draws: correct.draws(),
            lean,
        }
    }

    pub(super) fn findings(&self, evidence: &Evidence) -> Findings {
        self.findings_by(&self.wins, evidence)
    }

    fn findings_by(&self, wins: &Model, Evidence { wins: seen, draws }: &Evidence) -> Findings {
        let rates = wins.rates();
        // Per field, the wins above those expected, and their variance.
        let spreads: Vec<(f64, f64)> = (seen.iter().zip(rates))
            .map(|(tally, rate)| {
                (
                    tally.wins as f64 - tally.games() as f64 * rate,
                    tally.games() as f64 * rate * (1.0 - rate),
                )
            })
            .collect();
        let others = [
            self.lean
                .as_ref()
                .and_then(|lean| leaning(lean, &spreads))
                .map(|p_value| (p_value, SHARE_OF_LEAN)),
            draws
                .as_ref()
                .map(|draws| (self.draws.p_value(self.board, draws), SHARE_OF_DRAWS)),
        ];
        let share = 1.0
            - SHARE_OF_REGULARITY
            - others.iter().flatten().map(|(_, share)| share).sum::<f64>();
        let [worst_field, all_fields, all_classes] = wins.tests(self.board, seen);
        let of_wins = worst_of(&[
            worst_field,
            all_fields,
            all_classes,
            mirror_p_value(self.board, seen),
        ]);
        Findings {
            far: others
                .into_iter()
                .flatten()
                .chain([(of_wins, share)])
                .map(|(p_value, share)| p_value / share)
                .fold(1.0, f64::min),
            close: regularity(&spreads) / SHARE_OF_REGULARITY,
        }
    }

    /// The fields that are off by themselves, at 5% over all of them.
    pub(super) fn fields_off(&self, evidence: &Evidence) -> FieldSet {
        let tests = [
            Some((&self.wins, &evidence.wins)),
            evidence.draws.as_ref().map(|draws| (&self.draws, draws)),
        ];
        let level = 0.05 / (self.board.field_count() * tests.iter().flatten().count()) as f64;
        let is_off = |fields: FieldSet| {
            tests.iter().flatten().any(|(model, seen)| {
                model
                    .test(seen, fields)
                    .is_some_and(|p_value| p_value < level)
            })
        };
        let classes = self
            .board
            .mirror_classes()
            .into_iter()
            .map(|class| class.fields);
        let alone: FieldSet = self
            .board
            .fields()
            .filter(|&field| is_off(field.into()) || evidence.wins[field.index()].games() == 0)
            .collect();
        // Many fields may be off a little, which shows only in their classes.
        alone.or(classes
            .filter(|&fields| is_off(fields))
            .flat_map(FieldSet::iter)
            .collect())
    }

    /// About how many games per field it takes to reject a program with these win rates nine
    /// times in ten: twice as many as put its average file just past the threshold.
    pub(super) fn games_to_reject(&self, rates: &[f64]) -> Option<u64> {
        let correct = Model::Exact(self.wins.smoothed_rates(self.board));
        let is_rejected = |&games: &f64| {
            let average = rates
                .iter()
                .map(|rate| Tally::of_wins((rate * games).round() as u64, games as u64))
                .collect();
            self.findings_by(
                &correct,
                &Evidence {
                    wins: average,
                    draws: None,
                },
            )
            .far < FALSE_ALARMS
        };
        let steps = std::iter::successors(Some(1.0_f64), |games| Some((games * 1.15).ceil()));
        // With very few games, rounding alone can push the average file past it.
        let stays_rejected = |games: &f64| {
            [1.0, 2.0, 3.0, 7.0]
                .iter()
                .all(|times| is_rejected(&(games * times)))
        };
        let games = 2 * steps
            .take_while(|&games| games < MAX_GAMES_TO_SUGGEST)
            .find(stays_rejected)? as u64;
        Some(games.next_multiple_of(10_u64.pow(games.ilog10().saturating_sub(1).max(1))))
    }
}

/// The one-sided score test towards one mistake. None with too few games.
fn leaning(lean: &[f64], spreads: &[(f64, f64)]) -> Option<f64> {
    let score: f64 = lean
        .iter()
        .zip(spreads)
        .map(|(weight, (excess, _))| weight * excess)
        .sum();
    let variance: f64 = lean
        .iter()
        .zip(spreads)
        .map(|(weight, (_, variance))| weight * weight * variance)
        .sum();
    spreads
        .iter()
        .all(|&(_, variance)| variance >= 10.0 * NEARLY_NORMAL)
        .then(|| Normal::standard().sf(score / variance.sqrt()))
}

/// The lower tail of a chi-squared test, widened by the most that whole counts can be rounded.
fn regularity(spreads: &[(f64, f64)]) -> f64 {
    let normal = || {
        spreads
            .iter()
            .filter(|&&(_, variance)| variance >= NEARLY_NORMAL)
    };
    let distance = normal()
        .map(|(excess, variance)| excess * excess / variance)
        .sum::<f64>()
        .sqrt();
    let rounding = normal()
        .map(|(_, variance)| 0.25 / variance)
        .sum::<f64>()
        .sqrt();
    ChiSquared::new(normal().count() as f64).map_or(1.0, |distribution| {
        distribution.cdf((distance + rounding).powi(2))
    })
}
