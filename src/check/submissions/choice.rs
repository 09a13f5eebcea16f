//! Picks the one file of a submission that is checked.

use std::collections::HashSet;
use std::path::Path;

use super::contents::{Contents, Located};
use super::course::Submission;
use super::handouts::Handouts;
use super::names;
use super::obstacle::Hindrance;
use super::zip::{Rereadable, ZipAllowance};
use crate::check::batch::{ChosenFile, Entry, EntryOutcome};
use crate::check::judgement::Examined;
use crate::check::sought::Sought;
use crate::text::{first_line, listed, printable};

/// A message names no more files than this, so that it fits on a line.
const MAX_NAMED_FILES: usize = 4;

/// Reads and checks the bytes of a file. It is given the name that its messages should use.
type Examine<'a> = &'a mut dyn FnMut(&mut dyn Rereadable, &Path) -> Result<Examined, String>;

/// The line of a submission, and what else there is to say about its file.
pub(crate) struct Choice {
    pub(crate) entry: Entry,
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

/// How well the name of a file suits, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    /// It is statistics.txt, say, or a text file that is the whole submission.
    Exact,
    /// It is statistics_old.txt, say.
    Containing,
    Other,
}

/// A file that was tried, and what came of it.
struct Tried<'a, T> {
    file: &'a Located,
    result: T,
}

/// The search for the file of one submission.
struct FileSearch<'a, 'e> {
    sought: Sought,
    examine: Examine<'e>,
    allowance: ZipAllowance,
    /// The files that could be checked.
    readable: Vec<Tried<'a, Examined>>,
    /// The files that were opened but refused, each with the message.
    refused: Vec<Tried<'a, String>>,
    /// The files that might have been the one.
    passed_over: Vec<&'a Located>,
    /// The messages on what could not be searched or opened.
    obstacles: Vec<String>,
}

/// Picks the file of a submission, among those of its own whose names suit best.
pub(crate) fn choose(
    submission: &Submission,
    sought: Sought,
    handouts: &Handouts,
    examine: Examine<'_>,
) -> Choice {
    let mut allowance = ZipAllowance::default();
    let Contents {
        files, obstacles, ..
    } = Contents::of(submission, &mut allowance);
    let (handed_out, own): (Vec<&Located>, Vec<&Located>) =
        files.iter().partition(|file| handouts.include(file));
    let obstacles = obstacles
        .into_iter()
        .map(|(place, hindrance)| hindrance.message(Path::new(&place.shown)));
    let mut search = FileSearch {
        sought,
        examine,
        allowance,
        readable: Vec::new(),
        refused: Vec::new(),
        passed_over: Vec::new(),
        obstacles: obstacles.collect(),
    };

    let naming = |file: &Located| naming_of(file, submission, sought);
    let best = own
        .iter()
        .filter_map(|file| naming(file))
        .min()
        .unwrap_or(Naming::Other);
    for &file in &own {
        match naming(file) {
            Some(naming) if naming == best => search.try_file(file, naming),
            Some(Naming::Containing) => search.passed_over.push(file),
            _ => {}
        }
    }

    let mut if_none = EntryOutcome::Missing(search.nothing_found(&own));
    if best == Naming::Other {
        if search.readable.is_empty()
            && let Some(outcome) = search.other_holdings(&own, &handed_out)
        {
            if_none = outcome;
        }
        // Source code and the like is not meant to be read.
        search.refused.clear();
    }
    search.keep_the_last_attempt();
    search.into_choice(&submission.name, if_none)
}

/// A file that is named for the other kind of check has no naming, and is never taken.
fn naming_of(file: &Located, submission: &Submission, sought: Sought) -> Option<Naming> {
    let name = &file.name;
    let is_whole_submission =
        matches!(&submission.uploads[..], [only] if only.node.path == file.node.path);
    if sought.is_whole_name_of(name) {
        Some(Naming::Exact)
    } else if sought.is_named_in(name) {
        Some(Naming::Containing)
    } else if sought.other().is_named_in(name) {
        None
    } else if is_whole_submission && names::is_text(name) {
        Some(Naming::Exact)
    } else {
        Some(Naming::Other)
    }
}

