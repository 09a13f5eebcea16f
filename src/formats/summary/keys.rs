//! The keys of a summary, and how counts fill them.

use serde::{Deserialize, Serialize};

use super::different_games::DifferentGamesEntry;
use super::players::PlayerKeys;
use crate::analysis::{Class, Estimate};
use crate::experiment::{Counts, Results};
use crate::formats::question::{QuestionKeys, VERSION};
use crate::sim::Shard;

/// The header of the CSV, whose rows are the entries of `fields`.
#[cfg(feature = "cli")]
pub(in crate::formats) fn columns(counts: &Counts) -> Vec<&'static str> {
    let mut columns = vec![
        "field", "games", "wins", "draws", "losses", "rate", "low", "high",
    ];
    if counts.moves().is_some() {
        columns.push("mean_moves");
    }
    columns
}

/// A summary as it stands in its file. What follows from the counts is not read, but computed anew.
#[derive(Serialize, Deserialize)]
pub(in crate::formats) struct Summary {
    pub(super) version: u64,
    #[serde(flatten)]
    pub(super) question: QuestionKeys,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) board_inferred: bool,
    #[serde(flatten)]
    pub(super) players: PlayerKeys,
    pub(super) metric: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::formats) shard: Option<Shard>,
    /// In a shard, the games per field of the whole run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) games: Option<u64>,
    pub(super) fields: Vec<FieldEntry>,
    #[serde(skip_deserializing)]
    best: Vec<usize>,
    #[serde(skip_deserializing)]
    contenders: Vec<usize>,
    #[serde(skip_deserializing)]
    classes: Option<Vec<ClassEntry>>,
    #[serde(skip_deserializing)]
    decided: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tolerance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stop: Option<String>,
    /// Whether only the different games count. It is there if any games were compared.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    repeats: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) different_games: Vec<DifferentGamesEntry>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::formats) struct FieldEntry {
    pub(super) field: usize,
    pub(super) games: u64,
    pub(super) wins: u64,
    pub(super) draws: Option<u64>,
    pub(super) losses: Option<u64>,
    #[serde(skip_deserializing)]
    rate: Option<f64>,
    #[serde(skip_deserializing)]
    low: Option<f64>,
    #[serde(skip_deserializing)]
    high: Option<f64>,
    /// Only a log of moves has this key. It is `null` for a field without games.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    mean_moves: Option<Option<f64>>,
}

#[derive(Serialize)]
struct ClassEntry {
    name: String,
    fields: Vec<usize>,
    all_fields: Vec<usize>,
    games: u64,
    wins: u64,
    draws: Option<u64>,
    losses: Option<u64>,
    rate: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    contender: bool,
}

impl Summary {
    pub(in crate::formats) fn of_run(results: &Results) -> Self {
        Self {
            shard: results.share.map(|share| share.shard),
            games: results.share.map(|share| share.games),
            ..Self::of(&results.counts)
        }
    }

    pub(in crate::formats) fn of(counts: &Counts) -> Self {
        let stated = counts.stated();
        let analysis = counts.analysis();
        let different_games = DifferentGamesEntry::list(&counts.games().different);
        Self {
            version: VERSION,
            question: QuestionKeys::new(&stated.openings, stated.rules),
            board_inferred: stated.is_board_inferred,
            players: PlayerKeys::of(&stated),
            metric: Some(counts.metric().name().to_owned()),
            shard: None,
            games: None,
            fields: entries(counts).collect(),
            best: analysis.best.indices(),
            contenders: analysis.contenders.indices(),
            classes: class_entries(counts),
            decided: analysis.is_decided(),
            tolerance: counts.judging().race.map(|race| race.tolerance.0),
            stop: counts.stop().map(|stop| stop.name().to_owned()),
            repeats: (!different_games.is_empty()).then_some(analysis.repeats.is_some()),
            different_games,
        }
    }

    pub(in crate::formats) fn has_games(&self) -> bool {
        self.fields.iter().any(|entry| entry.games > 0)
    }
}

/// An entry for each start field, in the order of the fields.
pub(in crate::formats) fn entries(counts: &Counts) -> impl Iterator<Item = FieldEntry> {
    counts.per_field().map(|(field, tally)| {
        let estimate: Option<Estimate> = counts.analysis().estimates[field];
        let mean_moves = counts.mean_moves(field.into());
        FieldEntry {
            field: field.index(),
            games: tally.games(),
            wins: tally.wins,
            draws: counts.knows_draws().then_some(tally.draws),
            losses: counts.knows_draws().then_some(tally.losses),
            rate: estimate.map(|estimate| estimate.rate),
            low: estimate.map(|estimate| estimate.low),
            high: estimate.map(|estimate| estimate.high),
            mean_moves: counts.moves().is_some().then_some(mean_moves),
        }
    })
}

fn class_entries(counts: &Counts) -> Option<Vec<ClassEntry>> {
    let entry = |class: &Class| ClassEntry {
        name: class.name.clone(),
        fields: class.fields.indices(),
        all_fields: class.all_fields.indices(),
        games: class.tally.games(),
        wins: class.tally.wins,
        draws: counts.knows_draws().then_some(class.tally.draws),
        losses: counts.knows_draws().then_some(class.tally.losses),
        rate: class.estimate.map(|estimate| estimate.rate),
        low: class.estimate.map(|estimate| estimate.low),
        high: class.estimate.map(|estimate| estimate.high),
        contender: class.contender,
    };
    Some(
        counts
            .analysis()
            .classes
            .as_ref()
            .ok()?
            .iter()
            .map(entry)
            .collect(),
    )
}
