//! Tells our own earlier files, which may be replaced, from those of other programs.

use std::fs::{self, File};
use std::path::Path;

use super::failure::Failure;
use super::signals::Signals;
use super::{input, output};
use crate::chart;
use crate::records;
use crate::storage::Draft;
use crate::text::printable_path;

/// A second name for the summary of rows that outlive it: after `--no-rows`, or after a kill
/// between two renames.
const VOUCHER: &str = ".ttt-stats-rows.json";

/// Our record of the rows in a folder.
pub(super) struct Provenance<'a> {
    pub(super) rows: &'a Path,
    pub(super) summary: &'a Path,
}

impl Provenance<'_> {
    /// Whether the rows are ours. If so, that stays known when the summary is replaced.
    pub(super) fn claim_rows(&self, signals: &Signals) -> bool {
        let by_summary = self.is_described_by(self.summary, signals);
        if by_summary {
            forget(self.rows);
            self.vouch();
        }
        by_summary || self.is_described_by(&self.rows.with_file_name(VOUCHER), signals)
    }

    /// Keeps the summary as the voucher, unless there is one. A failure costs only a backup.
    pub(super) fn vouch(&self) {
        let _ = fs::hard_link(self.summary, self.rows.with_file_name(VOUCHER));
    }

    fn is_described_by(&self, summary: &Path, signals: &Signals) -> bool {
        match (input::load_summary(summary), File::open(self.rows)) {
            (Ok(summary), Ok(file)) if summary.sample.settings.is_some() => {
                records::are_own_rows(signals.watch(file), &summary.sample.counts)
            }
            _ => false,
        }
    }
}

pub(super) fn is_our_chart(path: &Path) -> bool {
    File::open(path).is_ok_and(chart::is_own_png)
}

/// Drops the voucher of rows that have been replaced.
pub(super) fn forget(rows: &Path) {
    let _ = fs::remove_file(rows.with_file_name(VOUCHER));
}

/// Moves the file that `draft` would replace, if there is one, to a backup name.
pub(super) fn keep_foreign(draft: &Draft) -> Result<(), Failure> {
    if draft.path().exists() {
        let (name, backup) = (printable_path(draft.path()), printable_path(&draft.keep_original()?));
        output::note(format!("{name} seems to be from another program, so it is kept as {backup}"));
    }
    Ok(())
}
