//! How the start fields and their classes rank, whether by games or by exact odds.

#[cfg(feature = "chart")]
use std::cmp::Ordering;

use super::classes::{Class, MirrorTrust, Unpooled, poolable_classes};
use super::estimate::Estimate;
#[cfg(feature = "chart")]
use super::estimate::highest_rate_first;
use super::lead_test::{self, LeadTest};
use super::metric::Metric;
use super::repeats::Repeats;
use super::sample::Sample;
use super::stopping::{Entrant, Race, Stop, most_games_per_field, samples_of};
#[cfg(feature = "chart")]
use crate::odds::Odds;
#[cfg(feature = "chart")]
use crate::order;
use crate::rules::{Field, FieldSet, MirrorClass, Openings};
#[cfg(feature = "chart")]
use crate::sim::Tally;

/// Exact rates that are closer than this differ by rounding alone, and so they tie.
#[cfg(feature = "chart")]
const MAX_ROUNDING_ERROR: f64 = 1e-12;

/// The rates and the outcomes of the tests. The JSON shows them, and the verdict follows from them.
#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "chart"),
    expect(dead_code, reason = "the verdict reads some fields")
)]
pub(crate) struct Analysis {
    pub(crate) openings: Openings,
    pub(crate) metric: Metric,
    /// It is `None` where the rates are exact, so that there are no intervals.
    pub(crate) symmetry: Option<MirrorTrust>,
    /// One for each field of the board. A field without games has `None`.
    pub(crate) estimates: Vec<Option<Estimate>>,
    /// The fields with the top rate, unless that is 0. Those that have left a race do not compete.
    pub(crate) best: FieldSet,
    /// The fields that no other field is clearly ahead of. They include `best`.
    pub(crate) contenders: FieldSet,
    /// Whether the fields differ by no more than chance.
    pub(crate) is_flat: bool,
    /// Whether every game is a draw.
    pub(crate) is_all_draws: bool,
    pub(crate) classes: Result<Vec<Class>, Unpooled>,
    /// The contenders among the classes, or among the fields where nothing is pooled. Exact odds
    /// leave it empty.
    pub(crate) in_the_race: Vec<FieldSet>,
    /// The fields that are no contenders, in a race that has given its fields unequal games. Their
    /// rates may rest on few games, and so are ranked below all others.
    pub(crate) left_behind: FieldSet,
    /// For a run that plays until decided: its race, and why it may end with these games.
    pub(crate) race: Option<(Race, Stop)>,
    /// Is set if the players repeat the same games, so that only the different ones count.
    pub(crate) repeats: Option<Repeats>,
}

impl Analysis {
    /// Analyses a sample per field of the board. A run that played until decided has a `race`.
    pub(crate) fn of_games(
        openings: &Openings,
        samples: &[impl Into<Sample> + Copy],
        metric: Metric,
        symmetry: MirrorTrust,
        race: Option<Race>,
    ) -> Self {
        let samples: Vec<Sample> = samples.iter().map(|&sample| sample.into()).collect();
        let samples = samples.as_slice();
        let fields = openings.fields();
        let repeats = Repeats::among(samples, fields);
        let estimates: Vec<Option<Estimate>> = samples
            .iter()
            .map(|&sample| Estimate::new(sample, metric))
            .collect();

        let mirror_classes = poolable_classes(openings, samples, metric, symmetry);
        let groups: Vec<FieldSet> = match &mirror_classes {
            Ok(classes) => classes.iter().map(|class| class.fields).collect(),
            Err(_) => fields.iter().map(FieldSet::from).collect(),
        };
        let groups: Vec<Entrant> = groups
            .into_iter()
            .map(|fields| Entrant {
                fields,
                sample: Sample::pooled(samples, fields),
            })
            .collect();
        let look = race.map(|race| race.look_at(&groups, metric));
        let contenders = match &look {
            Some(look) => look.contenders.clone(),
            None => contending_groups(&groups, metric),
        };
        let in_the_race: Vec<FieldSet> = contenders.iter().map(|group| group.fields).collect();

        let most_games = most_games_per_field(&groups);
        let has_fewer_games = |group: &Entrant| group.games_per_field() < most_games;
        let (left_behind, rivals_for_best) = if race.is_some() && groups.iter().any(has_fewer_games)
        {
            let others = fields - in_the_race.iter().flatten().collect();
            (others, finalists(&contenders, most_games, metric))
        } else {
            (FieldSet::default(), fields)
        };
        let best = best_fields(rivals_for_best, &estimates, 0.0);

        let race = race.zip(look).map(|(race, look)| match repeats {
            Some(_) => (race, Stop::Repeats),
            None => (race, look.stop),
        });
        let classes =
            mirror_classes.map(|classes| classes_of_games(classes, samples, metric, &in_the_race));
        let total = Sample::pooled(samples, fields).tally;

        Self {
            openings: *openings,
            metric,
            symmetry: Some(symmetry),
            best,
            estimates,
            contenders: (contending_fields(fields, samples, metric) - left_behind) | best,
            is_flat: lead_test::are_alike(samples, metric),
            is_all_draws: total.draws == total.games(),
            classes,
            in_the_race,
            left_behind,
            race,
            repeats,
        }
    }

