//! Many files at once: finding them, and their verdicts side by side.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::fit::{Fit, FitDocument};
use crate::formats::rows::RowOrder;
use crate::formats::{FORMAT_VERSION, to_json};
use crate::text::printable_path;

/// The .txt and .csv files in and below `folder`, in order. A folder that cannot be read stands for
/// itself, so that it gets its line.
pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return vec![folder.to_owned()];
    };
    let mut entries: Vec<fs::DirEntry> = entries.flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    let found = |entry: fs::DirEntry| {
        let (name, path) = (
            entry.file_name().to_string_lossy().to_lowercase(),
            entry.path(),
        );
        // A link to a folder is not followed, since it may lead in a circle. A pipe would never end.
        let is_wanted = [".txt", ".csv"].iter().any(|ending| name.ends_with(ending))
            && (path.is_file() || !path.exists());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files_in(&path)
        } else {
            Vec::from_iter(is_wanted.then_some(path))
        }
    };
    entries.into_iter().flat_map(found).collect()
}

/// Whether one of `files_in` is to be checked.
pub(crate) fn is_submission(path: &Path) -> bool {
    path.is_dir()
        || path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().to_lowercase().contains("statistics"))
}

pub(crate) struct Checked {
    pub(crate) path: PathBuf,
    /// Or why it could not be read.
    pub(crate) fit: Result<Fit, String>,
    fingerprint: Option<u64>,
}

impl Checked {
    pub(crate) fn status(&self) -> &'static str {
        self.fit.as_ref().map_or("unreadable", |fit| {
            if fit.fits() { "fits" } else { "does-not-fit" }
        })
    }
}

#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) files: Vec<Checked>,
}

#[derive(Serialize)]
struct BatchDocument {
    version: u64,
    files: Vec<BatchEntry>,
    same_rows: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct BatchEntry {
    file: String,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    fit: FitDocument,
}

impl Batch {
    pub(crate) fn add(&mut self, path: PathBuf, checked: Result<(Fit, Option<RowOrder>), String>) {
        let fingerprint = checked
            .as_ref()
            .ok()
            .and_then(|(_, order)| Some(order.as_ref()?.fingerprint));
        self.files.push(Checked {
            path,
            fit: checked.map(|(fit, _)| fit),
            fingerprint,
        });
    }

    /// The places of the files that have the same results in the same order, in groups.
    pub(crate) fn same_rows(&self) -> Vec<Vec<usize>> {
        let mut groups: HashMap<u64, Vec<usize>> = HashMap::new();
        for (place, file) in self.files.iter().enumerate() {
            file.fingerprint
                .into_iter()
                .for_each(|fingerprint| groups.entry(fingerprint).or_default().push(place));
        }
        let mut groups: Vec<Vec<usize>> = groups
            .into_values()
            .filter(|group| group.len() > 1)
            .collect();
        groups.sort();
        groups
    }

    pub(crate) fn name(&self, place: usize) -> String {
        printable_path(&self.files[place].path)
    }

    pub(crate) fn to_json(&self) -> String {
        let name = |place: usize| self.files[place].path.to_string_lossy().into_owned();
        let entry = |(place, file): (usize, &Checked)| BatchEntry {
            file: name(place),
            status: file.status(),
            error: file.fit.as_ref().err().cloned(),
            fit: file.fit.as_ref().map(Fit::document).unwrap_or_default(),
        };
        let same_rows = self
            .same_rows()
            .into_iter()
            .map(|group| group.into_iter().map(name).collect())
            .collect();
        to_json(&BatchDocument {
            version: FORMAT_VERSION,
            files: self.files.iter().enumerate().map(entry).collect(),
            same_rows,
        })
    }
}
