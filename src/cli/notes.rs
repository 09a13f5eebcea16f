//! The words for the notes of a folder, and for the warning of repeated games.

use std::path::Path;

use super::output;
use super::shell::typable_path;
use crate::diagnostic::Diagnostic;
use crate::experiment::Counts;
use crate::folder::{BackupReason, Note};
use crate::sim::Shard;
use crate::text::{counted, excerpt, printable_path, size};

/// Shows a note on standard error.
pub(super) fn print(note: Note) {
    match note {
        Note::MissingCharacters(_) | Note::CutTexts(_) => output::warning(diagnostic_of(&note)),
        _ => output::note(diagnostic_of(&note)),
    }
}

/// The warning that counts call for if their players repeat the same games.
pub(super) fn repeats_warning(counts: &Counts) -> Option<Diagnostic> {
    Some(Diagnostic::new(counts.repeats()?.clause()).remedy(
        "Let a player choose at random among equal moves, \
         with another seed each time it starts, or let it play the hard bot.",
    ))
}

fn diagnostic_of(note: &Note) -> Diagnostic {
    let diagnostic = Diagnostic::new(text_of(note));
    match note {
        Note::Resumable {
            progress,
            shard,
            has_engine,
        } => diagnostic.remedy(format!(
            "To go on: {}",
            how_to_resume(progress, *shard, *has_engine)
        )),
        Note::MissingCharacters(_) => {
            diagnostic.remedy("An .svg chart leaves them to the fonts of its viewer.")
        }
        Note::CutTexts(_) => diagnostic.remedy("Use fewer words, or another --chart-size."),
        _ => diagnostic,
    }
}

fn text_of(note: &Note) -> String {
    match note {
        Note::LargeRows { bytes } => format!(
            "the rows will take {}; pass --no-rows to keep only the summary and chart",
            size(*bytes)
        ),
        Note::BackedUp {
            reason,
            path,
            backup,
        } => format!(
            "{} {}, so it is kept as {}",
            printable_path(path),
            reason_in_words(*reason),
            printable_path(backup)
        ),
        Note::Stale(path) => format!(
            "{} is older than the new summary, and was left as it is",
            printable_path(path)
        ),
        Note::Unfinished(path) => format!(
            "{} holds an unfinished run, which --resume would go on with",
            printable_path(path)
        ),
        Note::NothingToResume => "there is no run to resume, so this one starts afresh".to_owned(),
        Note::Resuming { games } => format!("going on after {}", counted(*games, "game")),
        Note::OtherRows(path) => format!(
            "{} does not hold the games of this run, so the run goes on without rows",
            printable_path(path)
        ),
        Note::Resumable { progress, .. } => {
            format!("the games so far are kept in {}", printable_path(progress))
        }
        Note::NoProgress(error) => {
            format!("the run goes on, but cannot save its progress: {error}")
        }
        Note::MissingCharacters(characters) => format!(
            "the chart's font lacks {}; each such character shows as a box",
            excerpt(characters)
        ),
        Note::CutTexts(texts) => format!(
            "the chart has room for only a part of {}",
            first_and_others(texts)
        ),
    }
}

/// Quotes only the first of `texts`, since long labels often begin alike.
fn first_and_others(texts: &[String]) -> String {
    match texts {
        [] => String::new(),
        [only] => excerpt(only),
        [first, others @ ..] => {
            let others = counted(others.len() as u64, "other text");
            format!("{} and of {others}", excerpt(first))
        }
    }
}

fn reason_in_words(reason: BackupReason) -> String {
    match reason {
        BackupReason::Foreign => "seems to be from another program or run".to_owned(),
        BackupReason::Unrepeatable => "holds games that cannot be played again".to_owned(),
        BackupReason::OtherGame => "holds another game".to_owned(),
        BackupReason::Unfinished => "holds another unfinished run".to_owned(),
        BackupReason::Costly => "holds games of the master bot".to_owned(),
        BackupReason::Larger(games) => {
            format!("holds {}, far more than this run", counted(games, "game"))
        }
    }
}

/// The command that goes on with the run whose progress file is at `progress`.
fn how_to_resume(progress: &Path, shard: Option<Shard>, has_engine: bool) -> String {
    let mut command = "ttt-stats run --resume".to_owned();
    if let Some(folder) = progress.parent()
        && folder != Path::new("")
    {
        command += &format!(" --out-dir {}", typable_path(folder));
    }
    if let Some(shard) = shard {
        command += &format!(" --shard {shard}");
    }
    if has_engine {
        command += ", with the flags for the engine, which must not have changed";
    }
    command
}
