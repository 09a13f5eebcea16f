//! Writes a comparison of several files as JSON and CSV.

use serde::Serialize;

use super::encode;
use super::written::AnswerDocument;
use crate::analysis::Estimate;
use crate::answer::{Answer, Comparison};
use crate::rules::Field;

pub(super) const VERSION: u64 = 1;

#[derive(Serialize)]
struct ComparisonDocument {
    version: u64,
    files: Vec<AnswerDocument>,
    /// Whether some file differs from another by more than chance.
    differ: bool,
}

/// One field of one file. What the file does not tell is empty.
#[derive(Serialize)]
struct ComparedField {
    file: String,
    field: usize,
    games: Option<u64>,
    wins: Option<u64>,
    draws: Option<u64>,
    losses: Option<u64>,
    rate: RateCells,
    /// The column is there if the files are logs.
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_moves: Option<Option<f64>>,
    /// The file's rate minus that of the first file with rates.
    difference: RateCells,
    /// The column is there if some file holds proofs.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Option<String>>,
}

/// A rate, and the ends of its interval.
#[derive(Serialize)]
struct RateCells(Option<f64>, Option<f64>, Option<f64>);

impl From<Option<Estimate>> for RateCells {
    fn from(estimate: Option<Estimate>) -> Self {
        match estimate {
            Some(estimate) => Self(Some(estimate.rate), Some(estimate.low), Some(estimate.high)),
            None => Self(None, None, None),
        }
    }
}

pub(crate) fn to_json(comparison: &Comparison) -> String {
    let files = comparison.files.iter();
    encode::to_json(&ComparisonDocument {
        version: VERSION,
        files: files
            .map(|file| AnswerDocument::of(file.evidence()))
            .collect(),
        differ: comparison.differ(),
    })
}

/// Writes a row for each start field of each file.
pub(crate) fn to_csv(comparison: &Comparison) -> String {
    let mut header = vec![
        "file", "field", "games", "wins", "draws", "losses", "rate", "low", "high",
    ];
    header.extend(has_moves(comparison).then_some("mean_moves"));
    header.extend(["difference", "difference_low", "difference_high"]);
    header.extend(has_values(comparison).then_some("value"));

    let mut rows: Vec<ComparedField> = Vec::new();
    for (index, file) in comparison.files.iter().enumerate() {
        let fields = file.openings().fields().iter();
        rows.extend(fields.map(|field| row(comparison, index, field)));
    }
    encode::to_csv(&header, rows.into_iter())
}

fn has_moves(comparison: &Comparison) -> bool {
    let mut all_counts = comparison.files.iter().filter_map(Answer::counts);
    all_counts.any(|counts| counts.moves().is_some())
}

fn has_values(comparison: &Comparison) -> bool {
    !comparison.files.iter().all(Answer::has_rates)
}

fn row(comparison: &Comparison, index: usize, field: Field) -> ComparedField {
    let file = &comparison.files[index];
    let tally = file.counts().map(|counts| counts.tallies()[field]);
    let outcomes = tally.filter(|_| file.knows_draws());
    let mean_moves = file
        .counts()
        .and_then(|counts| counts.mean_moves(field.into()));
    ComparedField {
        file: encode::inert(&comparison.labels[index]),
        field: field.index(),
        games: tally.map(|tally| tally.games()),
        wins: tally.map(|tally| tally.wins),
        draws: outcomes.map(|tally| tally.draws),
        losses: outcomes.map(|tally| tally.losses),
        rate: file.estimate(field.into()).into(),
        mean_moves: has_moves(comparison).then_some(mean_moves),
        difference: comparison.difference(index, field.into()).into(),
        value: has_values(comparison).then(|| file.value(field).map(|value| value.meaning())),
    }
}
