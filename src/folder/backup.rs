//! Decides whether an earlier file may be replaced, or must be kept as a backup. It changes nothing.

use std::fs::File;
use std::path::Path;

use super::paths::Paths;
use super::rows;
use crate::cancellation::{Cancellation, Cancelled};
use crate::experiment::Results;
use crate::formats::summary;

/// A summary with more than this many times the games of the new one is worth keeping.
const FAR_MORE: u64 = 10;

/// Which earlier file a new one may replace without a backup.
#[derive(Clone, Copy, Debug)]
pub(super) enum MayReplace<'a> {
    /// The user has just chosen the name, and so means to replace whatever has it.
    Anything,
    /// The name comes from a progress file, and we could not tell a file of our own by its content.
    Nothing,
    /// Rows that a summary in this folder describes.
    OwnRows(&'a Paths),
    /// A summary that is worth less than this new one.
    LesserSummary(NewSummary),
    #[cfg(feature = "chart")]
    OwnChart,
}

/// What is known of a summary that is about to be published.
#[derive(Clone, Copy, Debug)]
pub(super) struct NewSummary {
    /// Its games over all fields.
    pub(super) games: u64,
    /// The checksum of the finished run that it takes further.
    pub(super) continues: Option<u64>,
}

/// Why an earlier file is kept as a backup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BackupReason {
    /// It is not known to be ours.
    Foreign,
    /// It is our summary of this many games, far more than the new one has.
    Larger(u64),
    /// It is our summary of games that were slow to play.
    Costly,
    /// It is the progress of another run.
    Unfinished,
}

/// Why the file at `path` must be kept, if there is one and it must.
pub(super) fn reason_for_backup(
    path: &Path,
    may_replace: MayReplace<'_>,
    cancellation: &Cancellation<'_>,
) -> Result<Option<BackupReason>, Cancelled> {
    if !path.exists() {
        return Ok(None);
    }
    let is_replaceable = match may_replace {
        MayReplace::Anything => true,
        MayReplace::Nothing => false,
        MayReplace::OwnRows(paths) => {
            run_that_wrote(path, &paths.summary(None), cancellation)?.is_some()
                || run_that_wrote(path, &paths.summary_of_rows(), cancellation)?.is_some()
        }
        MayReplace::LesserSummary(new) => match summary::open(path) {
            Ok(earlier) => return Ok(reason_to_keep_summary(&earlier, new)),
            Err(_) => false,
        },
        #[cfg(feature = "chart")]
        MayReplace::OwnChart => File::open(path).is_ok_and(crate::chart::is_own_png),
    };
    Ok((!is_replaceable).then_some(BackupReason::Foreign))
}

/// The one rule for our own summaries, whether the new run is fresh, resumed or merged.
fn reason_to_keep_summary(earlier: &Results, new: NewSummary) -> Option<BackupReason> {
    if earlier.total_games() > FAR_MORE * new.games {
        return Some(BackupReason::Larger(earlier.total_games()));
    }
    let is_costly = earlier.setup.has_master() || earlier.setup.has_engine();
    if is_costly && new.continues != Some(summary::checksum(earlier)) {
        return Some(BackupReason::Costly);
    }
    None
}

/// The results in the file at `summary`, if they are of a run of ours that wrote the file at `rows`.
pub(super) fn run_that_wrote(
    rows: &Path,
    summary: &Path,
    cancellation: &Cancellation<'_>,
) -> Result<Option<Results>, Cancelled> {
    let Ok(results) = summary::open(summary) else {
        return Ok(None);
    };
    let Ok(rows) = File::open(rows) else {
        return Ok(None);
    };
    let has_written =
        results.setup.is_complete() && rows::are_as_written(&rows, &results, cancellation)?;
    Ok(has_written.then_some(results))
}
