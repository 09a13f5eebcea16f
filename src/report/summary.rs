//! The JSON summary: statistics.json, shard files and `--format json`.

use serde::{Deserialize, Serialize};

use super::{Report, Sample, Settings, csv_cell, to_json};
use crate::bot::{BotKind, Pairing};
use crate::rules::{Board, Rules};
use crate::sim::{MOST_GAMES, Plan, Shard};
use crate::stats::{Counts, Metric};
use crate::stream::Seed;
use crate::text::{excerpt, grouped, printable};

pub(crate) const FORMAT_VERSION: u64 = 1;
pub(crate) const MOST_SUMMARY_BYTES: usize = 1024 * 1024;

#[derive(Serialize, Deserialize)]
struct Document {
    version: u64,
    size: usize,
    win: Option<usize>,
    at_least: Option<bool>,
    x: Option<BotKind>,
    o: Option<BotKind>,
    seed: Option<String>,
    #[serde(default)]
    metric: Metric,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u64>,
    fields: Vec<Entry>,
    // What follows from the counts is computed afresh on reading.
    #[serde(skip_deserializing)]
    best: Vec<usize>,
    #[serde(skip_deserializing)]
    contenders: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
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

/// The part of a run that a shard file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) shard: Shard,
    /// Per field, over all shards.
    pub(crate) games: u64,
}

impl Report {
    pub(crate) fn to_json(&self, share: Option<Share>) -> String {
        let settings = self.sample.settings;
        to_json(&Document {
            version: FORMAT_VERSION,
            size: self.sample.board.size(),
            win: settings.map(|settings| settings.rules.win()),
            at_least: settings.map(|settings| settings.rules.at_least()),
            x: settings.map(|settings| settings.pairing.x),
            o: settings.map(|settings| settings.pairing.o),
            seed: settings.map(|settings| settings.seed.0.to_string()),
            metric: self.standing.metric,
            shard: share.map(|share| share.shard),
            games: share.map(|share| share.games),
            fields: self.entries().collect(),
            best: self.standing.best.indices(),
            contenders: self.standing.contenders.indices(),
        })
    }

    /// The keys of `fields`, then a row per field.
    pub(crate) fn csv_rows(&self) -> Vec<Vec<String>> {
        let header =
            ["field", "games", "wins", "draws", "losses", "rate", "low", "high"].map(String::from).to_vec();
        let row = |entry: Entry| {
            let counts =
                [Some(entry.field as u64), Some(entry.games), Some(entry.wins), entry.draws, entry.losses];
            counts
                .map(csv_cell)
                .into_iter()
                .chain([entry.rate, entry.low, entry.high].map(csv_cell))
                .collect()
        };
        std::iter::once(header).chain(self.entries().map(row)).collect()
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.sample.counts.iter().zip(&self.standing.estimates).enumerate().map(
            |(field, (counts, estimate))| Entry {
                field,
                games: counts.games,
                wins: counts.wins,
                draws: counts.draws,
                losses: counts.losses(),
                rate: estimate.map(|estimate| estimate.rate),
                low: estimate.map(|estimate| estimate.low),
                high: estimate.map(|estimate| estimate.high),
            },
        )
    }
}

/// A summary that was read and found consistent.
#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub(crate) sample: Sample,
    pub(crate) metric: Metric,
    pub(crate) share: Option<Share>,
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
    if holds { Ok(()) } else { Err(SummaryError::Inconsistent(complaint())) }
}

impl Summary {
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, SummaryError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let Versioned { version } = serde_json::from_slice(bytes)?;
        if version != FORMAT_VERSION {
            return Err(SummaryError::Version(version));
        }
        let document: Document = serde_json::from_slice(bytes)?;
        let board = Board::new(document.size).ok_or_else(|| {
            SummaryError::Inconsistent(format!("the size is {}, not 1 to 10", document.size))
        })?;
        let sample = Sample { board, settings: document.settings()?, counts: document.counts(board)? };
        let share = document.shard.map(|shard| document.share(shard, &sample)).transpose()?;
        require(share.is_some() || sample.pooled(board.all()).games > 0, || "there are no games".to_owned())?;
        Ok(Self { sample, metric: document.metric, share })
    }
}

impl Document {
    fn settings(&self) -> Result<Option<Settings>, SummaryError> {
        let inconsistent = SummaryError::Inconsistent;
        let rules = self.win.map(|win| Rules::new(self.size, win)).transpose();
        let rules = rules.map_err(|error| inconsistent(error.to_string()))?;
        let parse = |text: &String| {
            text.parse().map_err(|_| inconsistent(format!("{} is not a seed", excerpt(text))))
        };
        let seed: Option<u64> = self.seed.as_ref().map(parse).transpose()?;
        let (Some(rules), Some(at_least), Some(x), Some(o), Some(seed)) =
            (rules, self.at_least, self.x, self.o, seed)
        else {
            return Ok(None);
        };
        Ok(Some(Settings {
            rules: rules.with_at_least(at_least),
            pairing: Pairing { x, o },
            seed: Seed(seed),
        }))
    }

    fn counts(&self, board: Board) -> Result<Vec<Counts>, SummaryError> {
        let mut entries: Vec<&Entry> = self.fields.iter().collect();
        entries.sort_by_key(|entry| entry.field);
        require(entries.iter().map(|entry| entry.field).eq(0..board.field_count()), || {
            format!("`fields` does not hold each field of the {board} board once")
        })?;
        let counts_of = |&Entry { field, games, wins, draws, losses, .. }: &Entry| {
            require(games <= MOST_GAMES, || {
                format!("field {field} has more games than the limit of {}", grouped(MOST_GAMES))
            })?;
            let rest = [Some(wins), draws, losses].into_iter().flatten().try_fold(games, u64::checked_sub);
            let adds_up = if draws.is_some() && losses.is_some() { rest == Some(0) } else { rest.is_some() };
            require(adds_up, || {
                format!("the wins, draws and losses of field {field} contradict its {games} games")
            })?;
            Ok(Counts { games, wins, draws: draws.or(losses.and(rest)) })
        };
        entries.into_iter().map(counts_of).collect()
    }

    fn share(&self, shard: Shard, sample: &Sample) -> Result<Share, SummaryError> {
        require(shard.is_valid(), || format!("there is no shard {shard}"))?;
        let games = self.games.filter(|games| (1..=MOST_GAMES).contains(games));
        let (Some(games), Some(Settings { seed, .. }), true) = (games, sample.settings, sample.knows_draws())
        else {
            return Err(SummaryError::Inconsistent(
                "the shard lacks its settings, its games or its draws".to_owned(),
            ));
        };
        let plan = Plan { seed, games, shard };
        let as_planned = sample
            .board
            .fields()
            .all(|field| sample.counts[field.index()].games == plan.share(sample.board, field));
        require(as_planned, || format!("the counts are not those of shard {shard} of {games} games"))?;
        Ok(Share { shard, games })
    }
}
