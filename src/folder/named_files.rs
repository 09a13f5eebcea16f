//! Remembers where a run has put the files that the user named, which are its moves and its chart.
//!
//! A summary holds no path. Without this list, a run that takes it further could not tell which
//! files it leaves behind with fewer games.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::paths::Paths;
use crate::storage;

const MAX_BYTES: usize = 1024 * 1024;

#[derive(Serialize, Deserialize)]
struct List {
    /// The checksum of the run's summary, in hexadecimal digits.
    run: String,
    /// The way to each file from the folder, which gives away no path of the machine.
    files: Vec<PathBuf>,
}

/// The named files of the run with this `checksum` that still exist, as seen from the working folder.
pub(super) fn recall(paths: &Paths, checksum: u64) -> Vec<PathBuf> {
    let list: Option<List> = storage::read_small(&paths.named_files(), MAX_BYTES)
        .ok()
        .and_then(|json| serde_json::from_slice(&json).ok());
    list.into_iter()
        .filter(|list| list.run == format!("{checksum:016x}"))
        .flat_map(|list| list.files)
        .filter_map(|way| storage::way_from(Path::new("."), &paths.folder.join(way)))
        .filter(|file| file.exists())
        .collect()
}

/// Replaces the list by the `files` of the run with this `checksum`. A failure costs only a later
/// note, and so is not reported.
pub(super) fn remember(paths: &Paths, checksum: u64, files: &[PathBuf]) {
    if files.is_empty() {
        let _ = fs::remove_file(paths.named_files());
        return;
    }
    let way_to = |file: &PathBuf| storage::way_from(&paths.folder, file);
    let list = List {
        run: format!("{checksum:016x}"),
        files: files.iter().filter_map(way_to).collect(),
    };
    if let Ok(json) = serde_json::to_vec(&list) {
        let _ = storage::write(&paths.named_files(), &json);
    }
}
