//! Finds the files of shards, and adds them up.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::experiment::{MergeError, Merger, Results};
use crate::formats::summary::{self, OpenError};
use crate::sim::Shard;
use crate::storage::FileError;
use crate::text::printable_path;

#[derive(Debug)]
pub(crate) enum ShardsError {
    Open(OpenError),
    Merge(MergeError),
}

/// Each path is a shard, or a folder that stands for the shards in it.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Results, ShardsError> {
    let mut merger: Option<Merger> = None;
    for path in paths {
        let files = if path.is_dir() {
            shards_in(path)
        } else {
            Ok(vec![path.clone()])
        };
        let files =
            files.map_err(|cause| ShardsError::Open(FileError::reading(path, cause).into()))?;
        if files.is_empty() {
            return Err(ShardsError::Merge(MergeError::NoShards(printable_path(
                path,
            ))));
        }
        for file in files {
            let (name, part) = (
                printable_path(&file),
                summary::open(&file).map_err(ShardsError::Open)?,
            );
            match &mut merger {
                Some(merger) => merger.add(name, &part),
                None => Merger::new(name, &part).map(|first| merger = Some(first)),
            }
            .map_err(ShardsError::Merge)?;
        }
    }
    merger
        .ok_or(MergeError::Missing(Vec::new()))
        .and_then(Merger::finish)
        .map_err(ShardsError::Merge)
}

/// In the order of their numbers, so that a message names the same file every time.
fn shards_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut shards: Vec<(u32, u32, PathBuf)> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let shard = entry.file_name().to_str().and_then(Shard::of_file_name);
        shards.extend(shard.map(|Shard { index, count }| (count, index, entry.path())));
    }
    shards.sort();
    Ok(shards.into_iter().map(|(.., path)| path).collect())
}
