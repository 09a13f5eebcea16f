//! The command `harness`, which writes course.c into the current folder.

use std::fs;
use std::path::Path;

use crate::cli::output;
use crate::diagnostic::Diagnostic;
use crate::storage;
use crate::text::printable_path;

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
    if is_another_file && let Some(backup) = storage::back_up(path)? {
        output::note(format!(
            "the earlier course.c is kept as {}",
            printable_path(&backup)
        ));
    }
    storage::write(path, SOURCE.as_bytes())?;
    output::print(&format!(
        "Wrote course.c. With the name of your program in place of ttt.c, run:\n\n  \
         {BUILD_AND_RUN}\n  ttt-stats check --moves moves.txt\n"
    ))
}
