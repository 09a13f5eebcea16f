//! The command `harness`, which writes course.c into the current folder.

use std::fs;
use std::path::Path;

use crate::cli::{notes, output};
use crate::diagnostic::Diagnostic;
use crate::folder::{BackupReason, keep_as_backup};
use crate::storage;

const SOURCE: &str = include_str!("../../../examples/course.c");

/// The shells of Windows would not pass the quotes of the usual line on.
const BUILD_AND_RUN: &str = if cfg!(windows) {
    "gcc -I. \"-DPROGRAM=<ttt.c>\" course.c\n  .\\a.exe"
} else {
    "cc -I. -DPROGRAM='\"ttt.c\"' course.c && ./a.out"
};

pub(in crate::cli) fn harness() -> Result<(), Diagnostic> {
    let path = Path::new("course.c");
    let is_another_file =
        path.is_file() && !fs::read(path).is_ok_and(|bytes| bytes == SOURCE.as_bytes());
    if is_another_file {
        keep_as_backup(path, BackupReason::Foreign, &notes::print)?;
    }
    storage::write(path, SOURCE.as_bytes())?;
    output::print(&format!(
        "Wrote course.c. With the name of your program in place of ttt.c, run:\n\n  \
         {BUILD_AND_RUN}\n  ttt-stats check --moves moves.txt\n"
    ))
}
