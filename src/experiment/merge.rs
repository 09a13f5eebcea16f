//! Adds up the shards of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::results::{Results, Share};
use super::setup::{Setting, Setup};
use crate::analysis::{DifferentGames, Metric};
use crate::sim::{Shard, Tally};
use crate::text::{listed, printable_path};

/// A message names at most this many missing shards, and counts the rest.
const MAX_NAMED: usize = 10;

/// Why a set of files is not the shards of one run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MergeError {
    #[error("{} is not a shard", printable_path(.0))]
    NotAShard(PathBuf),
    #[error("the folder {} holds no shard", printable_path(.0))]
    NoShards(PathBuf),
    #[error(
        "{} is of another run than {}: it has {found}, not {expected}",
        printable_path(path),
        printable_path(first)
    )]
    OtherRun {
        path: PathBuf,
        first: PathBuf,
        found: Box<Setting>,
        expected: Box<Setting>,
    },
    #[error(
        "shard {shard} is given twice, as {} and as {}",
        printable_path(first),
        printable_path(second)
    )]
    Repeated {
        shard: Shard,
        first: PathBuf,
        second: PathBuf,
    },
    #[error("{}", describe_missing(.0))]
    Missing(Vec<Shard>),
}

fn describe_missing(shards: &[Shard]) -> String {
    if let [only] = shards {
        return format!("shard {only} is missing ({})", only.file_name());
    }
    let mut names: Vec<String> = shards
        .iter()
        .take(MAX_NAMED)
        .map(Shard::to_string)
        .collect();
    if shards.len() > MAX_NAMED {
        names.push(format!("{} more", shards.len() - MAX_NAMED));
    }
    format!("shards {} are missing", listed(names))
}

/// The sum of the shards that have been seen so far.
pub(crate) struct Merger {
    /// The setup and the share of the first file, with which all others must agree.
    setup: Setup,
    first_share: Share,
    tallies: Vec<Tally>,
    different_games: Vec<DifferentGames>,
    /// The metric of shard 1, so that the order of the files does not matter.
    metric: Metric,
    /// The file of each shard, by the shard's number.
    paths: BTreeMap<u32, PathBuf>,
}

impl Merger {
    /// Begins with the shard that was read from `path`.
    pub(crate) fn new(path: &Path, shard: &Results) -> Result<Self, MergeError> {
        let share = share_of(path, shard)?;
        Ok(Self {
            setup: shard.setup,
            first_share: share,
            tallies: shard.tallies().to_vec(),
            different_games: shard.different_games().to_vec(),
            metric: shard.metric(),
            paths: BTreeMap::from([(share.shard.index, path.to_owned())]),
        })
    }

    /// Adds the shard that was read from `path`, unless it is of another run or was added before.
    pub(crate) fn add(&mut self, path: &Path, shard: &Results) -> Result<(), MergeError> {
        let share = share_of(path, shard)?;
        self.setup = self.setup.with_code_from(shard.setup);
        let found = shared_settings(shard.setup.with_code_from(self.setup), share);
        let expected = shared_settings(self.setup, self.first_share);
        if let Some((found, expected)) = Setting::first_difference(found, expected) {
            return Err(MergeError::OtherRun {
                path: path.to_owned(),
                first: self.paths[&self.first_share.shard.index].clone(),
                found: Box::new(found),
                expected: Box::new(expected),
            });
        }
        if let Some(first) = self.paths.get(&share.shard.index) {
            return Err(MergeError::Repeated {
                shard: share.shard,
                first: first.clone(),
                second: path.to_owned(),
            });
        }
        self.paths.insert(share.shard.index, path.to_owned());
        if share.shard.index == 1 {
            self.metric = shard.metric();
        }
        for (sum, &tally) in self.tallies.iter_mut().zip(shard.tallies()) {
            *sum += tally;
        }
        for (sum, games) in self.different_games.iter_mut().zip(shard.different_games()) {
            *sum += games;
        }
        Ok(())
    }

    /// The results of the whole run, if no shard is missing.
    pub(crate) fn finish(self) -> Result<Results, MergeError> {
        let count = self.first_share.shard.count;
        let missing: Vec<Shard> = (1..=count)
            .filter(|index| !self.paths.contains_key(index))
            .map(|index| Shard { index, count })
            .collect();
        if !missing.is_empty() {
            return Err(MergeError::Missing(missing));
        }
        let results = Results::new(self.setup, self.tallies, self.metric);
        Ok(results.with_different_games(self.different_games))
    }
}

fn share_of(path: &Path, shard: &Results) -> Result<Share, MergeError> {
    shard
        .share
        .ok_or_else(|| MergeError::NotAShard(path.to_owned()))
}

/// The settings that all shards of a run have in common.
fn shared_settings(setup: Setup, share: Share) -> Vec<Setting> {
    let mut settings = setup.settings();
    settings.push(Setting::Games(share.games));
    settings.push(Setting::Shards(share.shard.count));
    settings
}
