//! The files that an engine's command names, and the code among them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::name::is_interpreter;
use crate::text::fingerprint;

/// The program of `command`, and each file among its arguments, also in the form `--book=FILE`.
pub(super) fn named_by(command: &[String]) -> Vec<PathBuf> {
    let Some((program, arguments)) = command.split_first() else {
        return Vec::new();
    };
    let values = arguments.iter().filter_map(|word| word.split_once('='));
    let words = arguments.iter().map(String::as_str);
    let files = words.chain(values.map(|(_, value)| value));
    let files = files.map(PathBuf::from).filter(|path| path.is_file());
    program_file(program).into_iter().chain(files).collect()
}

fn program_file(program: &str) -> Option<PathBuf> {
    // A program that cannot be run is the user's file all the same.
    let as_given = Some(PathBuf::from(program)).filter(|path| path.is_file());
    which::which(program).ok().or(as_given)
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

/// The program and its script. Other files are left out, since an engine may write into them.
///
/// A script is the first file among the arguments of an interpreter, or of a tool on the PATH such
/// as `uv` or `nice`. The interpreter itself is left out, since an update of the system changes it.
fn code_files(command: &[String]) -> Vec<PathBuf> {
    let Some((program, arguments)) = command.split_first() else {
        return Vec::new();
    };
    let mut paths = arguments.iter().map(PathBuf::from);
    let script = paths.find(|path| path.is_file());
    let is_on_the_path = Path::new(program).parent() == Some(Path::new(""));
    match script {
        Some(script) if is_interpreter(program) => vec![script],
        Some(script) if is_on_the_path => {
            program_file(program).into_iter().chain([script]).collect()
        }
        _ => program_file(program).into_iter().collect(),
    }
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
