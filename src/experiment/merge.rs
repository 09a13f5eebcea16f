//! Adds up the shards of one run.

use std::collections::BTreeMap;

use super::results::{Results, Share};
use super::setup::{Setting, Setup};
use crate::analysis::Metric;
use crate::sim::{Shard, Tally};
use crate::text::listed;

const MAX_NAMED: usize = 10;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MergeError {
    #[error("{0} is not a shard")]
    NotAShard(String),
    #[error("the folder {0} holds no shard")]
    NoShards(String),
    #[error("{name} is of another run than {first}: it has {found}, not {expected}")]
    OtherRun {
        name: String,
        first: String,
        found: Setting,
        expected: Setting,
    },
    #[error("shard {shard} is given twice, as {first} and as {second}")]
    Repeated {
        shard: Shard,
        first: String,
        second: String,
    },
    #[error("{}", missing(.0))]
    Missing(Vec<Shard>),
}

fn missing(shards: &[Shard]) -> String {
    let more = (shards.len() > MAX_NAMED).then(|| format!("{} more", shards.len() - MAX_NAMED));
    match shards {
        [only] => format!("shard {only} is missing ({})", only.file_name()),
        _ => format!(
            "shards {} are missing",
            listed(
                shards
                    .iter()
                    .take(MAX_NAMED)
                    .map(Shard::to_string)
                    .chain(more)
            )
        ),
    }
}

/// The sum of the shards seen so far.
pub(crate) struct Merger {
    setup: Setup,
    first: Share,
    tallies: Vec<Tally>,
    /// That of shard 1, so that the order of the files does not matter.
    metric: Metric,
    names: BTreeMap<u32, String>,
}

impl Merger {
    pub(crate) fn new(name: String, part: &Results) -> Result<Self, MergeError> {
        let Some(first) = part.share else {
            return Err(MergeError::NotAShard(name));
        };
        let names = [(first.shard.index, name)].into();
        Ok(Self {
            setup: part.setup,
            first,
            tallies: part.tallies().to_vec(),
            metric: part.metric(),
            names,
        })
    }

    pub(crate) fn add(&mut self, name: String, part: &Results) -> Result<(), MergeError> {
        let Some(share) = part.share else {
            return Err(MergeError::NotAShard(name));
        };
        let settings = |setup: Setup, share: Share| {
            setup.settings().chain([
                Setting::Games(share.games),
                Setting::Shards(share.shard.count),
            ])
        };
        let mut pairs = settings(part.setup, share).zip(settings(self.setup, self.first));
        if let Some((found, expected)) = pairs.find(|(found, expected)| found != expected) {
            let first = self.names[&self.first.shard.index].clone();
            return Err(MergeError::OtherRun {
                name,
                first,
                found,
                expected,
            });
        }
        if let Some(first) = self.names.insert(share.shard.index, name.clone()) {
            return Err(MergeError::Repeated {
                shard: share.shard,
                first,
                second: name,
            });
        }
        if share.shard.index == 1 {
            self.metric = part.metric();
        }
        self.tallies
            .iter_mut()
            .zip(part.tallies())
            .for_each(|(sum, &more)| *sum += more);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Results, MergeError> {
        let count = self.first.shard.count;
        let missing: Vec<Shard> = (1..=count)
            .filter(|index| !self.names.contains_key(index))
            .map(|index| Shard { index, count })
            .collect();
        if missing.is_empty() {
            Ok(Results::new(self.setup, self.tallies, self.metric))
        } else {
            Err(MergeError::Missing(missing))
        }
    }
}
