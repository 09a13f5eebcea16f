//! The rows of a table of openings: one for each field or for each class of mirror fields, and
//! their total.

use crate::analysis::{Estimate, Standing};
use crate::answer::Answer;
use crate::rules::{Board, Field, FieldSet, Openings};

/// A field, a class or the whole board.
pub(super) struct TableRow {
    pub(super) name: String,
    pub(super) fields: FieldSet,
}

impl TableRow {
    /// A row for each of `fields`, in the order of their numbers.
    pub(super) fn per_field(board: Board, fields: FieldSet) -> Vec<Self> {
        let row = |field: Field| Self {
            name: board.label(field),
            fields: field.into(),
        };
        fields.iter().map(row).collect()
    }

    /// The classes, from the highest rate down. There are none where nothing is pooled.
    pub(super) fn per_class(answer: &Answer) -> Vec<Self> {
        let classes = answer.analysis().ranked_classes().into_iter();
        classes
            .map(|class| Self {
                name: answer.openings().class_label(class.fields),
                fields: class.all_fields,
            })
            .collect()
    }

    /// All fields that the answer speaks for.
    pub(super) fn total(name: &str, answer: &Answer) -> Self {
        Self {
            name: name.to_owned(),
            fields: answer.covered(),
        }
    }
}

/// The word at the end of a row, which says where the verdict puts it.
pub(super) fn standing_cell(standing: Option<Standing>) -> String {
    let word = match standing {
        Some(Standing::Leading) => "leading",
        Some(Standing::NotRuledOut) => "contender",
        Some(Standing::Behind) => "behind",
        None => "",
    };
    word.to_owned()
}

/// Says which fields the total of `answer` stands for, unless that is simply all its games on the
/// whole board.
pub(super) fn remark_on_total(answer: &Answer) -> Option<String> {
    let covered = answer.covered().len();
    let free = answer.openings().free().len();
    if answer.fills_in_mirrors() {
        Some(format!(
            "The total stands for all {free} fields: each class counts once for each of its fields."
        ))
    } else if covered < free && answer.is_raced() {
        Some(format!(
            "The total covers only {covered} of the {free} fields, and weighs them equally."
        ))
    } else if covered < free {
        Some(format!(
            "The total covers only {covered} of the {free} fields."
        ))
    } else if answer.is_raced() {
        Some("The total weighs all fields equally.".to_owned())
    } else {
        None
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
