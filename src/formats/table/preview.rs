//! Shows the columns of a file in a message, so that the user can choose among them.

use std::fmt;

use super::values::cell_at;
use crate::text::excerpt;

/// Further columns are only counted.
const MAX_SHOWN: usize = 12;

/// The first columns of a file, each with its name and its cell in one row. Its text is an indented
/// line per column, made to follow a sentence.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ColumnPreview {
    shown: Vec<ShownColumn>,
    not_shown: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct ShownColumn {
    name: String,
    cell: String,
}

impl ColumnPreview {
    /// `names` has an entry for every column, which is empty if the column has no name.
    pub(in crate::formats) fn new(names: &[String], cells: &[&str]) -> Self {
        let shown = names
            .iter()
            .take(MAX_SHOWN)
            .enumerate()
            .map(|(column, name)| ShownColumn {
                name: name.clone(),
                cell: cell_at(cells, column).to_owned(),
            })
            .collect();
        Self {
            shown,
            not_shown: names.len().saturating_sub(MAX_SHOWN),
        }
    }
}

impl fmt::Display for ColumnPreview {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (column, shown) in self.shown.iter().enumerate() {
            let label = column_label(column, &shown.name);
            let cell = excerpt(&shown.cell);
            write!(formatter, "\n    column {label}: {cell}")?;
        }
        if self.not_shown > 0 {
            write!(formatter, "\n    and {} more", self.not_shown)?;
        }
        Ok(())
    }
}

/// Names a column for the user, who counts from 1: `2 ("field")`, or `2` if it has no name.
pub(in crate::formats) fn column_label(column: usize, name: &str) -> String {
    let number = column + 1;
    if name.is_empty() {
        number.to_string()
    } else {
        format!("{number} ({})", excerpt(name))
    }
}
