//! Finds the files to check in a folder, such as those that a course has handed in.

use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

/// What a search of a folder and its subfolders found.
#[derive(Default)]
pub(crate) struct Submissions {
    /// The .txt and .csv files with `statistics` in their name, sorted by name in each folder.
    /// A folder that cannot be read is listed like a file, so that the report mentions it.
    pub(crate) paths: Vec<PathBuf>,
    /// How many .txt and .csv files were left out because they have other names.
    pub(crate) left_out: usize,
}

impl Submissions {
    /// Searches `folder` and all folders below it.
    pub(crate) fn find_in(folder: &Path) -> Self {
        let mut submissions = Self::default();
        submissions.add_folder(folder);
        submissions
    }

    fn add_folder(&mut self, folder: &Path) {
        let Ok(entries) = fs::read_dir(folder) else {
            self.paths.push(folder.to_owned());
            return;
        };
        let mut entries: Vec<DirEntry> = entries.flatten().collect();
        entries.sort_by_key(DirEntry::file_name);
        for entry in entries {
            self.add_entry(&entry);
        }
    }

    fn add_entry(&mut self, entry: &DirEntry) {
        let path = entry.path();
        // `file_type` does not follow links. A link to a folder could lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            self.add_folder(&path);
            return;
        }

        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !name.ends_with(".txt") && !name.ends_with(".csv") {
            return;
        }
        // Reading a pipe might never end. A broken link is kept, and reported as unreadable.
        if path.exists() && !path.is_file() {
            return;
        }

        if name.contains("statistics") {
            self.paths.push(path);
        } else {
            self.left_out += 1;
        }
    }
}
