//! Adds up the shards of one run.

use std::collections::BTreeMap;

use super::{Sample, Share, Summary};
use crate::sim::Shard;
use crate::stats::{Counts, Metric};
use crate::text::{grouped, listed};

const MOST_NAMED: usize = 10;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MergeError {
    #[error("{0} is not a shard\n  Give the statistics-I-of-K.json files that `run --shard I/K` wrote.")]
    NotAShard(String),
    #[error("{name} is of another run than {first}: {difference}\n  Run every shard with the same settings.")]
    OtherRun { name: String, first: String, difference: String },
    #[error("shard {shard} is given twice, as {first} and as {second}\n  Give each shard once.")]
    Repeated { shard: Shard, first: String, second: String },
    #[error("{0}\n  Run what is missing with `run --shard`, and merge again.")]
    Missing(String),
}

/// The sum of the shards seen so far.
pub(crate) struct Merger {
    sum: Sample,
    first: Share,
    /// That of shard 1, so that the order of the files does not matter.
    metric: Metric,
    names: BTreeMap<u32, String>,
}

impl Merger {
    pub(crate) fn new(name: String, summary: Summary) -> Result<Self, MergeError> {
        let Some(first) = summary.share else { return Err(MergeError::NotAShard(name)) };
        Ok(Self {
            sum: summary.sample,
            first,
            metric: summary.metric,
            names: [(first.shard.index, name)].into(),
        })
    }

    pub(crate) fn add(&mut self, name: String, summary: Summary) -> Result<(), MergeError> {
        let Some(share) = summary.share else { return Err(MergeError::NotAShard(name)) };
        let mut pairs = traits(&summary.sample, share).into_iter().zip(traits(&self.sum, self.first));
        if let Some((own, expected)) = pairs.find(|(own, expected)| own != expected) {
            let first = self.names[&self.first.shard.index].clone();
            return Err(MergeError::OtherRun {
                name,
                first,
                difference: format!("it has {own}, not {expected}"),
            });
        }
        if let Some(first) = self.names.insert(share.shard.index, name.clone()) {
            return Err(MergeError::Repeated { shard: share.shard, first, second: name });
        }
        if share.shard.index == 1 {
            self.metric = summary.metric;
        }
        for (sum, more) in self.sum.counts.iter_mut().zip(summary.sample.counts) {
            *sum = [*sum, more].into_iter().sum::<Counts>();
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Summary, MergeError> {
        let count = self.first.shard.count;
        let missing: Vec<Shard> = (1..=count)
            .filter(|index| !self.names.contains_key(index))
            .map(|index| Shard { index, count })
            .collect();
        let more = (missing.len() > MOST_NAMED).then(|| format!("{} more", missing.len() - MOST_NAMED));
        let names = listed(missing.iter().take(MOST_NAMED).map(Shard::to_string).chain(more));
        match missing.as_slice() {
            [] => Ok(Summary { sample: self.sum, metric: self.metric, share: None }),
            [only] => Err(MergeError::Missing(format!("shard {only} is missing ({})", only.file_name()))),
            _ => Err(MergeError::Missing(format!("shards {names} are missing"))),
        }
    }
}

/// What the shards of one run have in common, in words.
fn traits(sample: &Sample, share: Share) -> Vec<String> {
    let settings = sample.settings.into_iter().flat_map(|settings| {
        [
            format!("the board {}", settings.rules),
            format!("{} --at-least", if settings.rules.at_least() { "the flag" } else { "no flag" }),
            format!("the bots {}", settings.pairing),
            format!("the seed {}", settings.seed.0),
        ]
    });
    settings
        .chain([format!("{} games", grouped(share.games)), format!("{} shards", share.shard.count)])
        .collect()
}
