//! Library calls as the terminal sees them: with progress, notes and Ctrl-C.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::failure::Failure;
use super::output;
use super::progress_display::ProgressDisplay;
use super::signals::Signals;
use crate::chart::Subject;
use crate::experiment::{Experiment, Results};
use crate::folder::{ChartFile, Earlier, Folder, FolderError, Kept, Note, Publisher};
use crate::render::engine_names::EngineNames;
use crate::render::format::Format;
use crate::render::results::RunResults;
use crate::text::{counted, excerpt, printable_path, size, typable_path};

/// What a command has to print, and whether it then fails: a result is shown even if its files
/// could not be written.
pub(super) type Shown = (String, Result<(), Failure>);

/// The main job, for `run` and the menu.
pub(super) fn run<'a>(
    experiment: Experiment<'a>,
    mut folder: Folder,
    earlier: Option<Earlier>,
    format: Format,
    signals: &'a Signals,
) -> Shown {
    let engine_names = &EngineNames::of_players(experiment.players);
    let ran = signals.guard(move || {
        let meter = Arc::new(ProgressDisplay::new(experiment.rules.board()));
        let beside_meter = Arc::clone(&meter);
        folder.tell = Arc::new(move |note| beside_meter.make_way(|| tell(note)));
        let experiment = experiment.on_progress(move |progress| {
            meter.show(progress);
            if signals.have_come() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        folder.go_on(&experiment, earlier)
    });
    let (results, written) = match &ran {
        Ok((results, written)) => (Some(results), written.as_slice()),
        Err(FolderError::Write(error)) => (error.results(), &[][..]),
        Err(FolderError::Run(_) | FolderError::Resume(_)) => (None, &[][..]),
    };
    if let Some(seed) = results
        .and_then(Results::seed)
        .filter(|_| format == Format::Csv)
    {
        output::note(format!("the seed is {seed}"));
    }
    // A shard's table has no counts, and its JSON can take the place of the file.
    let format = if ran.is_err() && results.is_some_and(|results| results.share.is_some()) {
        Format::Json
    } else {
        format
    };
    (
        results
            .map(|results| RunResults {
                results,
                engine_names,
            })
            .map(|view| format.render(&view, written))
            .unwrap_or_default(),
        ran.map(drop).map_err(Failure::from),
    )
}

/// Draws a chart that is not part of a run. `usual` is its path where the user named none.
pub(super) fn write_chart(
    file: &ChartFile,
    usual: &Path,
    subject: &Subject<'_>,
    signals: &Signals,
) -> Result<PathBuf, Failure> {
    Ok(signals.guard(|| {
        file.write(
            usual,
            subject,
            Publisher {
                tell: &tell,
                cancellation: &signals.cancellation(),
            },
        )
    })?)
}

pub(super) fn tell(note: Note) {
    output::note(match note {
        Note::LargeRows { bytes } => {
            format!(
                "the rows will take {}; pass --no-rows to keep only the summary and chart",
                size(bytes)
            )
        }
        Note::Kept { why, path, backup } => {
            let why = match why {
                Kept::Foreign => "seems to be from another program".to_owned(),
                Kept::Unfinished => "holds another unfinished run".to_owned(),
                Kept::Costly => "holds games of the master bot or an engine".to_owned(),
                Kept::Larger(games) => {
                    format!("holds {}, far more than this run", counted(games, "game"))
                }
            };
            format!(
                "{} {why}, so it is kept as {}",
                printable_path(&path),
                printable_path(&backup)
            )
        }
        Note::Unfinished(path) => {
            format!(
                "{} holds an unfinished run, which --resume would go on with",
                printable_path(&path)
            )
        }
        Note::NothingToResume => "there is no run to resume, so this one starts afresh".to_owned(),
        Note::Resuming { games } => format!("going on after {}", counted(games, "game")),
        Note::Resumable {
            progress,
            shard,
            has_engine,
        } => {
            let folder = progress.parent().filter(|&folder| folder != Path::new(""));
            let folder = folder
                .map(|folder| format!(" --out-dir {}", typable_path(folder)))
                .unwrap_or_default();
            let engine = if has_engine {
                ", with the flags for the engine"
            } else {
                ""
            };
            let shard = shard
                .map(|shard| format!(" --shard {shard}"))
                .unwrap_or_default();
            format!(
                "the games so far are kept in {}\n  To go on: ttt-stats run --resume{folder}{shard}{engine}",
                printable_path(&progress)
            )
        }
        Note::MissingCharacters(characters) => {
            let remedy = "An .svg chart leaves them to the fonts of its viewer.";
            return output::warning(format!(
                "the chart's font lacks {}, which show as boxes\n  {remedy}",
                excerpt(&characters)
            ));
        }
        Note::NoProgress(error) => format!("the run goes on without keeping its progress: {error}"),
        Note::Stale(path) => {
            format!(
                "{} is older than the new summary, and was left as it is",
                printable_path(&path)
            )
        }
    });
}
