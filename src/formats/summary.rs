//! The JSON summary: statistics.json, shard files and `--format json`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::encode::{self, FORMAT_VERSION};
use crate::analysis::{Class, Estimate, Metric, Tolerance};
use crate::experiment::{BotName, Race, Results, Setup, Share};
use crate::rules::{Board, PerPlayer, Rules};
use crate::sim::{MAX_GAMES, Seed, Shard, Tally};
use crate::storage::{self, FileError};
use crate::text::{self, excerpt, grouped, printable, printable_path};

pub(super) const COLUMNS: [&str; 8] = [
    "field", "games", "wins", "draws", "losses", "rate", "low", "high",
];
const MAX_BYTES: usize = 1024 * 1024;

#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    version: u64,
    size: usize,
    win: Option<usize>,
    at_least: Option<bool>,
    x: Option<String>,
    o: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x_engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    o_engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    master_revision: Option<u32>,
    seed: Option<String>,
    metric: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u64>,
    fields: Vec<FieldEntry>,
    // What follows from the counts is computed afresh on reading.
    #[serde(skip_deserializing)]
    best: Vec<usize>,
    #[serde(skip_deserializing)]
    contenders: Vec<usize>,
    #[serde(skip_deserializing)]
    classes: Option<Vec<ClassEntry>>,
    #[serde(skip_deserializing)]
    decided: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    tolerance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<String>,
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

#[derive(Serialize, Deserialize)]
pub(super) struct FieldEntry {
    field: usize,
    games: u64,
    wins: u64,
    draws: Option<u64>,
    losses: Option<u64>,
    #[serde(skip_deserializing)]
    rate: Option<f64>,
    #[serde(skip_deserializing)]
    low: Option<f64>,
    #[serde(skip_deserializing)]
    high: Option<f64>,
}

impl Summary {
    pub(super) fn of(results: &Results) -> Self {
        let Setup {
            board,
            rules,
            bots,
            seed,
            revision,
        } = results.setup;
        let engines = bots.map(|bot| {
            if let Some(BotName::Engine(id)) = bot {
                Some(format!("{id:016x}"))
            } else {
                None
            }
        });
        let PerPlayer { x, o } = bots.map(|bot| bot.map(|bot| bot.name().to_owned()));
        let class = |class: &Class| {
            let FieldEntry {
                games,
                wins,
                draws,
                losses,
                rate,
                low,
                high,
                ..
            } = entry(results, 0, class.tally, class.estimate);
            let (name, fields, contender) =
                (class.name.clone(), class.fields.indices(), class.contender);
            ClassEntry {
                name,
                fields,
                games,
                wins,
                draws,
                losses,
                rate,
                low,
                high,
                contender,
            }
        };
        Self {
            version: FORMAT_VERSION,
            size: board.size(),
            win: rules.map(Rules::win),
            at_least: rules.map(Rules::at_least),
            x,
            o,
            x_engine: engines.x,
            o_engine: engines.o,
            master_revision: revision,
            seed: seed.map(|seed| seed.0.to_string()),
            metric: Some(results.metric().name().to_owned()),
            shard: results.share.map(|share| share.shard),
            games: results.share.map(|share| share.games),
            fields: entries(results).collect(),
            best: results.best().indices(),
            contenders: results.contenders().indices(),
            classes: results
                .classes()
                .map(|classes| classes.iter().map(class).collect()),
            decided: results.analysis().is_decided(),
            tolerance: results.race.map(|race| race.tolerance.0),
            stop: results.stop().map(|stop| stop.name().to_owned()),
        }
    }
}

pub(crate) fn to_json(results: &Results) -> String {
    encode::to_json(&Summary::of(results))
}

#[cfg(feature = "cli")]
pub(crate) fn to_csv(results: &Results) -> String {
    encode::to_csv(&COLUMNS, entries(results))
}

pub(super) fn entries(results: &Results) -> impl Iterator<Item = FieldEntry> {
    (0..results.tallies().len()).map(|field| {
        entry(
            results,
            field,
            results.tallies()[field],
            results.estimates()[field],
        )
    })
}

fn entry(results: &Results, field: usize, tally: Tally, estimate: Option<Estimate>) -> FieldEntry {
    FieldEntry {
        field,
        games: tally.games(),
        wins: tally.wins,
        draws: results.knows_draws.then_some(tally.draws),
        losses: results.knows_draws.then_some(tally.losses),
        rate: estimate.map(|estimate| estimate.rate),
        low: estimate.map(|estimate| estimate.low),
        high: estimate.map(|estimate| estimate.high),
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {}", printable_path(.0), .1)]
    Content(PathBuf, SummaryError),
}

pub(crate) fn open(path: &Path) -> Result<Results, OpenError> {
    read(
        File::open(path)
            .and_then(text::decoded)
            .map_err(|cause| FileError::reading(path, cause))?,
        path,
    )
}

pub(super) fn read(text: impl Read, name: &Path) -> Result<Results, OpenError> {
    let json =
        storage::read_within(text, MAX_BYTES).map_err(|cause| FileError::reading(name, cause))?;
    parse(&json).map_err(|error| OpenError::Content(name.to_owned(), error))
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SummaryError {
    #[error(
        "it is not a summary of games: {0}\n  Give the statistics.json that `ttt-stats run` or `merge` wrote."
    )]
    Malformed(String),
    #[error(
        "its format version is {0}, and this ttt-stats knows version {FORMAT_VERSION}\n  Read it with a newer ttt-stats."
    )]
    Version(u64),
    #[error("{0}\n  The file was changed after it was written. Use the original, or run again.")]
    Inconsistent(String),
}

