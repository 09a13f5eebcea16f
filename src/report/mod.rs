//! What counts and odds mean: rates, the best fields, the verdict, the fit of a file, and JSON.

mod exact;
pub(crate) mod fit;
mod merge;
mod sample;
mod standing;
mod summary;
mod verdict;

pub(crate) use exact::ExactReport;
pub(crate) use merge::{MergeError, Merger};
pub(crate) use sample::{NeedsDraws, Report, Sample, Settings};
pub(crate) use standing::{Rank, Standing};
pub(crate) use summary::{FORMAT_VERSION, MOST_SUMMARY_BYTES, Share, Summary};

pub(crate) fn to_json(document: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(document).expect("plain structs always serialise") + "\n"
}

/// A cell of a CSV file: the value as JSON has it, and nothing for null.
fn csv_cell(value: impl serde::Serialize) -> String {
    match serde_json::json!(value) {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text,
        other => other.to_string(),
    }
}
