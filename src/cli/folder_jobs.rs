//! Work on an output folder as the terminal sees it: with a progress display, notes and Ctrl-C.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::progress_display::ProgressDisplay;
use super::signals::Signals;
use super::{notes, output};
use crate::chart::Subject;
use crate::chart_options::ChartFile;
use crate::diagnostic::Diagnostic;
use crate::experiment::{Experiment, Results};
use crate::folder::{self, FinishedRun, Folder, FolderError, Publisher};
use crate::render::answer::PlayedRun;
use crate::render::engine_names::EngineNames;
use crate::render::format::Format;

/// Whether a run goes on with the one that its folder holds.
#[derive(Clone, Copy)]
pub(super) enum RunStart {
    Afresh,
    Resume,
}

/// How a run has ended. Its result is shown even if its files could not be written.
pub(super) struct RunReport {
    /// The result, for standard output. It is empty if the games were not all played.
    pub(super) text: String,
    pub(super) outcome: Result<(), Diagnostic>,
}

/// Plays an experiment into a folder, for `run` and for the menu.
pub(super) fn run<'a>(
    experiment: Experiment<'a>,
    folder: Folder,
    start: RunStart,
    format: Format,
    signals: &'a Signals,
) -> RunReport {
    let presentation = Presentation {
        format,
        engine_names: EngineNames::of_players(experiment.players),
    };
    match signals.guard(|| run_with_display(experiment, folder, start, signals)) {
        Ok(FinishedRun { results, files }) => RunReport {
            text: presentation.render(&results, &files),
            outcome: Ok(()),
        },
        Err(error) => RunReport {
            text: presentation.render_unsaved(&error),
            outcome: Err(error.into()),
        },
    }
}

fn run_with_display<'a>(
    experiment: Experiment<'a>,
    mut folder: Folder,
    start: RunStart,
    signals: &'a Signals,
) -> Result<FinishedRun, FolderError> {
    let display = Arc::new(ProgressDisplay::new(*experiment.question.openings()));
    let display_for_notes = Arc::clone(&display);
    folder.notify = Arc::new(move |note| display_for_notes.make_way(|| notes::print(note)));
    let experiment = experiment.on_progress(move |progress| {
        display.show(progress);
        if signals.have_come() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    match start {
        RunStart::Afresh => folder.run_afresh(&experiment),
        RunStart::Resume => folder.run_onward(&experiment),
    }
}

/// How the result of a run is shown.
struct Presentation {
    format: Format,
    engine_names: EngineNames,
}

impl Presentation {
    fn render(&self, results: &Results, files: &[PathBuf]) -> String {
        if let Some(warning) = notes::repeats_warning(&results.counts) {
            output::warning(warning);
        }
        // CSV has no place for the seed, without which the run cannot be repeated.
        if self.format == Format::Csv {
            output::note(format!("the seed is {}", results.setup.seed.0));
        }
        let view = PlayedRun {
            results,
            engine_names: &self.engine_names,
        };
        self.format.render(&view, files)
    }

    /// The result of a run that played all its games and then could not write them.
    fn render_unsaved(&self, error: &FolderError) -> String {
        let FolderError::Write(error) = error else {
            return String::new();
        };
        match error.results() {
            // A shard's table has no counts, and its JSON can take the place of the file.
            Some(results) if results.share.is_some() => results.to_json(),
            Some(results) => self.render(results, &[]),
            None => String::new(),
        }
    }
}

/// Draws a chart that is not part of a run, and returns its path. That is `usual_path` unless the
/// user named another.
pub(super) fn write_chart(
    chart: &ChartFile,
    usual_path: &Path,
    subject: &Subject<'_>,
    signals: &Signals,
) -> Result<PathBuf, Diagnostic> {
    let publisher = Publisher {
        notify: &notes::print,
        cancellation: &signals.cancellation(),
    };
    Ok(signals.guard(|| folder::write_chart(chart, usual_path, subject, publisher))?)
}
