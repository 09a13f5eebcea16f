//! The keys of a summary, and how results fill them.

use serde::{Deserialize, Serialize};

use super::different_games::DifferentGamesEntry;
use crate::analysis::{Class, Estimate};
use crate::experiment::{BotName, Results};
use crate::formats::question::{QuestionKeys, version_for};
use crate::sim::Shard;

/// The header of the CSV, whose rows are the entries of `fields`.
#[cfg(feature = "cli")]
pub(in crate::formats) fn columns(results: &Results) -> Vec<&'static str> {
    let mut columns = vec![
        "field", "games", "wins", "draws", "losses", "rate", "low", "high",
    ];
    if results.moves.is_some() {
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
    pub(super) x: Option<String>,
    pub(super) o: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) x_engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) o_engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) x_code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) o_code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) x_identity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) o_identity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) master_revision: Option<u32>,
    pub(super) seed: Option<String>,
    pub(super) metric: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shard: Option<Shard>,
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
    pub(in crate::formats) fn of(results: &Results) -> Self {
        let setup = results.setup;
        let different_games = DifferentGamesEntry::list(results.different_games());
        let has_repeats = results.analysis().repeats.is_some();
        Self {
            version: version_for(&setup.openings),
            question: QuestionKeys::new(&setup.openings, setup.rules),
            board_inferred: results.is_board_inferred,
            x: setup.bots.x.map(|bot| bot.name().to_owned()),
            o: setup.bots.o.map(|bot| bot.name().to_owned()),
            x_engine: setup.bots.x.and_then(engine_checksum),
            o_engine: setup.bots.o.and_then(engine_checksum),
            x_code: setup.bots.x.and_then(code_checksum),
            o_code: setup.bots.o.and_then(code_checksum),
            x_identity: setup.bots.x.and_then(identity_checksum),
            o_identity: setup.bots.o.and_then(identity_checksum),
            master_revision: setup.revision,
            seed: setup.seed.map(|seed| seed.0.to_string()),
            metric: Some(results.metric().name().to_owned()),
            shard: results.share.map(|share| share.shard),
            games: results.share.map(|share| share.games),
            fields: entries(results).collect(),
            best: results.best().indices(),
            contenders: results.contenders().indices(),
            classes: class_entries(results),
            decided: results.analysis().is_decided(),
            tolerance: results.race.map(|race| race.tolerance.0),
            stop: results.stop().map(|stop| stop.name().to_owned()),
            repeats: (!different_games.is_empty()).then_some(has_repeats),
            different_games,
        }
    }
}

fn engine_checksum(bot: BotName) -> Option<String> {
    Some(format!("{:016x}", bot.engine()?.command))
}

fn code_checksum(bot: BotName) -> Option<String> {
    Some(format!("{:016x}", bot.engine()?.code?))
}

fn identity_checksum(bot: BotName) -> Option<String> {
    match bot {
        BotName::Custom(Some(checksum)) => Some(format!("{checksum:016x}")),
        _ => None,
    }
}

/// An entry for each start field, in the order of the fields.
pub(in crate::formats) fn entries(results: &Results) -> impl Iterator<Item = FieldEntry> {
    results.per_field().map(|(field, tally)| {
        let estimate: Option<Estimate> = results.estimates()[field.index()];
        let mean_moves = results.mean_moves(field.into());
        FieldEntry {
            field: field.index(),
            games: tally.games(),
            wins: tally.wins,
            draws: results.knows_draws.then_some(tally.draws),
            losses: results.knows_draws.then_some(tally.losses),
            rate: estimate.map(|estimate| estimate.rate),
            low: estimate.map(|estimate| estimate.low),
            high: estimate.map(|estimate| estimate.high),
            mean_moves: results.moves.is_some().then_some(mean_moves),
        }
    })
}

fn class_entries(results: &Results) -> Option<Vec<ClassEntry>> {
    let entry = |class: &Class| ClassEntry {
        name: class.name.clone(),
        fields: class.fields.indices(),
        games: class.tally.games(),
        wins: class.tally.wins,
        draws: results.knows_draws.then_some(class.tally.draws),
        losses: results.knows_draws.then_some(class.tally.losses),
        rate: class.estimate.map(|estimate| estimate.rate),
        low: class.estimate.map(|estimate| estimate.low),
        high: class.estimate.map(|estimate| estimate.high),
        contender: class.contender,
    };
    Some(results.classes()?.iter().map(entry).collect())
}
