//! Library calls as the terminal sees them: with progress, notes and Ctrl-C.

use std::ops::ControlFlow;

use super::failure::Failure;
use super::meter::Meter;
use super::output;
use super::signals::Signals;
use crate::experiment::Experiment;
use crate::folder::{Folder, Note};
use crate::render::format::Format;
use crate::text::printable_path;

/// The main job, for `run` and the menu. Returns the text to print.
pub(super) fn run<'a>(
    experiment: Experiment<'a>,
    mut folder: Folder,
    format: Format,
    signals: &'a Signals,
) -> Result<String, Failure> {
    folder.tell = tell;
    let results = signals.guard(|| {
        let mut meter = Meter::new();
        folder.run(&experiment.on_progress(move |progress| {
            meter.show(progress);
            if signals.have_come() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }))
    })?;
    if let Some(seed) = results.seed().filter(|_| format == Format::Csv) {
        output::note(format!("the seed is {seed}"));
    }
    Ok(format.render(&results, &folder.files(results.share.map(|share| share.shard))))
}

pub(super) fn tell(note: Note) {
    output::note(match note {
        Note::LargeRows { bytes } => {
            format!(
                "the rows will take {:.1} GB; pass --no-rows to keep only the summary and chart",
                bytes as f64 / 1e9
            )
        }
        Note::Foreign { path, backup } => {
            format!(
                "{} seems to be from another program, so it is kept as {}",
                printable_path(&path),
                printable_path(&backup)
            )
        }
        Note::Stale(path) => {
            format!("{} is older than the new summary, and was left as it is", printable_path(&path))
        }
    });
}
