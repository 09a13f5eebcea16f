//! Finds the files of shards, and adds them up.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::analysis::Metric;
use crate::diagnostic::Diagnostic;
use crate::experiment::{CountedGames, Judging, Results, Setting, Setup, Share};
use crate::formats::document::{self, Document};
use crate::order;
use crate::sim::Shard;
use crate::storage::FileError;
use crate::text::{listed, printable_path};

/// A message names at most this many missing shards, and counts the rest.
const MAX_NAMED: usize = 10;

const WHAT_TO_GIVE: &str =
    "Give the statistics-I-of-K.json files that `run --shard I/K` wrote, or their folder.";

/// The results of the whole run. Each path is a shard, or a folder that stands for the shards in it.
/// Without a `metric`, they are judged by their own.
pub(crate) fn merge(paths: &[PathBuf], metric: Option<Metric>) -> Result<Results, Diagnostic> {
    let mut files: Vec<PathBuf> = Vec::new();
    for path in paths {
        files.extend(shard_files(path)?);
    }
    let Some((first, others)) = files.split_first() else {
        return Err(Diagnostic::usage("no shard is given").remedy(WHAT_TO_GIVE));
    };
    let mut sum = ShardSum::of_first(first)?;
    for file in others {
        sum.add(file)?;
    }
    sum.finish(metric)
}

/// The files that a path stands for.
fn shard_files(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let files = shards_in(path).map_err(|cause| FileError::reading(path, cause))?;
    if files.is_empty() {
        let cause = format!("the folder {} holds no shard", printable_path(path));
        return Err(Diagnostic::new(cause).remedy(WHAT_TO_GIVE));
    }
    Ok(files)
}

/// The shards in a folder. They are sorted, so that a message names the same file every time.
pub(crate) fn shards_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut shards: Vec<(Shard, PathBuf)> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(shard) = entry.file_name().to_str().and_then(Shard::of_file_name) {
            shards.push((shard, entry.path()));
        }
    }
    order::sort_by_key(&mut shards, |(shard, path)| {
        (shard.count, shard.index, path.clone())
    });
    Ok(shards.into_iter().map(|(_, path)| path).collect())
}

fn open_shard(path: &Path) -> Result<(Results, Share), Diagnostic> {
    let document =
        document::parse(&document::json_in(path)?).map_err(|damage| damage.in_file(path))?;
    if let Document::Run(results) = document
        && let Some(share) = results.share
    {
        return Ok((*results, share));
    }
    Err(Diagnostic::new(format!("{} is not a shard", printable_path(path))).remedy(WHAT_TO_GIVE))
}

/// The sum of the shards that have been seen so far.
struct ShardSum {
    /// The setup and the share of the first file, with which all others must agree.
    setup: Setup,
    first_share: Share,
    games: CountedGames,
    /// That of shard 1, so that the order of the files does not matter.
    metric: Metric,
    /// The file of each shard, by the shard's number.
    paths: BTreeMap<u32, PathBuf>,
}

impl ShardSum {
    fn of_first(path: &Path) -> Result<Self, Diagnostic> {
        let (shard, share) = open_shard(path)?;
        Ok(Self {
            setup: shard.setup,
            first_share: share,
            games: shard.counts.games().clone(),
            metric: shard.counts.metric(),
            paths: BTreeMap::from([(share.shard.index, path.to_owned())]),
        })
    }

    /// Adds the shard at `path`, unless it is of another run or was added before.
    fn add(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let (shard, share) = open_shard(path)?;
        let name = printable_path(path);
        self.setup = self.setup.with_code_from(shard.setup);
        let found = shared_settings(shard.setup.with_code_from(self.setup), share);
        let expected = shared_settings(self.setup, self.first_share);
        if let Some((found, expected)) = Setting::first_difference(found, expected) {
            let first = printable_path(&self.paths[&self.first_share.shard.index]);
            let cause =
                format!("{name} is of another run than {first}: it has {found}, not {expected}");
            return Err(Diagnostic::new(cause)
                .remedy(format!("Run every shard with the same {}.", found.flag())));
        }
        if let Some(first) = self.paths.insert(share.shard.index, path.to_owned()) {
            let first = printable_path(&first);
            let cause = format!(
                "shard {} is given twice, as {first} and as {name}",
                share.shard
            );
            return Err(Diagnostic::new(cause).remedy("Give each shard once."));
        }
        if share.shard.index == 1 {
            self.metric = shard.counts.metric();
        }
        self.games += shard.counts.games();
        Ok(())
    }

    /// The results of the whole run, if no shard is missing.
    fn finish(self, metric: Option<Metric>) -> Result<Results, Diagnostic> {
        let count = self.first_share.shard.count;
        let missing: Vec<Shard> = (1..=count)
            .filter(|index| !self.paths.contains_key(index))
            .map(|index| Shard { index, count })
            .collect();
        if !missing.is_empty() {
            return Err(Diagnostic::new(describe_missing(&missing))
                .remedy("Run what is missing with `run --shard`, and merge again."));
        }
        let judging = Judging::by(metric.unwrap_or(self.metric));
        Ok(Results::new(self.setup, None, self.games, judging))
    }
}

/// The settings that all shards of a run have in common.
fn shared_settings(setup: Setup, share: Share) -> Vec<Setting> {
    let mut settings = setup.settings();
    settings.push(Setting::Games(share.games));
    settings.push(Setting::Shards(share.shard.count));
    settings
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
