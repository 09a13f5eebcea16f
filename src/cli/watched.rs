//! Library calls as the terminal sees them: with progress, notes and Ctrl-C.

use std::ops::ControlFlow;

use super::failure::Failure;
use super::meter::Meter;
use super::output;
use super::signals::Signals;
use crate::experiment::{Experiment, Results};
use crate::folder::{Folder, FolderError, Kept, Note};
use crate::render::format::Format;
use crate::text::{counted, printable_path, size};

/// What a command has to print, and whether it then fails: a result is shown even if its files
/// could not be written.
pub(super) type Shown = (String, Result<(), Failure>);

/// The main job, for `run` and the menu.
pub(super) fn run<'a>(
    experiment: Experiment<'a>,
    mut folder: Folder,
    format: Format,
    signals: &'a Signals,
) -> Shown {
    folder.tell = tell;
    let ran = signals.guard(|| {
        let mut meter = Meter::new();
        folder.run(&experiment.on_progress(move |progress| {
            meter.show(progress);
            if signals.have_come() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }))
    });
    let (results, written) = match &ran {
        Ok(results) => (Some(results), folder.files(results.share.map(|share| share.shard))),
        Err(FolderError::Write(error)) => (error.results(), Vec::new()),
        Err(FolderError::Run(_)) => (None, Vec::new()),
    };
    if let Some(seed) = results.and_then(Results::seed).filter(|_| format == Format::Csv) {
        output::note(format!("the seed is {seed}"));
    }
    // A shard's table has no counts, and its JSON can take the place of the file.
    let format = if ran.is_err() && results.is_some_and(|results| results.share.is_some()) {
        Format::Json
    } else {
        format
    };
    (
        results.map(|results| format.render(results, &written)).unwrap_or_default(),
        ran.map(drop).map_err(Failure::from),
    )
}

pub(super) fn tell(note: Note) {
    output::note(match note {
        Note::LargeRows { bytes } => {
            format!("the rows will take {}; pass --no-rows to keep only the summary and chart", size(bytes))
        }
        Note::Kept { why, path, backup } => {
            let why = match why {
                Kept::Foreign => "seems to be from another program".to_owned(),
                Kept::Larger(games) => format!("holds {}, far more than this run", counted(games, "game")),
            };
            format!("{} {why}, so it is kept as {}", printable_path(&path), printable_path(&backup))
        }
        Note::Stale(path) => {
            format!("{} is older than the new summary, and was left as it is", printable_path(&path))
        }
    });
}