    /// Analyses the exact odds of each start field, which must be alike in mirror fields. Without
    /// any `odds`, it has the classes but no rates.
    #[cfg(feature = "chart")]
    pub(crate) fn of_odds(openings: &Openings, odds: &[Odds], metric: Metric) -> Self {
        let mut estimates: Vec<Option<Estimate>> = vec![None; openings.board().field_count()];
        for (field, &odds) in openings.fields().iter().zip(odds) {
            estimates[field.index()] = Some(exact_estimate(odds, metric));
        }
        let best = best_fields(openings.fields(), &estimates, MAX_ROUNDING_ERROR);
        let classes = classes_of_odds(openings, &estimates, best);
        Self {
            openings: *openings,
            metric,
            symmetry: None,
            estimates,
            best,
            contenders: best,
            is_flat: false,
            is_all_draws: odds.iter().all(|odds| odds.win + odds.loss == 0.0),
            classes: Ok(classes),
            in_the_race: Vec::new(),
            left_behind: FieldSet::default(),
            race: None,
            repeats: None,
        }
    }

    /// Whether the rates come from exact odds and not from games.
    #[cfg(feature = "chart")]
    pub(crate) fn is_exact(&self) -> bool {
        self.symmetry.is_none()
    }

    /// Whether one class alone is a contender.
    pub(crate) fn is_decided(&self) -> bool {
        self.classes.is_ok() && self.in_the_race.len() == 1
    }

    /// Where a field or a class with this `estimate` is listed among others.
    #[cfg(feature = "chart")]
    pub(crate) fn rank(&self, fields: FieldSet, estimate: Option<Estimate>) -> Rank {
        Rank {
            is_left_behind: fields.is_subset(self.left_behind),
            estimate,
        }
    }

    /// The classes from the highest rank down. There are none where nothing is pooled.
    #[cfg(feature = "chart")]
    pub(crate) fn ranked_classes(&self) -> Vec<&Class> {
        let mut classes: Vec<&Class> = self.classes.iter().flatten().collect();
        let rank = |class: &Class| self.rank(class.fields, class.estimate);
        order::sort_by(&mut classes, |one, other| {
            rank(one).highest_first(rank(other))
        });
        classes
    }

    /// How many decimals of a percentage the intervals justify.
    #[cfg(feature = "chart")]
    pub(crate) fn decimals(&self) -> usize {
        if self.is_exact() {
            return 1;
        }
        let widest_interval = (self.openings.fields() - self.left_behind)
            .iter()
            .filter_map(|field| self.estimates[field])
            .map(|estimate| estimate.high - estimate.low)
            .fold(0.0, f64::max);
        // A decimal is added once every margin is below one unit of the decimal before it.
        match widest_interval {
            0.002.. => 1,
            0.0002.. => 2,
            _ => 3,
        }
    }
}