impl<'a> FileSearch<'a, '_> {
    fn examined(&mut self, file: &Located) -> Result<Result<Examined, String>, Hindrance> {
        let mut bytes = file.node.open(&mut self.allowance)?;
        Ok((self.examine)(&mut bytes, Path::new(&file.shown)))
    }

    fn try_file(&mut self, file: &'a Located, naming: Naming) {
        match self.examined(file) {
            Ok(Ok(result)) if naming != Naming::Other || result.judgement.speaks_for_itself() => {
                self.readable.push(Tried { file, result });
            }
            Ok(Ok(_)) => {}
            Ok(Err(result)) => self.refused.push(Tried { file, result }),
            Err(hindrance) => self
                .obstacles
                .push(hindrance.message(Path::new(&file.shown))),
        }
    }

    /// Passes over what was handed in before the latest of the files that were tried, and drops copies.
    fn keep_the_last_attempt(&mut self) {
        let readable = self.readable.iter().map(|tried| tried.file);
        let files: Vec<&Located> = readable
            .chain(self.refused.iter().map(|tried| tried.file))
            .collect();
        let last = files.iter().map(|file| file.attempt).max().unwrap_or(0);
        self.passed_over
            .extend(files.into_iter().filter(|file| file.attempt < last));
        self.refused.retain(|tried| tried.file.attempt == last);

        let mut fingerprints = HashSet::new();
        self.readable.retain(|tried| {
            tried.file.attempt == last && fingerprints.insert(tried.result.judgement.fingerprint())
        });
    }

    /// What to say of a submission that has games only in a spreadsheet, or in a handout.
    fn other_holdings(
        &mut self,
        own: &[&Located],
        handed_out: &[&Located],
    ) -> Option<EntryOutcome> {
        if let Some(file) = own.iter().find(|file| names::is_spreadsheet(&file.name)) {
            let message = Hindrance::Spreadsheet.message(Path::new(&file.shown));
            return Some(EntryOutcome::Unreadable(message));
        }
        let handout = handed_out.iter().find(|file| {
            self.sought.is_named_in(&file.name)
                || matches!(self.examined(file), Ok(Ok(found)) if found.judgement.speaks_for_itself())
        })?;
        Some(EntryOutcome::Missing(format!(
            "there is only the course's handout, {}",
            printable(&handout.shown)
        )))
    }

    /// Reports on the one readable file. Several readable files are an error. With none, the first
    /// refusal or obstacle is reported, and else the outcome `if_none`.
    fn into_choice(mut self, name: &str, if_none: EntryOutcome) -> Choice {
        let mut choice = Choice {
            entry: Entry {
                name: name.to_owned(),
                outcome: if_none,
                file: None,
                note: None,
            },
            notes: Vec::new(),
            warnings: Vec::new(),
        };
        let entry = &mut choice.entry;
        if self.readable.len() > 1 {
            entry.outcome = EntryOutcome::Unreadable(self.several_found());
        } else if let Some(Tried { file, result }) = self.readable.pop() {
            entry.file = Some(chosen(file));
            entry.outcome = EntryOutcome::Judged(result.judgement);
            choice.notes = result.notes;
            choice.warnings = result.warnings;
        } else if !self.refused.is_empty() {
            let Tried { file, result } = self.refused.remove(0);
            entry.file = Some(chosen(file));
            entry.outcome = EntryOutcome::Unreadable(result);
        } else if !self.obstacles.is_empty() {
            entry.outcome = EntryOutcome::Unreadable(self.obstacles.remove(0));
        }

        self.passed_over
            .extend(self.refused.iter().map(|tried| tried.file));
        entry.note = self.note();
        choice
    }

    fn nothing_found(&self, own: &[&Located]) -> String {
        let word = self.sought.word();
        let content = self.sought.content();
        let message = format!("no file is named for {word}, and none reads as {content}");
        let texts: Vec<&Tried<'_, String>> = self
            .refused
            .iter()
            .filter(|tried| names::is_text(&tried.file.name))
            .collect();
        match texts.as_slice() {
            // It may be the file that was meant, with a damaged line.
            [only] => format!("{message} ({})", first_line(&only.result)),
            _ if own.is_empty() => message,
            _ => format!("{message} (it has {})", in_words(own)),
        }
    }

    fn several_found(&self) -> String {
        let files: Vec<&Located> = self.readable.iter().map(|tried| tried.file).collect();
        format!(
            "several different files read as {}: {}\n  Remove all but one, or check each by itself.",
            self.sought.content(),
            in_words(&files)
        )
    }

    /// Says what else might have been the file, if there is anything.
    fn note(&self) -> Option<String> {
        let mut parts = Vec::new();
        if !self.passed_over.is_empty() {
            parts.push(format!("also has {}", in_words(&self.passed_over)));
        }
        if let Some(obstacle) = self.obstacles.first() {
            parts.push(first_line(obstacle).to_owned());
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

fn chosen(file: &Located) -> ChosenFile {
    ChosenFile {
        path: file.node.path.clone(),
        within_submission: file.shown.clone(),
    }
}

fn in_words(files: &[&Located]) -> String {
    let named = files.iter().take(MAX_NAMED_FILES);
    let mut names: Vec<String> = named.map(|file| printable(&file.shown)).collect();
    if files.len() > MAX_NAMED_FILES {
        names.push(format!("{} more", files.len() - MAX_NAMED_FILES));
    }
    listed(names)
}
