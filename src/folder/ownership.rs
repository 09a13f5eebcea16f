//! Tells our own earlier files, which may be replaced, from those of other programs.

use std::fs::{self, File};
use std::path::Path;

use crate::formats::own_rows::are_own_rows;
use crate::formats::summary;

pub(super) const ROWS: &str = "statistics.txt";
pub(super) const SUMMARY: &str = "statistics.json";

/// A second name for the summary of rows that outlive it: after a run without rows, or after a
/// kill between two renames.
const VOUCHER: &str = ".ttt-stats-rows.json";

/// What a new file is, which decides what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Rows,
    Summary,
    #[cfg(feature = "chart")]
    Chart,
    /// The user chose the name, and so means to replace whatever has it.
    Named,
}

impl Role {
    /// Whether the file that is now at `path` is ours. For rows, that then stays known when their
    /// summary is replaced.
    pub(super) fn claim(self, path: &Path, stop: &dyn Fn() -> bool) -> bool {
        match self {
            Self::Rows if is_described_by(path, SUMMARY, stop) => {
                forget_voucher(path);
                vouch(path);
                true
            }
            Self::Rows => is_described_by(path, VOUCHER, stop),
            Self::Summary => summary::open(path).is_ok(),
            #[cfg(feature = "chart")]
            Self::Chart => File::open(path).is_ok_and(crate::chart::is_own_png),
            Self::Named => true,
        }
    }
}

fn is_described_by(rows: &Path, summary: &str, stop: &dyn Fn() -> bool) -> bool {
    match (summary::open(&rows.with_file_name(summary)), File::open(rows)) {
        (Ok(results), Ok(file)) => results.setup.is_complete() && are_own_rows(file, results.tallies(), stop),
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
