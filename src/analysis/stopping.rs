//! The sequential stopping rule: which openings stay in the race of a run that plays until its
//! question is decided, and when it may end.
//!
//! Such a run looks at its games again and again. It compares groups of fields: the mirror classes,
//! or the single fields where nothing is pooled. A group that is ruled out may play no more.

use super::estimate::{Estimate, highest_rate_first};
use super::lead_test::{LeadTest, SIGNIFICANCE_LEVEL};
use super::metric::Metric;
use super::sample::Sample;
use crate::order;
use crate::rules::FieldSet;

/// Games are played in blocks of this many, so every look comes after whole blocks.
const GAMES_PER_BLOCK: u64 = 64;

/// The [`boundary`] is tightest at about ten times this many games per field.
const BOUNDARY_SCALE: f64 = 100.0;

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
    /// The players repeat the same games. Only the command line has engines, which may do that.
    #[doc(hidden)]
    Repeats,
}

impl Stop {
    /// The word for this reason in the JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Decided => "decided",
            Self::Tolerance => "tolerance",
            Self::Limit => "limit",
            Self::Repeats => "repeats",
        }
    }
}

/// The largest difference between two rates that does not matter, in percentage points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance(pub(crate) f64);

impl Tolerance {
    /// The tolerance of a run that is given none.
    #[cfg(feature = "cli")]
    pub(crate) const USUAL: Self = Self(0.1);

    pub(crate) fn is_valid(self) -> bool {
        (0.0..=100.0).contains(&self.0)
    }

    /// Whether a rival is level with the leader, where `difference` is its rate minus the leader's.
    fn covers(self, difference: Estimate) -> bool {
        let possible_lead = difference.high;
        // A rival that trails by more is about to be ruled out, which is worth the wait.
        let seen_deficit = -difference.rate;
        100.0 * possible_lead.max(seen_deficit) <= self.0
    }
}

/// Marks a run until decided. Its results were looked at again and again, so a lead needs more
/// proof than after a fixed number of games.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    pub(crate) tolerance: Tolerance,
    /// Whether it was run by the metric that is now shown.
    pub(crate) by_this_metric: bool,
}

/// A group of fields at a look.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entrant {
    pub(super) fields: FieldSet,
    pub(super) sample: Sample,
}

impl Entrant {
    pub(super) fn games_per_field(self) -> u64 {
        self.sample.tally.games() / self.fields.len() as u64
    }
}

/// What a race finds at a look.
pub(super) struct Look {
    /// There is at least one.
    pub(super) contenders: Vec<Entrant>,
    /// It is `Limit` if nothing else allows the run to end.
    pub(super) stop: Stop,
}

impl Race {
    /// Judges all groups of a run, also those that have left the race.
    pub(super) fn look_at(self, groups: &[Entrant], metric: Metric) -> Look {
        let mut contenders = groups.to_vec();
        if self.by_this_metric {
            // A group with fewer games was ruled out at an earlier look, and that claim stands.
            let most_games = most_games_per_field(groups);
            contenders.retain(|group| group.games_per_field() == most_games);
        }
        let test = sequential_test(groups.len(), &contenders, metric);
        let rivals = samples_of(&contenders);
        contenders.retain(|group| test.is_contender(group.sample, &rivals));
        Look {
            stop: reason_to_stop(test, samples_of(&contenders), self.tolerance),
            contenders,
        }
    }
}

pub(super) fn most_games_per_field(groups: &[Entrant]) -> u64 {
    let games = groups.iter().map(|group| group.games_per_field());
    games.max().unwrap_or(0)
}

pub(super) fn samples_of(groups: &[Entrant]) -> Vec<Sample> {
    groups.iter().map(|group| group.sample).collect()
}

/// The games per field of the first look that has at least `games`. Looks grow by an eighth, in
/// whole blocks. They depend on nothing else, so a run stops alike however it was interrupted.
pub(crate) fn next_look(games: u64) -> u64 {
    let mut look = GAMES_PER_BLOCK;
    while look < games {
        look = (look + look / 8).next_multiple_of(GAMES_PER_BLOCK);
    }
    look
}

/// A test among `rivals` whose claims hold at all looks together. If they have unequal games, the
/// strictest boundary counts.
///
/// A wrong claim needs a truly best group to seem too far behind one of its rivals, or ahead of one
/// that is as good. So the significance level is shared among as many events as there were groups
/// at the start.
fn sequential_test(group_count: usize, rivals: &[Entrant], metric: Metric) -> LeadTest {
    let level = SIGNIFICANCE_LEVEL / group_count as f64;
    let boundaries = rivals.iter().map(|group| {
        let games_per_field = group.sample.independent_games / group.fields.len() as u64;
        boundary(level, games_per_field)
    });
    LeadTest {
        metric,
        z: boundaries.fold(0.0, f64::max),
    }
}

/// The one-sided normal mixture boundary of Howard, Ramdas, McAuliffe and Sekhon (2021), in standard
/// errors. It assumes a known variance and our test estimates that, so the `level` is approximate.
/// `error_rate_tests.rs` measures it.
fn boundary(level: f64, games_per_field: u64) -> f64 {
    let time = games_per_field.max(1) as f64 / BOUNDARY_SCALE;
    // libm gives the same result on every platform.
    let logarithm = libm::log1p((1.0 + time).sqrt() / (2.0 * level));
    let z_squared = 2.0 * (1.0 + 1.0 / time) * logarithm;
    z_squared.sqrt()
}

/// Why a run may end when these `contenders` are left.
fn reason_to_stop(test: LeadTest, mut contenders: Vec<Sample>, tolerance: Tolerance) -> Stop {
    let estimate = |sample: Sample| Estimate::new(sample, test.metric);
    order::sort_by(&mut contenders, |&one, &other| {
        highest_rate_first(estimate(one), estimate(other))
    });
    let Some((&leader, rivals)) = contenders.split_first() else {
        return Stop::Limit;
    };
    if rivals.is_empty() {
        return Stop::Decided;
    }
    let all_are_level = rivals.iter().all(|&rival| {
        test.difference(rival, leader)
            .is_some_and(|difference| tolerance.covers(difference))
    });
    if all_are_level {
        Stop::Tolerance
    } else {
        Stop::Limit
    }
}
