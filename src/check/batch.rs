//! The results of checking many files or a whole course, and their JSON.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::judgement::{Judgement, JudgementDocument};
use super::sought::Sought;
use crate::formats::{REPORT_VERSION, to_json};
use crate::order;

/// The verdict on one file or submission.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    Fits,
    DoesNotFit,
    Unreadable,
    Missing,
}

/// What came of one file or submission.
pub(crate) enum EntryOutcome {
    Judged(Judgement),
    /// It cannot be checked, for the reason in this message.
    Unreadable(String),
    /// It holds no file to check, as this message says.
    Missing(String),
}

/// The file that stands for a submission.
pub(crate) struct ChosenFile {
    /// A zip is a part of this path as a folder would be.
    pub(crate) path: PathBuf,
    pub(crate) within_submission: String,
}

/// One line of a batch.
pub(crate) struct Entry {
    /// The path of a file, or the name of a submission.
    pub(crate) name: String,
    pub(crate) outcome: EntryOutcome,
    /// Only a submission can have one.
    pub(crate) file: Option<ChosenFile>,
    /// Says what else a submission holds that might have been its file.
    pub(crate) note: Option<String>,
}

impl Entry {
    pub(crate) fn of_path(path: &Path, outcome: EntryOutcome) -> Self {
        Self {
            name: path.to_string_lossy().into_owned(),
            outcome,
            file: None,
            note: None,
        }
    }

    pub(crate) fn status(&self) -> Status {
        match &self.outcome {
            EntryOutcome::Judged(judgement) if judgement.fits() => Status::Fits,
            EntryOutcome::Judged(_) => Status::DoesNotFit,
            EntryOutcome::Unreadable(_) => Status::Unreadable,
            EntryOutcome::Missing(_) => Status::Missing,
        }
    }

    pub(crate) fn judgement(&self) -> Option<&Judgement> {
        match &self.outcome {
            EntryOutcome::Judged(judgement) => Some(judgement),
            EntryOutcome::Unreadable(_) | EntryOutcome::Missing(_) => None,
        }
    }

    pub(crate) fn best_fields(&self) -> Vec<usize> {
        self.judgement()
            .map(Judgement::best_fields)
            .unwrap_or_default()
    }

    fn error(&self) -> Option<&str> {
        match &self.outcome {
            EntryOutcome::Judged(_) => None,
            EntryOutcome::Unreadable(message) | EntryOutcome::Missing(message) => Some(message),
        }
    }
}

/// What each line of a batch is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unit {
    File,
    Submission,
}

/// All that one command has checked, in the order of checking.
pub(crate) struct Batch {
    pub(crate) sought: Sought,
    pub(crate) unit: Unit,
    pub(crate) entries: Vec<Entry>,
}

impl Batch {
    /// How many entries have this status.
    pub(crate) fn count(&self, status: Status) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.status() == status)
            .count()
    }

    /// The groups of entries that have the same games in the same order. Each group lists two or
    /// more indices into `entries`.
    pub(crate) fn groups_with_same_rows(&self) -> Vec<Vec<usize>> {
        let mut by_fingerprint: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, entry) in self.entries.iter().enumerate() {
            if let Some(fingerprint) = entry.judgement().and_then(Judgement::fingerprint) {
                by_fingerprint.entry(fingerprint).or_default().push(index);
            }
        }
        let mut groups: Vec<Vec<usize>> = by_fingerprint
            .into_values()
            .filter(|group| group.len() > 1)
            .collect();
        order::sort_by(&mut groups, Ord::cmp);
        groups
    }

    pub(crate) fn to_json(&self) -> String {
        let names = |group: Vec<usize>| -> Vec<&str> {
            group
                .into_iter()
                .map(|index| self.entries[index].name.as_str())
                .collect()
        };
        let groups = self.groups_with_same_rows();
        let entries = self.entries.iter().map(|entry| self.document_of(entry));
        to_json(&BatchDocument {
            version: REPORT_VERSION,
            entries: match self.unit {
                Unit::File => EntryDocuments::Files(entries.collect()),
                Unit::Submission => EntryDocuments::Submissions(entries.collect()),
            },
            same_rows: groups.into_iter().map(names).collect(),
        })
    }

    fn document_of<'a>(&self, entry: &'a Entry) -> EntryDocument<'a> {
        let subject = match self.unit {
            Unit::File => EntryName::File { file: &entry.name },
            Unit::Submission => EntryName::Submission {
                name: &entry.name,
                file: entry.file.as_ref().map(|file| file.path.to_string_lossy()),
                note: entry.note.as_deref(),
                best: entry.best_fields(),
            },
        };
        let judgement = match entry.judgement() {
            Some(judgement) => judgement.document(self.sought),
            None => JudgementDocument::unjudged(self.sought, None),
        };
        EntryDocument {
            subject,
            status: entry.status(),
            error: entry.error(),
            judgement,
        }
    }
}

/// The JSON of a batch.
#[derive(Serialize)]
struct BatchDocument<'a> {
    version: u64,
    #[serde(flatten)]
    entries: EntryDocuments<'a>,
    same_rows: Vec<Vec<&'a str>>,
}

/// The name of the variant is the key of the list.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum EntryDocuments<'a> {
    Files(Vec<EntryDocument<'a>>),
    Submissions(Vec<EntryDocument<'a>>),
}

/// The JSON of one line in a batch.
#[derive(Serialize)]
struct EntryDocument<'a> {
    #[serde(flatten)]
    subject: EntryName<'a>,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    judgement: JudgementDocument,
}

/// The keys that say what a line is about.
#[derive(Serialize)]
#[serde(untagged)]
enum EntryName<'a> {
    File {
        file: &'a str,
    },
    Submission {
        name: &'a str,
        file: Option<Cow<'a, str>>,
        note: Option<&'a str>,
        best: Vec<usize>,
    },
}
