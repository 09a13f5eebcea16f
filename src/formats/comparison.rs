//! Several files side by side, as JSON and CSV.

use serde::Serialize;

use super::encode::{self, FORMAT_VERSION};
use super::summary::{self, Summary};
use crate::experiment::Comparison;

#[derive(Serialize)]
struct ComparisonDocument {
    version: u64,
    files: Vec<Summary>,
    differ: bool,
}

pub(crate) fn to_json(comparison: &Comparison) -> String {
    let files = comparison.files.iter().map(Summary::of).collect();
    encode::to_json(&ComparisonDocument {
        version: FORMAT_VERSION,
        files,
        differ: !comparison.differing().is_empty(),
    })
}

/// A row per file and field.
pub(crate) fn to_csv(comparison: &Comparison) -> String {
    let rows =
        comparison
            .files
            .iter()
            .enumerate()
            .flat_map(|(place, file)| {
                comparison.board().fields().zip(summary::entries(file)).map(
                    move |(field, entry)| {
                        let difference = comparison
                            .difference(place, field.into())
                            .filter(|_| place > 0);
                        let difference = [
                            difference.map(|value| value.rate),
                            difference.map(|value| value.low),
                            difference.map(|value| value.high),
                        ];
                        (encode::inert(&comparison.labels[place]), entry, difference)
                    },
                )
            });
    encode::to_csv(
        &[
            &["file"],
            &summary::COLUMNS[..],
            &["difference", "difference_low", "difference_high"],
        ]
        .concat(),
        rows,
    )
}
