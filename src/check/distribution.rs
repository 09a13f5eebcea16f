//! How often a program records a win, a draw and a loss from each opening field.

use std::ops::AddAssign;

use super::rates::Rates;
use crate::bots::Bot;
use crate::experiment;
use crate::odds::{ExactError, Odds, Solver};
use crate::rules::{Board, Outcome, PerPlayer, Rules};
use crate::sim::{Seed, Tally};

/// The seed of all simulations of `check`. It is fixed, so that a file always gets the same
/// verdict. It is an unusual number, so that the games are independent of those in the file.
const SEED: Seed = Seed(0x7474_742d_6368_6563);

/// The distribution of a program's results, with an entry for each opening field.
#[derive(Clone)]
pub(super) enum Distribution {
    /// The true odds.
    Exact(Vec<Odds>),
    /// The counts of a simulation, which estimate the odds.
    Sampled(Vec<Tally>),
}

impl Distribution {
    /// Works out the exact odds of two bots.
    pub(super) fn solve(rules: Rules, bots: PerPlayer<&dyn Bot>) -> Result<Self, ExactError> {
        let odds = Solver::new(rules.into(), bots)?.odds()?;
        Ok(Self::Exact(odds))
    }

    /// Estimates the odds of two bots by letting them play.
    pub(super) fn simulate(
        rules: Rules,
        bots: PerPlayer<&dyn Bot>,
        games_per_field: u64,
    ) -> Result<Self, ExactError> {
        let tallies = experiment::simulate(rules, bots.x, bots.o, games_per_field, SEED.0)?;
        Ok(Self::Sampled(tallies))
    }

    /// The chance of a win.
    pub(super) fn win_rates(&self) -> Rates {
        match self {
            Self::Exact(odds) => {
                // The odds add up to less than 1 for a program that leaves games out.
                let rate = |odds: &Odds| share(odds.win, odds.win + odds.draw + odds.loss);
                Rates::Exact(odds.iter().map(rate).collect())
            }
            Self::Sampled(tallies) => Rates::Sampled(tallies.clone()),
        }
    }

    /// The chance of a draw, given that X does not win. With that condition, a test of the draws
    /// does not repeat what the test of the wins has found.
    pub(super) fn draw_rates(&self) -> Rates {
        match self {
            Self::Exact(odds) => {
                let rate = |odds: &Odds| share(odds.draw, odds.draw + odds.loss);
                Rates::Exact(odds.iter().map(rate).collect())
            }
            Self::Sampled(tallies) => Rates::Sampled(draws_among_games_not_won(tallies)),
        }
    }

    /// The best estimate of the odds, for which the samples of mirror fields are pooled.
    pub(super) fn pooled_odds(&self, board: Board) -> Vec<Odds> {
        let win_rates = self.win_rates().pooled(board);
        let draw_rates = self.draw_rates().pooled(board);
        win_rates
            .into_iter()
            .zip(draw_rates)
            .map(|(win, draw_if_not_won)| Odds {
                win,
                draw: (1.0 - win) * draw_if_not_won,
                loss: (1.0 - win) * (1.0 - draw_if_not_won),
            })
            .collect()
    }

    /// The distribution of a program that plays the same games, but records them in another way.
    pub(super) fn recorded_by(&self, recording: Recording) -> Self {
        match self {
            Self::Exact(odds) => {
                let recorded = odds.iter().map(|&odds| recording.of_odds(odds));
                Self::Exact(recorded.collect())
            }
            Self::Sampled(tallies) => {
                let recorded = tallies.iter().map(|&tally| recording.of_tally(tally));
                Self::Sampled(recorded.collect())
            }
        }
    }

    /// The distribution in which every field has the mean of all fields.
    pub(super) fn averaged_over_fields(&self) -> Self {
        match self {
            Self::Exact(odds) => Self::Exact(vec![mean_odds(odds); odds.len()]),
            Self::Sampled(tallies) => Self::Sampled(vec![mean_tally(tallies); tallies.len()]),
        }
    }
}

/// What a program records for each way in which a game can end for X.
#[derive(Clone, Copy)]
pub(super) struct Recording {
    pub(super) win_as: Outcome,
    /// With `None`, the program writes no row for a draw.
    pub(super) draw_as: Option<Outcome>,
    pub(super) loss_as: Outcome,
}

impl Recording {
    fn of_odds(self, odds: Odds) -> Odds {
        let total = |recorded| self.total(recorded, odds.win, odds.draw, odds.loss);
        Odds {
            win: total(Outcome::Win),
            draw: total(Outcome::Draw),
            loss: total(Outcome::Loss),
        }
    }

    fn of_tally(self, tally: Tally) -> Tally {
        let total = |recorded| self.total(recorded, tally.wins, tally.draws, tally.losses);
        Tally {
            wins: total(Outcome::Win),
            draws: total(Outcome::Draw),
            losses: total(Outcome::Loss),
        }
    }

    /// Adds up those of the true `wins`, `draws` and `losses` that are written down as `recorded`.
    fn total<T: Default + AddAssign>(self, recorded: Outcome, wins: T, draws: T, losses: T) -> T {
        let mut total = T::default();
        if self.win_as == recorded {
            total += wins;
        }
        if self.draw_as == Some(recorded) {
            total += draws;
        }
        if self.loss_as == recorded {
            total += losses;
        }
        total
    }
}

/// Turns results into the samples that go with [`Distribution::draw_rates`]: each game that X did
/// not win is a trial, and each draw is a success.
pub(super) fn draws_among_games_not_won(tallies: &[Tally]) -> Vec<Tally> {
    tallies
        .iter()
        .map(|tally| Tally::of_wins(tally.draws, tally.draws + tally.losses))
        .collect()
}

/// The mean of several odds.
pub(super) fn mean_odds(odds: &[Odds]) -> Odds {
    let count = odds.len() as f64;
    Odds {
        win: odds.iter().map(|odds| odds.win).sum::<f64>() / count,
        draw: odds.iter().map(|odds| odds.draw).sum::<f64>() / count,
        loss: odds.iter().map(|odds| odds.loss).sum::<f64>() / count,
    }
}

/// The mean of several tallies, rounded down.
fn mean_tally(tallies: &[Tally]) -> Tally {
    let count = tallies.len() as u64;
    let total: Tally = tallies.iter().copied().sum();
    Tally {
        wins: total.wins / count,
        draws: total.draws / count,
        losses: total.losses / count,
    }
}

/// Divides `part` by `whole`, and gives 0 if both are 0.
fn share(part: f64, whole: f64) -> f64 {
    part / whole.max(f64::MIN_POSITIVE)
}
