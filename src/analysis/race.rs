//! When a run that plays until its question is decided may stop.

use super::compare::{Judge, MISS_RATE};
use super::estimate::Estimate;
use super::metric::Metric;
use crate::sim::Tally;

/// The boundary is tightest at about ten times this many games per field.
const SCALE: f64 = 100.0;

/// What ended a run that played until decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// One class is ahead of all others.
    Decided,
    /// No class can be better than the leader by more than the tolerance.
    Tolerance,
    /// The games reached their limit first.
    Limit,
}

impl Stop {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Decided => "decided",
            Self::Tolerance => "tolerance",
            Self::Limit => "limit",
        }
    }
}

/// In percentage points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance(pub(crate) f64);

impl Tolerance {
    pub(crate) const USUAL: Self = Self(0.1);

    pub(crate) fn is_valid(self) -> bool {
        (0.0..=100.0).contains(&self.0)
    }
}

/// The games per field of the first look that has at least `games`. Looks grow by an eighth, in
/// whole blocks. They depend on nothing else, so a run stops alike however it was interrupted.
pub(crate) fn next_look(games: u64) -> u64 {
    let mut looks = std::iter::successors(Some(64_u64), |look| {
        Some((look + look / 8).next_multiple_of(64))
    });
    looks
        .find(|&look| look >= games)
        .expect("the looks never end")
}

/// A judge whose claims hold at all looks together: the one-sided normal mixture boundary of
/// Howard, Ramdas, McAuliffe and Sekhon (2021).
///
/// A wrong claim needs a truly best entry to seem too far behind one of its rivals, or ahead of
/// one that is as good. So the miss rate is shared among as many events as there are entries.
pub(super) fn judge(entries: usize, games_per_field: u64, metric: Metric) -> Judge {
    let (share, time) = (
        MISS_RATE / entries as f64,
        games_per_field.max(1) as f64 / SCALE,
    );
    Judge {
        metric,
        z: (2.0 * (1.0 + 1.0 / time) * libm::log1p((1.0 + time).sqrt() / (2.0 * share))).sqrt(),
    }
}

/// Why a race may end with these `contenders`; `Limit` if nothing else allows it.
pub(super) fn stop(judge: Judge, mut contenders: Vec<Tally>, tolerance: Tolerance) -> Stop {
    let rate =
        |tally: &Tally| Estimate::new(*tally, judge.metric).map_or(0.0, |estimate| estimate.rate);
    contenders.sort_by(|one, other| rate(other).total_cmp(&rate(one)));
    // A rival that trails by more than the tolerance is about to be ruled out, which is worth the wait.
    let is_level = |gap: Estimate| 100.0 * gap.high.max(-gap.rate) <= tolerance.0;
    match contenders[..] {
        [_] => Stop::Decided,
        [leader, ref rivals @ ..]
            if rivals
                .iter()
                .all(|&rival| judge.difference(rival, leader).is_some_and(is_level)) =>
        {
            Stop::Tolerance
        }
        _ => Stop::Limit,
    }
}
