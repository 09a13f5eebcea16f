//! What a program gets from each opening: by the solver where that is quick, else by simulation.

use std::ops::Add;

use super::model::Model;
use crate::bots::Bot;
use crate::rules::{Board, PerPlayer, Rules};
use crate::sim::{Matchup, Seed, Tally, Workers};
use crate::solve::{ExactError, Odds};

/// Fixed, so that a file always gets the same verdict; arbitrary, so that no user's run has it.
const SEED: Seed = Seed(0x7474_742d_6368_6563);

/// For X's win, the draw and X's loss, what a program writes it as; None leaves the game out.
pub(super) type Labels = [Option<usize>; 3];

/// Wins, draws and losses per field.
#[derive(Clone)]
pub(super) enum Behaviour {
    Exact(Vec<[f64; 3]>),
    Sampled(Vec<[u64; 3]>),
}

impl Behaviour {
    pub(super) fn exact(odds: Vec<Odds>) -> Self {
        Self::Exact(
            odds.into_iter()
                .map(|odds| [odds.win, odds.draw, odds.loss])
                .collect(),
        )
    }

    pub(super) fn sampled(
        rules: Rules,
        bots: PerPlayer<&dyn Bot>,
        games: u64,
    ) -> Result<Self, ExactError> {
        let tallies = Workers::per_core().tally(&Matchup::of_bots(rules, bots, SEED)?, games)?;
        Ok(Self::Sampled(
            tallies
                .into_iter()
                .map(|tally| [tally.wins, tally.draws, tally.losses])
                .collect(),
        ))
    }

    /// The chance of a win.
    pub(super) fn wins(&self) -> Model {
        self.share(0)
    }

    /// The chance of a draw in a game that is not won, which the wins say nothing about.
    pub(super) fn draws(&self) -> Model {
        self.share(1)
    }

    fn share(&self, end: usize) -> Model {
        match self {
            Self::Exact(odds) => Model::Exact(
                odds.iter()
                    .map(|odds| odds[end] / odds[end..].iter().sum::<f64>().max(f64::MIN_POSITIVE))
                    .collect(),
            ),
            Self::Sampled(counts) => Model::Sampled(
                counts
                    .iter()
                    .map(|counts| Tally::of_wins(counts[end], counts[end..].iter().sum()))
                    .collect(),
            ),
        }
    }

    /// With the noise between mirror fields averaged out.
    pub(super) fn odds(&self, board: Board) -> Vec<Odds> {
        let odds = |(win, draw): (f64, f64)| Odds {
            win,
            draw: (1.0 - win) * draw,
            loss: (1.0 - win) * (1.0 - draw),
        };
        self.wins()
            .smoothed_rates(board)
            .into_iter()
            .zip(self.draws().smoothed_rates(board))
            .map(odds)
            .collect()
    }

    pub(super) fn labelled(&self, labels: Labels) -> Self {
        fn each<T: Copy + Default + Add<Output = T>>(
            fields: &[[T; 3]],
            labels: Labels,
        ) -> Vec<[T; 3]> {
            let sum = |ends: &[T; 3], label: usize| {
                (0..3)
                    .filter(|&end| labels[end] == Some(label))
                    .fold(T::default(), |sum, end| sum + ends[end])
            };
            fields
                .iter()
                .map(|ends| [0, 1, 2].map(|label| sum(ends, label)))
                .collect()
        }
        match self {
            Self::Exact(odds) => Self::Exact(each(odds, labels)),
            Self::Sampled(counts) => Self::Sampled(each(counts, labels)),
        }
    }

    /// Every field at the mean of all.
    pub(super) fn averaged(&self) -> Self {
        match self {
            Self::Exact(odds) => Self::Exact(vec![
                [0, 1, 2].map(|end| odds
                    .iter()
                    .map(|odds| odds[end])
                    .sum::<f64>()
                    / odds.len() as f64);
                odds.len()
            ]),
            Self::Sampled(counts) => Self::Sampled(vec![
                [0, 1, 2].map(|end| counts
                    .iter()
                    .map(|counts| counts[end])
                    .sum::<u64>()
                    / counts.len() as u64);
                counts.len()
            ]),
        }
    }

    /// The same program with its board turned or flipped, as if it scanned from another corner.
    pub(super) fn in_every_orientation(self, board: Board) -> Vec<Self> {
        let Self::Exact(odds) = &self else {
            return vec![self];
        };
        let turned = |symmetry: usize| {
            Self::Exact(
                board
                    .fields()
                    .map(|field| odds[board.images(field)[symmetry].index()])
                    .collect(),
            )
        };
        (0..8).map(turned).collect()
    }
}
