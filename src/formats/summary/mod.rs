//! The JSON summary: statistics.json, shard files and `--format json`.

mod different_games;
mod document;
mod error;
mod read;

#[cfg(feature = "cli")]
pub(super) use document::columns;
pub(super) use document::{FieldEntry, Summary, entries};
#[cfg(feature = "cli")]
pub(super) use error::short_complaint;
pub(crate) use error::{OpenError, SummaryError};
pub(crate) use read::open;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub(crate) use read::parse;
pub(super) use read::read;

use super::encode;
use crate::experiment::Results;
use crate::text::fingerprint;

pub(crate) fn to_json(results: &Results) -> String {
    encode::to_json(&Summary::of(results))
}

#[cfg(feature = "cli")]
pub(crate) fn to_csv(results: &Results) -> String {
    encode::to_csv(&columns(results), entries(results))
}

/// A number that tells these results from others. It does not depend on how their file was saved.
pub(crate) fn checksum(results: &Results) -> u64 {
    let mut summary = Summary::of(results);
    if summary.version == 1 {
        // Stored progress files hold checksums that were taken before the other keys existed.
        summary.question.keep_first_keys();
    }
    fingerprint(encode::to_json(&summary).as_bytes())
}
