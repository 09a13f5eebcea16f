//! The files that a course has handed out, which are nobody's work.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::PathBuf;

use super::contents::{Contents, Located};
use super::course::Submission;
use super::names;
use super::zip::ZipAllowance;
use crate::check::sought::Sought;
use crate::order;
use crate::storage::{self, FileError};
use crate::text::{self, printable};

/// A larger file is never taken for a handout.
const MAX_HANDOUT_BYTES: usize = 10 * 1024 * 1024;

/// Two students who share a file may have copied it.
const MIN_SHARING: usize = 3;

/// A hash of the letters and digits in a file, so that other line endings or separators do not change it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Likeness(u64);

impl Likeness {
    /// A file without letters or digits has none, since many may be empty by accident.
    fn of(mut bytes: Vec<u8>) -> Option<Self> {
        bytes.retain(u8::is_ascii_alphanumeric);
        (!bytes.is_empty()).then(|| Self(text::fingerprint(&bytes)))
    }

    fn of_file(file: &Located, allowance: &mut ZipAllowance) -> Option<Self> {
        if file.node.size() > MAX_HANDOUT_BYTES as u64 {
            return None;
        }
        let mut bytes = Vec::new();
        file.node
            .open(allowance)
            .ok()?
            .read_to_end(&mut bytes)
            .ok()?;
        Self::of(bytes)
    }
}

/// The files of a course that have one likeness.
struct Copies {
    /// The name of the first.
    name: String,
    paths: Vec<PathBuf>,
    /// The indices of the students who have one.
    holders: HashSet<usize>,
}

/// The paths of the handouts in all submissions.
pub(crate) struct Handouts {
    paths: HashSet<PathBuf>,
    /// These tell of the handouts that were found without being named.
    pub(crate) notes: Vec<String>,
}

impl Handouts {
    /// Finds the copies of the `named` files, and the files that most `submissions` share.
    pub(crate) fn find(
        submissions: &[Submission],
        named: &[PathBuf],
        sought: Sought,
    ) -> Result<Self, FileError> {
        let mut known = HashSet::new();
        for path in named {
            known.extend(Likeness::of(storage::read_small(path, MAX_HANDOUT_BYTES)?));
        }

        let students = submissions
            .iter()
            .filter(|submission| !submission.is_stray)
            .count();
        let mut handouts = Self {
            paths: HashSet::new(),
            notes: Vec::new(),
        };
        for (likeness, copies) in copies_in(submissions) {
            let holders = copies.holders.len();
            let is_shared = holders >= MIN_SHARING && 2 * holders > students;
            let is_known = known.contains(&likeness);
            if is_shared && !is_known && sought.is_named_in(&copies.name) {
                handouts.notes.push(format!(
                    "{holders} of {students} submissions have the same {}, which is taken for a handout",
                    printable(&copies.name)
                ));
            }
            if is_shared || is_known {
                handouts.paths.extend(copies.paths);
            }
        }
        order::sort_by(&mut handouts.notes, Ord::cmp);
        Ok(handouts)
    }

    pub(super) fn include(&self, file: &Located) -> bool {
        self.paths.contains(&file.node.path)
    }
}

fn copies_in(submissions: &[Submission]) -> HashMap<Likeness, Copies> {
    let mut all = HashMap::new();
    for (index, submission) in submissions.iter().enumerate() {
        let mut allowance = ZipAllowance::default();
        let mut files = Contents::of(submission, &mut allowance).files;
        // The allowance may not last for all.
        order::sort_by_key(&mut files, |file| !names::is_text(&file.name));
        for file in files {
            let Some(likeness) = Likeness::of_file(&file, &mut allowance) else {
                continue;
            };
            let copies = all.entry(likeness).or_insert_with(|| Copies {
                name: file.name,
                paths: Vec::new(),
                holders: HashSet::new(),
            });
            copies.paths.push(file.node.path);
            if !submission.is_stray {
                copies.holders.insert(index);
            }
        }
    }
    all
}
