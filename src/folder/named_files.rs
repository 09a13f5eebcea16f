//! The list of the files that the user has named for the runs in a folder: their moves and charts.
//!
//! A summary holds no path. Without this list, a run could not tell which files it leaves behind
//! with fewer games, nor a log of its own from one with the same counts that cannot be made again.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};

use crate::storage::{self, folder_of};

const MAX_LIST_BYTES: usize = 1024 * 1024;

/// A file is hashed in pieces of this size.
const PIECE_BYTES: u64 = 64 * 1024;

/// Losing the list costs only a note or a needless backup, so no failure here is reported.
pub(super) struct NamedFiles {
    path: PathBuf,
    entries: Vec<NamedFile>,
}

#[derive(Serialize, Deserialize)]
struct NamedFile {
    /// The way to the file from the list's folder, which gives away no path of the machine.
    file: PathBuf,
    /// The checksum of the folder's summary, while the file is of that run or an earlier state of it.
    run: Option<u64>,
    /// The checksum of a log whose games can be played again.
    content: Option<u64>,
}

impl NamedFiles {
    /// The list at `path`, without the files that are gone.
    pub(super) fn open(path: PathBuf) -> Self {
        let json = storage::read_small(&path, MAX_LIST_BYTES).unwrap_or_default();
        let mut entries: Vec<NamedFile> = serde_json::from_slice(&json).unwrap_or_default();
        entries.retain(|entry| folder_of(&path).join(&entry.file).exists());
        Self { path, entries }
    }

    /// Whether `file` is a log of ours, unchanged, whose games can be played again.
    pub(super) fn can_make_again(&self, file: &Path) -> bool {
        let way = self.way_to(file);
        let mut entries = self.entries.iter();
        let entry = entries.find(|entry| Some(&entry.file) == way.as_ref());
        let content = entry.and_then(|entry| entry.content);
        content.is_some() && content == checksum_of(file)
    }

    /// Notes that the folder now holds the `run` with this checksum, which `continues` another or
    /// none. Returns the files of that other, as seen from the working folder.
    pub(super) fn go_on(&mut self, continues: Option<u64>, run: u64) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for entry in &mut self.entries {
            let is_of_this_run = entry.run.is_some() && entry.run == continues;
            entry.run = is_of_this_run.then_some(run);
            if is_of_this_run {
                let file = folder_of(&self.path).join(&entry.file);
                files.extend(storage::way_from(Path::new("."), &file));
            }
        }
        files
    }

    /// Lists a `file` of the `run`, with the checksum of its `content` if it can be made again.
    pub(super) fn add(&mut self, file: &Path, run: u64, content: Option<u64>) {
        let Some(file) = self.way_to(file) else {
            return;
        };
        self.entries.retain(|entry| entry.file != file);
        let run = Some(run);
        self.entries.push(NamedFile { file, run, content });
    }

    /// Writes the list, or removes it if it has nothing to tell.
    pub(super) fn save(mut self) {
        self.entries
            .retain(|entry| entry.run.is_some() || entry.content.is_some());
        if self.entries.is_empty() {
            let _ = fs::remove_file(&self.path);
        } else if let Ok(json) = serde_json::to_vec(&self.entries) {
            let _ = storage::write(&self.path, &json);
        }
    }

    fn way_to(&self, file: &Path) -> Option<PathBuf> {
        storage::way_from(folder_of(&self.path), file)
    }
}

fn checksum_of(path: &Path) -> Option<u64> {
    content_checksum(&File::open(path).ok()?)
}

/// A checksum of the rest of `file`. A log may have gigabytes, so the hash is a fast one.
pub(super) fn content_checksum(file: &File) -> Option<u64> {
    let mut hasher = FxHasher::default();
    let mut piece: Vec<u8> = Vec::new();
    while file.take(PIECE_BYTES).read_to_end(&mut piece).ok()? > 0 {
        hasher.write(&piece);
        piece.clear();
    }
    Some(hasher.finish())
}
