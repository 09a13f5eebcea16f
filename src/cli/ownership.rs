//! Tells our own earlier files, which may be replaced, from those of other programs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::signals::Signals;
use super::{input, output};
use crate::chart;
use crate::records;
use crate::storage::{self, Draft};
use crate::text::printable_path;

/// Vouches for rows that have outlived their statistics.json, as after `--no-rows`.
const SUMMARY_OF_ROWS: &str = ".ttt-stats-rows.json";

fn voucher_for(rows: &Path) -> PathBuf {
    rows.with_file_name(SUMMARY_OF_ROWS)
}

/// Rows count as ours only if they are just what the summary of a run beside them describes.
pub(super) fn are_our_rows(rows: &Path, summary: &Path, signals: &Signals) -> bool {
    [summary, &voucher_for(rows)].into_iter().any(|summary| {
        match (input::load_summary(summary), File::open(rows)) {
            (Ok(summary), Ok(file)) if summary.sample.settings.is_some() => {
                records::are_own_rows(signals.watch(file), &summary.sample.counts)
            }
            _ => false,
        }
    })
}

pub(super) fn is_our_chart(path: &Path) -> bool {
    File::open(path).is_ok_and(chart::is_own_png)
}

/// To be called before `summary` is replaced and `rows` are not. A failure costs only a backup.
pub(super) fn vouch_for(rows: &Path, summary: &Path) {
    if !voucher_for(rows).exists()
        && input::load_summary(summary).is_ok()
        && let Ok(bytes) = fs::read(summary)
    {
        let _ = storage::write(&voucher_for(rows), &bytes);
    }
}

pub(super) fn forget(rows: &Path) {
    let _ = fs::remove_file(voucher_for(rows));
}

/// Moves the file that `draft` would replace, if there is one, to a backup name.
pub(super) fn keep_foreign(draft: &Draft) -> Result<(), Failure> {
    if draft.path().exists() {
        let (name, backup) = (printable_path(draft.path()), printable_path(&draft.keep_original()?));
        output::note(format!("{name} seems to be from another program, so it is kept as {backup}"));
    }
    Ok(())
}
