//! Turns a summary back into results, and refuses one that contradicts itself.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use super::different_games::DifferentGamesEntry;
use super::document::{FieldEntry, Summary};
use super::error::{Inconsistency, OpenError, SummaryError};
use crate::analysis::{Metric, Tolerance};
use crate::experiment::{BotName, Race, Results, Setup, Share};
use crate::formats::question;
use crate::rules::{Board, PerPlayer};
use crate::sim::{MAX_GAMES, Seed, Shard, Tally};
use crate::storage::{self, FileError};
use crate::text;

const MAX_BYTES: usize = 1024 * 1024;

pub(crate) fn open(path: &Path) -> Result<Results, OpenError> {
    let text = File::open(path)
        .and_then(text::decoded)
        .map_err(|cause| FileError::reading(path, cause))?;
    read(text, path)
}

/// Reads a summary from decoded text. `name` stands for it in errors.
pub(in crate::formats) fn read(text: impl Read, name: &Path) -> Result<Results, OpenError> {
    let json =
        storage::read_within(text, MAX_BYTES).map_err(|cause| FileError::reading(name, cause))?;
    parse(&json).map_err(|error| OpenError::Content(name.to_owned(), error))
}

pub(crate) fn parse(json: &[u8]) -> Result<Results, SummaryError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    // The version comes first, because another version may have other keys.
    let version = match serde_json::from_slice(json) {
        Ok(Versioned { version }) => version,
        Err(error) if error.is_data() => return Err(SummaryError::Foreign(error)),
        Err(error) => return Err(SummaryError::Malformed(error)),
    };
    if !question::is_known(version) {
        return Err(SummaryError::Version(version));
    }
    let summary: Summary = serde_json::from_slice(json).map_err(SummaryError::Malformed)?;
    let results = summary.to_results()?;
    // A small run may leave one of many shards with nothing to play.
    if results.total_games() == 0 && results.share.is_none() {
        return Err(Inconsistency::NoGames.into());
    }
    Ok(results)
}

impl Summary {
    pub(in crate::formats) fn to_results(&self) -> Result<Results, Inconsistency> {
        let setup = self.setup()?;
        let metric = parse_if_given(self.metric.as_deref(), "a metric", metric_named)?;
        let tallies = self.tallies(setup.board())?;
        let different_games = DifferentGamesEntry::read_list(&self.different_games, &tallies)?;
        let mut results = Results::new(setup, tallies, metric.unwrap_or_default())
            .with_different_games(different_games);
        results.knows_draws = self
            .fields
            .iter()
            .all(|entry| entry.draws.is_some() || entry.losses.is_some());
        results.is_board_inferred = self.board_inferred;
        results.race = self.race()?;
        if let Some(shard) = self.shard {
            results.share = Some(self.share(shard, &results)?);
        }
        Ok(results)
    }

    fn setup(&self) -> Result<Setup, Inconsistency> {
        let fields: Vec<usize> = self.fields.iter().map(|entry| entry.field).collect();
        let x_checksum = self.x_engine.as_deref().or(self.x_identity.as_deref());
        let o_checksum = self.o_engine.as_deref().or(self.o_identity.as_deref());
        Ok(Setup {
            openings: self.question.openings(self.version, &fields)?,
            rules: self.question.rules()?,
            bots: PerPlayer {
                x: bot_named(self.x.as_deref(), x_checksum, self.x_code.as_deref())?,
                o: bot_named(self.o.as_deref(), o_checksum, self.o_code.as_deref())?,
            },
            revision: self.master_revision,
            seed: parse_if_given(self.seed.as_deref(), "a seed", |text| {
                text.parse().ok().map(Seed)
            })?,
        })
    }

    /// A tally for each field of `board`, which must have the fields of all entries.
    fn tallies(&self, board: Board) -> Result<Vec<Tally>, Inconsistency> {
        let mut tallies = vec![Tally::default(); board.field_count()];
        for entry in &self.fields {
            tallies[entry.field] = entry.to_tally()?;
        }
        Ok(tallies)
    }

    fn race(&self) -> Result<Option<Race>, Inconsistency> {
        let Some(tolerance) = self.tolerance.map(Tolerance) else {
            return Ok(None);
        };
        if !tolerance.is_valid() {
            return Err(Inconsistency::Tolerance);
        }
        Ok(Some(Race {
            tolerance,
            by_this_metric: self.stop.is_some(),
        }))
    }

    /// The part of a run that this summary claims to be, if `results` have just its games.
    fn share(&self, shard: Shard, results: &Results) -> Result<Share, Inconsistency> {
        if !shard.is_valid() {
            return Err(Inconsistency::NoSuchShard(shard));
        }
        let games = self.games.unwrap_or(0);
        let has_games = (1..=MAX_GAMES).contains(&games);
        if !(has_games && results.setup.is_complete() && results.knows_draws) {
            return Err(Inconsistency::IncompleteShard);
        }
        let game_numbers = shard.games(&results.setup.openings, games);
        let due = game_numbers.iter().map(|games| games.end - games.start);
        let played = results.tallies().iter().map(|tally| tally.games());
        if !due.eq(played) {
            return Err(Inconsistency::ShardCounts { shard, games });
        }
        Ok(Share { shard, games })
    }
}

impl FieldEntry {
    /// The counts of this entry. Draws and losses follow from each other, and where neither is
    /// known, all games that were not won stand as losses.
    fn to_tally(&self) -> Result<Tally, Inconsistency> {
        if self.games > MAX_GAMES {
            return Err(Inconsistency::TooManyGames { field: self.field });
        }
        let contradiction = || Inconsistency::Counts {
            field: self.field,
            games: self.games,
        };
        let not_won = self.games.checked_sub(self.wins);
        let not_won = not_won.ok_or_else(contradiction)?;
        let draws = match (self.draws, self.losses) {
            (Some(draws), _) => draws,
            (None, Some(losses)) => not_won.checked_sub(losses).ok_or_else(contradiction)?,
            (None, None) => 0,
        };
        let losses = not_won.checked_sub(draws).ok_or_else(contradiction)?;
        if self.losses.is_some_and(|stated| stated != losses) {
            return Err(contradiction());
        }
        Ok(Tally {
            wins: self.wins,
            draws,
            losses,
        })
    }
}

fn metric_named(name: &str) -> Option<Metric> {
    let mut metrics = Metric::ALL.iter().copied();
    metrics.find(|metric| metric.name() == name)
}

fn bot_named(
    name: Option<&str>,
    checksum: Option<&str>,
    code: Option<&str>,
) -> Result<Option<BotName>, Inconsistency> {
    let checksum = checksum_in(checksum)?;
    let code = checksum_in(code)?;
    parse_if_given(name, "a bot that this version knows", |name| {
        BotName::parse(name, checksum, code)
    })
}

fn checksum_in(text: Option<&str>) -> Result<Option<u64>, Inconsistency> {
    parse_if_given(text, "the checksum of a player", |text| {
        u64::from_str_radix(text, 16).ok()
    })
}

/// Parses the text of a key that may be null. `expected` says what it should be, for the error.
fn parse_if_given<T>(
    text: Option<&str>,
    expected: &'static str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Inconsistency> {
    let Some(text) = text else {
        return Ok(None);
    };
    match parse(text) {
        Some(value) => Ok(Some(value)),
        None => Err(Inconsistency::UnknownValue {
            found: text.to_owned(),
            expected,
        }),
    }
}
