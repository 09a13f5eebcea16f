//! Picks the one file of a submission that is checked.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::contents::FoundFile;
use super::course::Submission;
use super::names;
use super::zip::ZipAllowance;
use crate::check::batch::{ChosenFile, Entry, EntryOutcome};
use crate::check::judgement::Examined;
use crate::check::sought::Sought;
use crate::text::{first_line, listed, printable_path};

/// A message names no more files than this, so that it fits on a line.
const MAX_NAMED_FILES: usize = 4;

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
struct Tried<T> {
    path: PathBuf,
    result: T,
}

/// The search for the file of one submission.
struct FileSearch {
    submission: PathBuf,
    sought: Sought,
    /// The files that could be checked. Of those with the same games, it has the first.
    readable: Vec<Tried<Examined>>,
    /// The files that were opened but refused, each with the message.
    refused: Vec<Tried<String>>,
    /// The messages on what could not be searched or opened.
    obstacles: Vec<String>,
}

/// Picks the file of a submission, among those whose names suit best. `examine` reads and checks
/// the bytes of a file, and is given the name that its messages should use.
pub(crate) fn choose(
    submission: Submission,
    sought: Sought,
    mut examine: impl FnMut(Box<dyn Read>, &Path) -> Result<Examined, String>,
) -> Choice {
    let name = submission.name();
    let mut search = FileSearch {
        submission: submission.path.clone(),
        sought,
        readable: Vec::new(),
        refused: Vec::new(),
        obstacles: Vec::new(),
    };
    let mut allowance = ZipAllowance::default();
    let contents = submission.into_contents(&mut allowance);
    for obstacle in contents.obstacles {
        let shown = search.short(&obstacle.path);
        search.obstacles.push(obstacle.problem.message(shown));
    }

    let files = contents.files;
    let best = files.iter().filter_map(|file| search.naming(file)).min();
    let mut passed_over = Vec::new();
    for file in files {
        match search.naming(&file) {
            Some(naming) if Some(naming) == best => {
                search.try_file(&file, naming, &mut allowance, &mut examine);
            }
            Some(Naming::Containing) => passed_over.push(file.path),
            _ => {}
        }
    }
    search.into_choice(name, best.unwrap_or(Naming::Other), passed_over)
}

impl FileSearch {
    /// A file that is named for the other kind of check has no naming, and is never taken.
    fn naming(&self, file: &FoundFile) -> Option<Naming> {
        let path = &file.path;
        if self.sought.is_whole_name_of(path) {
            Some(Naming::Exact)
        } else if self.sought.is_named_in(path) {
            Some(Naming::Containing)
        } else if self.sought.other().is_named_in(path) {
            None
        } else if *path == self.submission && names::is_text(path) {
            Some(Naming::Exact)
        } else {
            Some(Naming::Other)
        }
    }

    fn try_file(
        &mut self,
        file: &FoundFile,
        naming: Naming,
        allowance: &mut ZipAllowance,
        examine: &mut impl FnMut(Box<dyn Read>, &Path) -> Result<Examined, String>,
    ) {
        let shown = self.short(&file.path);
        let path = file.path.clone();
        let examined = match file.open(allowance) {
            Ok(bytes) => examine(bytes, shown),
            Err(problem) => return self.obstacles.push(problem.message(shown)),
        };
        match examined {
            Ok(result) if self.is_new_candidate(&result, naming) => {
                self.readable.push(Tried { path, result });
            }
            Ok(_) => {}
            Err(result) => self.refused.push(Tried { path, result }),
        }
    }

    /// Whether a file that could be read is one more to choose from. A copy is not.
    fn is_new_candidate(&self, examined: &Examined, naming: Naming) -> bool {
        let fingerprint = examined.judgement.fingerprint();
        let is_copy = self
            .readable
            .iter()
            .any(|known| known.result.judgement.fingerprint() == fingerprint);
        !is_copy && (naming != Naming::Other || examined.judgement.speaks_for_itself())
    }

    /// Reports on the one readable file. Several readable files are an error. With none, the first
    /// refusal or obstacle is reported.
    fn into_choice(mut self, name: String, naming: Naming, mut unchecked: Vec<PathBuf>) -> Choice {
        let mut entry = Entry {
            name,
            outcome: EntryOutcome::Missing(self.nothing_found()),
            file: None,
            note: None,
        };
        let mut notes = Vec::new();
        let mut warnings = Vec::new();
        if naming == Naming::Other {
            // Source code and the like is not meant to be read.
            self.refused.clear();
        }

        if self.readable.len() > 1 {
            entry.outcome = EntryOutcome::Unreadable(self.several_found());
        } else if let Some(Tried { path, result }) = self.readable.pop() {
            entry.file = Some(self.chosen(path));
            entry.outcome = EntryOutcome::Judged(result.judgement);
            notes = result.notes;
            warnings = result.warnings;
        } else if !self.refused.is_empty() {
            let Tried { path, result } = self.refused.remove(0);
            entry.file = Some(self.chosen(path));
            entry.outcome = EntryOutcome::Unreadable(result);
        } else if !self.obstacles.is_empty() {
            entry.outcome = EntryOutcome::Unreadable(self.obstacles.remove(0));
        }

        unchecked.extend(self.refused.iter().map(|tried| tried.path.clone()));
        entry.note = self.note_on(&unchecked);
        Choice {
            entry,
            notes,
            warnings,
        }
    }

    fn chosen(&self, path: PathBuf) -> ChosenFile {
        ChosenFile {
            within_submission: self.short(&path).to_owned(),
            path,
        }
    }

    fn nothing_found(&self) -> String {
        let word = self.sought.word();
        let content = self.sought.content();
        let message = format!("no file is named for {word}, and none reads as {content}");
        let texts: Vec<&Tried<String>> = self
            .refused
            .iter()
            .filter(|tried| names::is_text(&tried.path))
            .collect();
        match texts.as_slice() {
            // It may be the file that was meant, with a damaged line.
            [only] => format!("{message} ({})", first_line(&only.result)),
            _ => message,
        }
    }

    fn several_found(&self) -> String {
        let paths: Vec<PathBuf> = self.readable.iter().map(|file| file.path.clone()).collect();
        format!(
            "several different files read as {}: {}\n  Remove all but one, or check each by itself.",
            self.sought.content(),
            self.in_words(&paths)
        )
    }

    /// Says what else might have been the file, if there is anything.
    fn note_on(&self, unchecked: &[PathBuf]) -> Option<String> {
        let mut parts = Vec::new();
        if !unchecked.is_empty() {
            parts.push(format!("also has {}", self.in_words(unchecked)));
        }
        if let Some(obstacle) = self.obstacles.first() {
            parts.push(first_line(obstacle).to_owned());
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    fn in_words(&self, paths: &[PathBuf]) -> String {
        let mut names: Vec<String> = paths
            .iter()
            .take(MAX_NAMED_FILES)
            .map(|path| printable_path(self.short(path)))
            .collect();
        if paths.len() > MAX_NAMED_FILES {
            names.push(format!("{} more", paths.len() - MAX_NAMED_FILES));
        }
        listed(names)
    }

    /// The path as the student knows it, which is that within the submission.
    fn short<'a>(&self, path: &'a Path) -> &'a Path {
        if path == self.submission {
            return path.file_name().map_or(path, Path::new);
        }
        path.strip_prefix(&self.submission).unwrap_or(path)
    }
}
