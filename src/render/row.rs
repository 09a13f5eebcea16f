//! The rows of a table of openings: one for each field or for each class of mirror fields, and
//! their total.

use crate::analysis::{Analysis, Estimate, Standing};
use crate::experiment::Results;
use crate::rules::FieldSet;

/// From this board size on, a row for each field would not fit a screen.
pub(super) const MIN_LARGE_SIZE: usize = 5;

/// A field, a class or the whole board.
pub(super) struct Row {
    pub(super) name: String,
    pub(super) fields: FieldSet,
    pub(super) estimate: Option<Estimate>,
    pub(super) standing: Option<Standing>,
}

impl Row {
    /// The fields, in the order of their numbers.
    pub(super) fn per_field(analysis: &Analysis) -> Vec<Self> {
        let verdict = analysis.verdict();
        analysis
            .board
            .fields()
            .map(|field| Self {
                name: field.to_string(),
                fields: field.into(),
                estimate: analysis.estimates[field.index()],
                standing: verdict.standing(field),
            })
            .collect()
    }

    /// The classes, from the highest rate down. There are none where nothing is pooled.
    pub(super) fn per_class(analysis: &Analysis) -> Vec<Self> {
        let verdict = analysis.verdict();
        analysis
            .ranked_classes()
            .into_iter()
            .map(|class| Self {
                name: class.name.clone(),
                fields: class.fields,
                estimate: class.estimate,
                standing: verdict.standing_of(class.fields),
            })
            .collect()
    }

    /// The games of all fields together.
    pub(super) fn total(name: &str, results: &Results) -> Self {
        let fields = results.setup.board.all();
        Self {
            name: name.to_owned(),
            fields,
            estimate: Estimate::new(results.sample(fields), results.metric()),
            standing: None,
        }
    }

    /// The word at the end of the row, which says where the verdict puts it.
    pub(super) fn standing_cell(&self) -> String {
        let word = match self.standing {
            Some(Standing::Leading) => "leading",
            Some(Standing::NotRuledOut) => "contender",
            Some(Standing::Behind) => "behind",
            None => "",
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
