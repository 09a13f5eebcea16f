//! Counts what is played on each board, to find an uneven choice that follows no known habit.
//!
//! The test compares two explanations of the counts: that every choice is uniform, and that each
//! board has odds of its own, drawn from a Dirichlet distribution. If the first is true, the second
//! comes out N times as likely in at most 1 log of N, however short the log and whatever its order.

use libm::lgamma;
use rustc_hash::FxHashMap;

use super::fault::{Example, Place};
use super::situation::Situation;
use crate::rules::{Field, FieldSet, Player};

/// This is more than 3x3 has. On a larger board the first that come up are counted.
const MAX_BOARDS: usize = 10_000;

/// Later boards hardly ever come up twice, or leave no choice.
const MAX_MOVE_NUMBER: usize = 8;

/// The parameters of the Dirichlet distributions that are tried, from a bot that always makes the
/// same choice to one that is nearly fair.
const CONCENTRATIONS: [f64; 4] = [0.1, 1.0, 10.0, 100.0];

/// The choices on each board, by the marks of X and of O.
#[derive(Default)]
pub(super) struct BoardCounts(FxHashMap<[FieldSet; 2], Choices>);

/// The choices that were made on one board.
pub(super) struct Choices {
    /// How often each candidate was played, in the order of the fields.
    counts: Vec<u64>,
    /// How often the candidate that leads was played.
    pub(super) most: u64,
    /// A game in which that candidate was played.
    pub(super) favourite: Example,
}

impl Choices {
    pub(super) fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The logarithm of how much likelier the counts are with odds of their own than with even ones.
    fn log_ratio(&self, concentration: f64) -> f64 {
        let candidates = self.counts.len() as f64;
        let total = self.total() as f64;
        let log_rising = |start: f64, count: f64| lgamma(start + count) - lgamma(start);
        let of_candidates: f64 = self
            .counts
            .iter()
            .map(|&count| log_rising(concentration, count as f64))
            .sum();
        of_candidates - log_rising(candidates * concentration, total) + total * candidates.ln()
    }
}

impl BoardCounts {
    /// Counts the choice of `field`, which must be due.
    pub(super) fn add(&mut self, situation: &Situation, field: Field, place: Place<'_>) {
        if situation.move_number() > MAX_MOVE_NUMBER {
            return;
        }
        let marks = Player::BOTH.map(|player| situation.position.marks(player));
        if self.0.len() >= MAX_BOARDS && !self.0.contains_key(&marks) {
            return;
        }
        let choices = self.0.entry(marks).or_insert_with(|| Choices {
            counts: vec![0; situation.due.len()],
            most: 0,
            favourite: Example::of(place),
        });
        let rank = situation.due.place_of(field);
        choices.counts[rank] += situation.times;
        if choices.counts[rank] > choices.most {
            choices.most = choices.counts[rank];
            if choices.favourite.played != place.played {
                choices.favourite = Example::of(place);
            }
        }
    }

    /// The boards in no particular order.
    pub(super) fn all(&self) -> impl Iterator<Item = &Choices> {
        self.0.values()
    }

    pub(super) fn total(&self) -> u64 {
        self.all().map(Choices::total).sum()
    }

    /// The logarithm of how much likelier the counts are if the choices are uneven. It is divided
    /// by the number of distributions that are tried, so that the best of them may be taken.
    pub(super) fn log_ratio(&self) -> f64 {
        let of_all_boards = |concentration: f64| -> f64 {
            let boards = self.0.values();
            boards.map(|choices| choices.log_ratio(concentration)).sum()
        };
        let ratios = CONCENTRATIONS.into_iter().map(of_all_boards);
        ratios.fold(f64::MIN, f64::max) - (CONCENTRATIONS.len() as f64).ln()
    }

    /// The board whose choices are most clearly uneven.
    pub(super) fn most_uneven(&self) -> Option<&Choices> {
        self.0.values().max_by(|one, other| {
            let by_ratio = one.log_ratio(1.0).total_cmp(&other.log_ratio(1.0));
            by_ratio.then(other.favourite.line.cmp(&one.favourite.line))
        })
    }
}
