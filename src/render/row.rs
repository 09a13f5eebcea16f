//! The rows of a table of openings: one for each field or for each class of mirror fields, and
//! their total.

use crate::analysis::{Analysis, Estimate, Standing};
use crate::experiment::Results;
use crate::rules::{FieldSet, Openings};

/// A table of a large board shows at most this many classes, or fields where nothing is pooled.
pub(super) const MAX_TOP_ROWS: usize = 15;

/// A field, a class or the whole board.
pub(super) struct Row {
    pub(super) name: String,
    pub(super) fields: FieldSet,
    pub(super) estimate: Option<Estimate>,
    pub(super) standing: Option<Standing>,
}

impl Row {
    /// The start fields, in the order of their numbers.
    pub(super) fn per_field(analysis: &Analysis) -> Vec<Self> {
        let verdict = analysis.verdict();
        analysis
            .openings
            .fields()
            .iter()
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
        let fields = results.setup.openings.fields();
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

/// The heading of a column with the names of classes.
pub(super) fn heading_of_classes(openings: &Openings) -> &'static str {
    if openings.has_all_symmetries() {
        "from a corner"
    } else {
        "class"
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