/// The place of a field or a class in a list.
#[cfg(feature = "chart")]
#[derive(Clone, Copy)]
pub(crate) struct Rank {
    is_left_behind: bool,
    estimate: Option<Estimate>,
}

#[cfg(feature = "chart")]
impl Rank {
    pub(crate) fn highest_first(self, other: Self) -> Ordering {
        let by_race = self.is_left_behind.cmp(&other.is_left_behind);
        by_race.then(highest_rate_first(self.estimate, other.estimate))
    }
}

fn rate_or_zero(estimate: Option<Estimate>) -> f64 {
    estimate.map_or(0.0, |estimate| estimate.rate)
}

#[cfg(feature = "chart")]
fn exact_estimate(odds: Odds, metric: Metric) -> Estimate {
    let rate = odds.win + odds.draw * metric.draw_value();
    // Rounding can take the sum just above 1.
    Estimate::certain(rate.min(1.0))
}

/// The fields whose rate is within `max_tie_gap` of the top rate, or none if that is 0.
fn best_fields(fields: FieldSet, estimates: &[Option<Estimate>], max_tie_gap: f64) -> FieldSet {
    let rate = |field: Field| rate_or_zero(estimates[field.index()]);
    let top_rate = fields.iter().map(rate).fold(0.0, f64::max);
    if top_rate <= 0.0 {
        return FieldSet::default();
    }
    fields
        .iter()
        .filter(|&field| rate(field) >= top_rate - max_tie_gap)
        .collect()
}

/// The fields that no other field is clearly ahead of.
fn contending_fields(fields: FieldSet, samples: &[Sample], metric: Metric) -> FieldSet {
    let rivals: Vec<Sample> = fields.iter().map(|field| samples[field.index()]).collect();
    let test = LeadTest::among(&rivals, metric);
    fields
        .iter()
        .filter(|field| test.is_contender(samples[field.index()], &rivals))
        .collect()
}

/// The groups of fields that no other group is clearly ahead of.
fn contending_groups(groups: &[Entrant], metric: Metric) -> Vec<Entrant> {
    let rivals = samples_of(groups);
    let test = LeadTest::among(&rivals, metric);
    let mut contenders = groups.to_vec();
    contenders.retain(|group| test.is_contender(group.sample, &rivals));
    contenders
}

/// The fields of the `contenders` that have played to the end, or that lead. By another metric than
/// the race's, a contender may have few games, and one of its fields be on top by mere luck.
fn finalists(contenders: &[Entrant], most_games: u64, metric: Metric) -> FieldSet {
    let rate = |group: &Entrant| rate_or_zero(Estimate::new(group.sample, metric));
    let top_rate = contenders.iter().map(rate).fold(0.0, f64::max);
    contenders
        .iter()
        .filter(|group| group.games_per_field() == most_games || rate(group) == top_rate)
        .flat_map(|group| group.fields)
        .collect()
}

fn classes_of_games(
    mirror_classes: Vec<MirrorClass>,
    samples: &[Sample],
    metric: Metric,
    contenders: &[FieldSet],
) -> Vec<Class> {
    let mut classes = Vec::new();
    for MirrorClass {
        name,
        fields,
        all_fields,
    } in mirror_classes
    {
        let sample = Sample::pooled(samples, fields);
        classes.push(Class {
            name,
            fields,
            all_fields,
            tally: sample.tally,
            estimate: Estimate::new(sample, metric),
            contender: contenders.contains(&fields),
        });
    }
    classes
}

#[cfg(feature = "chart")]
fn classes_of_odds(
    openings: &Openings,
    estimates: &[Option<Estimate>],
    best: FieldSet,
) -> Vec<Class> {
    let mut classes = Vec::new();
    for MirrorClass {
        name,
        fields,
        all_fields,
    } in openings.mirror_classes()
    {
        // All fields of a class have the same odds, so the first stands for them.
        let estimate = fields.first().and_then(|field| estimates[field.index()]);
        classes.push(Class {
            name,
            fields,
            all_fields,
            tally: Tally::default(),
            estimate,
            contender: !(fields & best).is_empty(),
        });
    }
    classes
}
