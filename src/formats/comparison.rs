//! Writes a comparison of several files as JSON and CSV.

use serde::Serialize;

use super::encode::{self, FORMAT_VERSION};
use super::summary::{self, FieldEntry, Summary};
use crate::experiment::Comparison;

#[derive(Serialize)]
struct ComparisonDocument {
    version: u64,
    files: Vec<Summary>,
    /// Whether some file differs from the first by more than chance.
    differ: bool,
}

/// One field of one file.
#[derive(Serialize)]
struct CsvRow {
    file: String,
    entry: FieldEntry,
    /// The file's rate minus that of the first file. The next two are the ends of its interval.
    difference: Option<f64>,
    difference_low: Option<f64>,
    difference_high: Option<f64>,
}

pub(crate) fn to_json(comparison: &Comparison) -> String {
    encode::to_json(&ComparisonDocument {
        version: FORMAT_VERSION,
        files: comparison.files.iter().map(Summary::of).collect(),
        differ: !comparison.differing().is_empty(),
    })
}

/// Writes a row for each field of each file.
pub(crate) fn to_csv(comparison: &Comparison) -> String {
    let mut header = vec!["file"];
    header.extend(summary::columns(&comparison.files[0]));
    header.extend(["difference", "difference_low", "difference_high"]);

    let mut rows = Vec::new();
    for (file_index, file) in comparison.files.iter().enumerate() {
        for ((field, _), entry) in file.per_field().zip(summary::entries(file)) {
            // The first file is the one that the others are compared with.
            let difference = match file_index {
                0 => None,
                _ => comparison.difference(file_index, field.into()),
            };
            rows.push(CsvRow {
                file: encode::inert(&comparison.labels[file_index]),
                entry,
                difference: difference.map(|estimate| estimate.rate),
                difference_low: difference.map(|estimate| estimate.low),
                difference_high: difference.map(|estimate| estimate.high),
            });
        }
    }
    encode::to_csv(&header, rows.into_iter())
}
