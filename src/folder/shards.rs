//! Finds the files of shards, and adds them up.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::experiment::{MergeError, Merger, Results};
use crate::formats::summary::{self, OpenError};
use crate::sim::Shard;
use crate::storage::FileError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ShardsError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Merge(#[from] MergeError),
}

/// The results of the whole run. Each path is a shard, or a folder that stands for the shards in it.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Results, ShardsError> {
    let mut files: Vec<PathBuf> = Vec::new();
    for path in paths {
        files.extend(shard_files(path)?);
    }
    let Some((first, others)) = files.split_first() else {
        return Err(MergeError::Missing(Vec::new()).into());
    };
    let mut merger = Merger::new(first, &summary::open(first)?)?;
    for file in others {
        merger.add(file, &summary::open(file)?)?;
    }
    Ok(merger.finish()?)
}

/// The files that a path stands for.
fn shard_files(path: &Path) -> Result<Vec<PathBuf>, ShardsError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let files =
        shards_in(path).map_err(|cause| OpenError::File(FileError::reading(path, cause)))?;
    if files.is_empty() {
        return Err(MergeError::NoShards(path.to_owned()).into());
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
    shards.sort_by_key(|(shard, path)| (shard.count, shard.index, path.clone()));
    Ok(shards.into_iter().map(|(_, path)| path).collect())
}
