//! The instructions that the menu shows: the built-in ones, or those from a file of the user's.

use std::path::{Path, PathBuf};

use crate::cli::output;
use crate::diagnostic::Diagnostic;
use crate::render::diagram;
use crate::rules::Board;
use crate::storage;
use crate::text::{lines_of, printable};

const BUILT_IN: &str = include_str!("../../../data/Instructions.txt");

/// The built-in instructions must be no longer than this, which the compiler checks.
const MAX_BUILT_IN_BYTES: usize = 776;
const _: () = assert!(BUILT_IN.len() <= MAX_BUILT_IN_BYTES);

const MAX_FILE_BYTES: usize = 64 * 1024;

/// The instructions, followed by a board with the numbers of its fields. `given` is the file that
/// `--instructions` names. If a file cannot be read, a warning says so.
pub(super) fn load(given: Option<&Path>, working_folder: &Path) -> String {
    let instructions = match users_file(given, working_folder) {
        Some(path) => read_or_warn(&path),
        None => BUILT_IN.to_owned(),
    };
    let field_numbers = diagram::indented(&diagram::field_numbers(Board::CLASSIC));
    format!(
        "{}\n{}",
        printable_lines(&instructions),
        field_numbers.trim_end()
    )
}

/// The file that takes the place of the built-in instructions, if there is one.
fn users_file(given: Option<&Path>, working_folder: &Path) -> Option<PathBuf> {
    if let Some(path) = given {
        return Some(path.to_owned());
    }
    let path = working_folder.join("Instructions.txt");
    // A dangling link counts as a file, so that the user is warned of it.
    let exists = path.symlink_metadata().is_ok();
    exists.then_some(path)
}

fn read_or_warn(path: &Path) -> String {
    match storage::read_text(path, MAX_FILE_BYTES) {
        Ok(text) => text,
        Err(error) => {
            output::warning(Diagnostic::from(error).remedy("The built-in text follows."));
            BUILT_IN.to_owned()
        }
    }
}

/// The text with plain newlines, spaces for tabs, and all other control characters escaped.
fn printable_lines(text: &str) -> String {
    lines_of(text.trim_end())
        .iter()
        .map(|line| printable(&line.replace('\t', "    ")) + "\n")
        .collect()
}
