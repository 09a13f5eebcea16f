//! Tells our own earlier files, which may be replaced, from those of other programs.

use std::fs::{self, File};
use std::path::Path;

use super::note::Kept;
use super::rows;
use crate::cancellation::Cancellation;
use crate::formats::summary;

pub(super) const ROWS: &str = "statistics.txt";
pub(super) const SUMMARY: &str = "statistics.json";

/// A second name for the summary of rows that outlive it: after a run without rows, or after a
/// kill between two renames.
const VOUCHER: &str = ".ttt-stats-rows.json";

/// A summary with more than this many times the games of the new one is worth keeping.
const FAR_MORE: u64 = 10;

/// What a new file is, which decides what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Rows,
    /// Of a run or a shard, with its games over all fields.
    Summary {
        games: u64,
        /// Whether it goes on from the one that it replaces.
        extends: bool,
    },
    #[cfg(feature = "chart")]
    Chart,
    /// The user chose the name, and so means to replace whatever has it.
    Named,
    /// The name comes from a progress file.
    Stored,
}

impl Role {
    /// Judges the file that is now at `path`. Rows that are ours stay known as such when their
    /// summary is replaced.
    pub(super) fn reason_to_keep(
        self,
        path: &Path,
        cancellation: &Cancellation<'_>,
    ) -> Option<Kept> {
        let is_ours = match self {
            _ if !path.exists() => true,
            Self::Rows if is_described_by(path, SUMMARY, cancellation) => {
                forget_voucher(path);
                vouch(path);
                true
            }
            Self::Rows => is_described_by(path, VOUCHER, cancellation),
            Self::Summary { games, extends } => match summary::open(path) {
                Ok(earlier) if earlier.total_games() > FAR_MORE * games => {
                    return Some(Kept::Larger(earlier.total_games()));
                }
                Ok(earlier)
                    if !extends && (earlier.setup.has_master() || earlier.setup.has_engine()) =>
                {
                    return Some(Kept::Costly);
                }
                earlier => earlier.is_ok(),
            },
            #[cfg(feature = "chart")]
            Self::Chart => File::open(path).is_ok_and(crate::chart::is_own_png),
            Self::Named => true,
            Self::Stored => false,
        };
        (!is_ours).then_some(Kept::Foreign)
    }
}

fn is_described_by(rows: &Path, summary: &str, cancellation: &Cancellation<'_>) -> bool {
    match (
        summary::open(&rows.with_file_name(summary)),
        File::open(rows),
    ) {
        (Ok(results), Ok(file)) => {
            results.setup.is_complete()
                && rows::are_ours(&file, &results, |_, _, _| !cancellation.is_requested())
        }
        _ => false,
    }
}

/// Keeps the summary as the voucher, unless there is one. A failure costs only a backup.
pub(super) fn vouch(rows: &Path) {
    let _ = fs::hard_link(rows.with_file_name(SUMMARY), rows.with_file_name(VOUCHER));
}

pub(super) fn forget_voucher(rows: &Path) {
    let _ = fs::remove_file(rows.with_file_name(VOUCHER));
}
