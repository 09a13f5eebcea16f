//! The files that an engine's command names, and the code among them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::name::{is_interpreter, looks_like_code, script_among};
use crate::text::fingerprint;

/// What an interpreter may add to the name that it is given, as `python -m bot` and `java Bot` do.
const IMPLIED_ENDINGS: [&str; 3] = ["", ".py", ".class"];

/// The program of `command`, and every file that its arguments name.
pub(super) fn named_by(command: &[String]) -> Vec<PathBuf> {
    let mut files = code_files(command);
    let named = words_in(command).into_iter().map(PathBuf::from);
    files.extend(named.filter(|path| path.is_file()));
    files
}

/// The words of `command`, and those within them, as in `--book=FILE` or `sh -c './bot --fast'`.
fn words_in(command: &[String]) -> Vec<String> {
    let mut words = Vec::new();
    for word in command {
        if Path::new(word).is_file() {
            words.push(word.clone());
        } else {
            let parts = word.split([' ', '=', ';', '&', '|', '\'', '"']);
            words.extend(parts.filter(|part| !part.is_empty()).map(String::from));
        }
    }
    words
}

/// The files that decide how an engine plays, as they were when it was seated.
pub(super) struct Code {
    files: Vec<PathBuf>,
    modified: Vec<Option<SystemTime>>,
    pub(super) checksum: u64,
}

impl Code {
    pub(super) fn of(command: &[String]) -> Self {
        let files = code_files(command);
        Self {
            modified: times_of(&files),
            checksum: checksum_of(&files),
            files,
        }
    }

    /// Whether a process that started now would be another engine.
    pub(super) fn has_changed(&self) -> bool {
        times_of(&self.files) != self.modified && checksum_of(&self.files) != self.checksum
    }
}

/// The programs and scripts that `command` names. Other files are left out, since an engine may
/// write into them. So is an interpreter, which any update of the system changes.
fn code_files(command: &[String]) -> Vec<PathBuf> {
    let words = words_in(command);
    let mut files: Vec<PathBuf> = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let path = Path::new(word);
        if is_interpreter(word) {
            files.extend(script_among(&words[index + 1..]).and_then(script_file));
        } else if looks_like_code(word) && path.is_file() {
            files.push(path.to_owned());
        } else if index == 0 || path.extension().is_none() {
            files.extend(which::which(word));
        }
    }
    files
}

fn script_file(name: &str) -> Option<PathBuf> {
    let paths = IMPLIED_ENDINGS.map(|ending| PathBuf::from(format!("{name}{ending}")));
    paths.into_iter().find(|path| path.is_file())
}

fn times_of(files: &[PathBuf]) -> Vec<Option<SystemTime>> {
    let time_of = |file: &PathBuf| file.metadata().ok()?.modified().ok();
    files.iter().map(time_of).collect()
}

/// A file that cannot be read counts as empty.
fn checksum_of(files: &[PathBuf]) -> u64 {
    let contents = files.iter().filter_map(|file| fs::read(file).ok());
    fingerprint(&contents.collect::<Vec<Vec<u8>>>().concat())
}
