//! The results of checking many files, and their JSON.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Serialize;

use super::fit::{Fit, FitDocument};
use crate::formats::rows::RowOrder;
use crate::formats::{FORMAT_VERSION, to_json};

/// The verdict on one file.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    Fits,
    DoesNotFit,
    Unreadable,
}

/// One file of a batch.
pub(crate) struct CheckedFile {
    pub(crate) path: PathBuf,
    /// How the file fits, or the message that says why it could not be checked.
    pub(crate) fit: Result<Fit, String>,
    /// A hash of the file's rows. A JSON summary has no rows, and so no fingerprint.
    fingerprint: Option<u64>,
}

impl CheckedFile {
    pub(crate) fn status(&self) -> Status {
        match &self.fit {
            Ok(fit) if fit.fits() => Status::Fits,
            Ok(_) => Status::DoesNotFit,
            Err(_) => Status::Unreadable,
        }
    }

    fn name_in_json(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    fn document(&self) -> FileDocument {
        FileDocument {
            file: self.name_in_json(),
            status: self.status(),
            error: self.fit.as_ref().err().cloned(),
            fit: self.fit.as_ref().map(Fit::document).unwrap_or_default(),
        }
    }
}

/// All the files that one command has checked, in the order of checking.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) files: Vec<CheckedFile>,
}

impl Batch {
    /// Adds a file that was checked. `order` describes its rows, if it has any.
    pub(crate) fn add(&mut self, path: PathBuf, fit: Fit, order: Option<&RowOrder>) {
        self.files.push(CheckedFile {
            path,
            fit: Ok(fit),
            fingerprint: order.map(|order| order.fingerprint),
        });
    }

    /// Adds a file that could not be checked, with the message that says why.
    pub(crate) fn add_unreadable(&mut self, path: PathBuf, message: String) {
        self.files.push(CheckedFile {
            path,
            fit: Err(message),
            fingerprint: None,
        });
    }

    /// How many files have this status.
    pub(crate) fn count(&self, status: Status) -> usize {
        self.files
            .iter()
            .filter(|file| file.status() == status)
            .count()
    }

    /// The groups of files that have the same results in the same order. Each group lists two or
    /// more indices into `files`.
    pub(crate) fn groups_with_same_rows(&self) -> Vec<Vec<usize>> {
        let mut by_fingerprint: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, file) in self.files.iter().enumerate() {
            if let Some(fingerprint) = file.fingerprint {
                by_fingerprint.entry(fingerprint).or_default().push(index);
            }
        }
        let mut groups: Vec<Vec<usize>> = by_fingerprint
            .into_values()
            .filter(|group| group.len() > 1)
            .collect();
        groups.sort();
        groups
    }

    pub(crate) fn to_json(&self) -> String {
        let names = |group: Vec<usize>| -> Vec<String> {
            group
                .into_iter()
                .map(|index| self.files[index].name_in_json())
                .collect()
        };
        let groups = self.groups_with_same_rows();
        to_json(&BatchDocument {
            version: FORMAT_VERSION,
            files: self.files.iter().map(CheckedFile::document).collect(),
            same_rows: groups.into_iter().map(names).collect(),
        })
    }
}

/// The JSON of a batch.
#[derive(Serialize)]
struct BatchDocument {
    version: u64,
    files: Vec<FileDocument>,
    same_rows: Vec<Vec<String>>,
}

/// The JSON of one file in a batch.
#[derive(Serialize)]
struct FileDocument {
    file: String,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    fit: FitDocument,
}