impl From<serde_json::Error> for SummaryError {
    fn from(error: serde_json::Error) -> Self {
        // The message may quote any amount of the file.
        let message = error.to_string();
        Self::Malformed(if message.len() <= 120 {
            printable(&message)
        } else {
            format!("{} at line {}", excerpt(&message), error.line())
        })
    }
}

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Result<(), SummaryError> {
    if holds {
        Ok(())
    } else {
        Err(SummaryError::Inconsistent(complaint()))
    }
}

pub(crate) fn parse(json: &[u8]) -> Result<Results, SummaryError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let Versioned { version } = serde_json::from_slice(json)?;
    if version != FORMAT_VERSION {
        return Err(SummaryError::Version(version));
    }
    let summary: Summary = serde_json::from_slice(json)?;
    let setup = summary.setup()?;
    let metric = known(&summary.metric, "a metric", |name| {
        Metric::ALL
            .iter()
            .copied()
            .find(|metric| metric.name() == name)
    })?;
    let mut results = Results::new(
        setup,
        summary.tallies(setup.board)?,
        metric.unwrap_or_default(),
    );
    results.knows_draws = summary
        .fields
        .iter()
        .all(|entry| entry.draws.or(entry.losses).is_some());
    results.race = summary.tolerance.map(|points| Race {
        tolerance: Tolerance(points),
        by_this_metric: summary.stop.is_some(),
    });
    require(
        results.race.is_none_or(|race| race.tolerance.is_valid()),
        || "the tolerance is not from 0 to 100".to_owned(),
    )?;
    results.share = summary
        .shard
        .map(|shard| summary.share(shard, &results))
        .transpose()?;
    require(results.share.is_some() || results.total_games() > 0, || {
        "there are no games".to_owned()
    })?;
    Ok(results)
}

/// The value of a key that may be null.
fn known<T>(
    text: &Option<String>,
    what: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, SummaryError> {
    let complaint =
        |text: &str| SummaryError::Inconsistent(format!("{} is not {what}", excerpt(text)));
    text.as_deref()
        .map(|text| parse(text).ok_or_else(|| complaint(text)))
        .transpose()
}

impl Summary {
    fn setup(&self) -> Result<Setup, SummaryError> {
        let rules = Rules::new(self.size, self.win.unwrap_or(1));
        let rules = rules.map_err(|error| SummaryError::Inconsistent(error.to_string()))?;
        let bot = |name: &Option<String>, engine: &Option<String>| {
            let engine = known(engine, "the number of an engine", |text| {
                u64::from_str_radix(text, 16).ok()
            })?;
            known(name, "a bot that this version knows", |name| {
                BotName::parse(name, engine.unwrap_or(0))
            })
        };
        Ok(Setup {
            board: rules.board(),
            rules: self
                .win
                .map(|_| rules.with_at_least(self.at_least.unwrap_or(false))),
            bots: PerPlayer {
                x: bot(&self.x, &self.x_engine)?,
                o: bot(&self.o, &self.o_engine)?,
            },
            revision: self.master_revision,
            seed: known(&self.seed, "a seed", |text| text.parse().ok().map(Seed))?,
        })
    }

    fn tallies(&self, board: Board) -> Result<Vec<Tally>, SummaryError> {
        let mut entries: Vec<&FieldEntry> = self.fields.iter().collect();
        entries.sort_by_key(|entry| entry.field);
        require(
            entries
                .iter()
                .map(|entry| entry.field)
                .eq(0..board.field_count()),
            || format!("`fields` does not hold each field of the {board} board once"),
        )?;
        let tally_of = |&FieldEntry {
                            field,
                            games,
                            wins,
                            draws,
                            losses,
                            ..
                        }: &FieldEntry| {
            require(games <= MAX_GAMES, || {
                format!(
                    "field {field} has more games than the limit of {}",
                    grouped(MAX_GAMES)
                )
            })?;
            let rest = [Some(wins), draws, losses]
                .into_iter()
                .flatten()
                .try_fold(games, u64::checked_sub);
            let adds_up = if draws.is_some() && losses.is_some() {
                rest == Some(0)
            } else {
                rest.is_some()
            };
            require(adds_up, || {
                format!("the wins, draws and losses of field {field} contradict its {games} games")
            })?;
            let draws = draws.or(losses.and(rest)).unwrap_or(0);
            Ok(Tally {
                wins,
                draws,
                losses: games - wins - draws,
            })
        };
        entries.into_iter().map(tally_of).collect()
    }

    fn share(&self, shard: Shard, results: &Results) -> Result<Share, SummaryError> {
        require(shard.is_valid(), || format!("there is no shard {shard}"))?;
        let games = self.games.unwrap_or(0);
        require(
            (1..=MAX_GAMES).contains(&games) && results.setup.is_complete() && results.knows_draws,
            || "the shard lacks its settings, its games or its draws".to_owned(),
        )?;
        let planned = shard
            .games(results.setup.board, games)
            .into_iter()
            .map(|games| games.end - games.start);
        require(
            planned.eq(results.tallies().iter().map(|tally| tally.games())),
            || format!("the counts are not those of shard {shard} of {games} games"),
        )?;
        Ok(Share { shard, games })
    }
}
