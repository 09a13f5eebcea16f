//! The rows of a table of openings: one for each field, or one for each class of mirror fields.

use crate::analysis::{Analysis, Estimate, Rank};
use crate::rules::FieldSet;

/// From this board size on, a row for each field would not fit a screen.
pub(super) const MIN_LARGE_SIZE: usize = 5;

/// A field or a class.
pub(super) struct Row {
    pub(super) name: String,
    pub(super) fields: FieldSet,
    pub(super) estimate: Option<Estimate>,
    pub(super) rank: Rank,
}

impl Row {
    /// The fields, in the order of their numbers.
    pub(super) fn per_field(analysis: &Analysis) -> Vec<Self> {
        analysis
            .board
            .fields()
            .map(|field| Self {
                name: field.to_string(),
                fields: field.into(),
                estimate: analysis.estimates[field.index()],
                rank: analysis.rank(field),
            })
            .collect()
    }

    /// The classes, from the highest rate down. There are none where nothing is pooled.
    pub(super) fn per_class(analysis: &Analysis) -> Vec<Self> {
        analysis
            .ranked_classes()
            .into_iter()
            .map(|(class, rank)| Self {
                name: class.name.clone(),
                fields: class.fields,
                estimate: class.estimate,
                rank,
            })
            .collect()
    }

    /// The word at the end of the row that marks the best openings and the contenders.
    pub(super) fn rank_cell(&self) -> String {
        let word = match self.rank {
            Rank::Best => "best",
            Rank::Contender => "contender",
            Rank::Behind => "",
        };
        word.to_owned()
    }
}

/// The cell that `write` makes of an estimate, or a dash where there are no games.
pub(super) fn estimate_cell(
    estimate: Option<Estimate>,
    write: impl Fn(Estimate) -> String,
) -> String {
    match estimate {
        Some(estimate) => write(estimate),
        None => "-".to_owned(),
    }
}
