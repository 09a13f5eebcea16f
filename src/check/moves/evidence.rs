//! Gathers what is known about each kind of fault, in memory that does not grow with the log.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::fault::{FaultKind, Place, PlayedMove, Simplest};
use super::situation::Situation;
use crate::formats::move_log::Function;

/// The most cases that are kept, and the most chances without a fault. The course's 900 games have
/// fewer, and so have all its boards.
const MAX_SAMPLE: usize = 10_000;

/// The evidence on all kinds of fault, in the order of [`FaultKind::ALL`].
pub(super) struct Dossier(pub(super) [FaultEvidence; FaultKind::ALL.len()]);

impl Dossier {
    /// `tried` is the function whose answers on every board are noted, or `None` for games.
    pub(super) fn new(tried: Option<Function>) -> Self {
        Self(FaultKind::ALL.map(|kind| FaultEvidence {
            kind,
            tried,
            cases: Reservoir::new(),
            simplest: Simplest::default(),
            faultless: Reservoir::new(),
        }))
    }

    /// Notes a chance for a fault of this `kind`, with the `case` if it has happened.
    pub(super) fn note(&mut self, kind: FaultKind, situation: &Situation, case: Option<Place<'_>>) {
        let evidence = &mut self.0[kind as usize];
        let Some(place) = case else {
            evidence.faultless.offer(situation);
            return;
        };
        evidence.simplest.offer(place);
        evidence.cases.offer(&FaultCase {
            situation: *situation,
            played: place.played,
        });
    }

    pub(super) fn chances(&self, kind: FaultKind) -> u64 {
        let evidence = &self.0[kind as usize];
        evidence.cases.total + evidence.faultless.total
    }
}

/// The cases of one kind of fault, and the chances in which it did not happen.
pub(super) struct FaultEvidence {
    pub(super) kind: FaultKind,
    /// If a function was tried, each board is one chance. Else each move of a game is.
    pub(super) tried: Option<Function>,
    pub(super) cases: Reservoir<FaultCase>,
    pub(super) simplest: Simplest,
    pub(super) faultless: Reservoir<Situation>,
}

#[derive(Clone, Copy)]
pub(super) struct FaultCase {
    pub(super) situation: Situation,
    pub(super) played: PlayedMove,
}

/// A uniform sample, which holds all that is offered as long as that is little.
pub(super) struct Reservoir<T> {
    pub(super) kept: Vec<T>,
    /// How many were offered.
    pub(super) total: u64,
    random: Pcg64Mcg,
}

impl<T: Copy> Reservoir<T> {
    fn new() -> Self {
        Self {
            kept: Vec::new(),
            total: 0,
            // The seed is fixed, so that a file always gets the same report.
            random: Pcg64Mcg::seed_from_u64(0),
        }
    }

    /// The Nth item takes a place with the chance `MAX_SAMPLE / N`.
    fn offer(&mut self, item: &T) {
        self.total += 1;
        if self.kept.len() < MAX_SAMPLE {
            self.kept.push(*item);
            return;
        }
        let place = self.random.random_range(0..self.total);
        if place < MAX_SAMPLE as u64 {
            self.kept[place as usize] = *item;
        }
    }

    /// How many of all the items each kept one stands for.
    pub(super) fn weight(&self) -> f64 {
        self.total as f64 / self.kept.len().max(1) as f64
    }

    pub(super) fn is_whole(&self) -> bool {
        self.total == self.kept.len() as u64
    }
}
