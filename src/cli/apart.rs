//! Keeps the files that a command writes apart from those that it reads or runs.

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::storage;
use crate::text::printable_path;

/// What a file is to the command that must not write it.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Input,
    OfAnEngine,
    /// The run writes something else into it.
    OfTheRun,
}

/// Refuses any of the `outputs` that is one of the `files`, under whatever name.
pub(super) fn check(
    outputs: &[impl AsRef<Path>],
    files: &[PathBuf],
    role: Role,
) -> Result<(), Diagnostic> {
    let is_needed = |output: &&Path| {
        let mut files = files.iter();
        files.any(|file| storage::is_same_place(output, file))
    };
    let Some(output) = outputs.iter().map(AsRef::as_ref).find(is_needed) else {
        return Ok(());
    };
    let file = match role {
        Role::Input => "the input",
        Role::OfAnEngine => "a file of the engine",
        Role::OfTheRun => "another file of the run",
    };
    let cause = format!("writing {} would replace {file}", printable_path(output));
    Err(Diagnostic::usage(cause).remedy("Give that output another name or folder."))
}
