//! The text of menu point 1.

use std::path::Path;

use crate::cli::output;
use crate::render::diagram;
use crate::rules::Board;
use crate::storage::{self, FileError};
use crate::text::printable;

const BUILT_IN: &str = include_str!("../../../data/Instructions.txt");
const TEXT_LENGTH: usize = 776;
const _: () = assert!(BUILT_IN.len() <= TEXT_LENGTH);

const MAX_BYTES: usize = 64 * 1024;

/// The rules, then the layout of the fields.
pub(super) fn text(asked_for: Option<&Path>, working_folder: &Path) -> String {
    let local = working_folder.join("Instructions.txt");
    let own_text = asked_for
        .or(local.symlink_metadata().is_ok().then_some(&local))
        .and_then(|path| {
            let warn = |error: &FileError| {
                output::warning(format!("{error}\n  The built-in text follows."))
            };
            storage::read_text(path, MAX_BYTES).inspect_err(warn).ok()
        });
    let rules = own_text
        .as_deref()
        .unwrap_or(BUILT_IN)
        .trim_end()
        .replace("\r\n", "\n")
        .replace('\t', "    ");
    let rules: String = rules
        .split(['\n', '\r'])
        .map(|line| printable(line) + "\n")
        .collect();
    format!(
        "{rules}\n{}",
        diagram::indented(&diagram::field_numbers(Board::CLASSIC)).trim_end()
    )
}
