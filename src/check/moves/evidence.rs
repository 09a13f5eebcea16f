//! Gathers what is known about each kind of fault, in memory that does not grow with the log.

use rand::distr::Open01;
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
            evidence.faultless.offer(situation, situation.times);
            return;
        };
        evidence.simplest.offer(place);
        let case = FaultCase {
            situation: *situation,
            played: place.played,
        };
        evidence.cases.offer(&case, situation.times);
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
///
/// This is Li's algorithm L (1994). Think of each item as having a random key from 0 to 1, of which
/// the smallest are kept. Only the largest kept key is needed to draw how many items are passed over.
pub(super) struct Reservoir<T> {
    pub(super) kept: Vec<T>,
    /// How many were offered.
    pub(super) total: u64,
    /// The number of the next item to keep, counted from 1.
    next_to_keep: u64,
    largest_key: f64,
    random: Pcg64Mcg,
}

impl<T: Copy> Reservoir<T> {
    fn new() -> Self {
        Self {
            kept: Vec::new(),
            total: 0,
            next_to_keep: 1,
            largest_key: 1.0,
            // The seed is fixed, so that a file always gets the same report.
            random: Pcg64Mcg::seed_from_u64(0),
        }
    }

    /// Offers an `item` so many `times`.
    fn offer(&mut self, item: &T, times: u64) {
        self.total += times;
        while self.next_to_keep <= self.total {
            self.keep(item);
        }
    }

    fn keep(&mut self, item: &T) {
        if self.kept.len() < MAX_SAMPLE {
            self.kept.push(*item);
        } else {
            self.kept[self.random.random_range(0..MAX_SAMPLE)] = *item;
        }
        self.next_to_keep += 1;
        if self.kept.len() == MAX_SAMPLE {
            // libm gives the same sample on every platform.
            let mut random_logarithm = || libm::log(self.random.sample(Open01));
            self.largest_key *= libm::exp(random_logarithm() / MAX_SAMPLE as f64);
            let passed_over = random_logarithm() / libm::log1p(-self.largest_key);
            self.next_to_keep += passed_over as u64;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_is_kept_as_often_as_it_was_offered() {
        let mut sample: Reservoir<usize> = Reservoir::new();
        let times = [50_000, 400_000, 50_000, 500_000];
        for (item, &times) in times.iter().enumerate() {
            sample.offer(&item, times);
        }
        for (item, expected) in [500.0, 4000.0, 500.0, 5000.0_f64].into_iter().enumerate() {
            let kept = sample.kept.iter().filter(|&&kept| kept == item).count();
            assert!(
                (kept as f64 - expected).abs() < 4.0 * expected.sqrt(),
                "{item}: {kept}"
            );
        }
    }
}
