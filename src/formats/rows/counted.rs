//! Recognises a table of counts, in which a row stands for many games.
//!
//! Such a table, as from pandas' `value_counts`, has a row for each field and result, and a column
//! that says how often they occurred. Read as one game a row, it would give every field 50%.

use std::collections::HashSet;

use super::cells::cell_at;
use super::column_names::Meaning;
use super::column_preview::column_label;
use super::columns::Columns;
use super::error::Problem;
use super::layout::Layout;
use super::values;
use crate::text::fingerprint;

/// Only this many rows are looked at. That is more than all fields have results.
const MAX_ROWS: usize = 1000;

/// What the first rows of a file with spare columns have held.
pub(super) struct CountedCheck {
    columns: Columns,
    spare_columns: Vec<SpareColumn>,
    rows: usize,
    fields: HashSet<usize>,
    /// The different pairs of a field and the fingerprint of a result.
    pairs: HashSet<(usize, u64)>,
}

/// A column that is neither the field nor the result, and has held nothing but numbers.
struct SpareColumn {
    index: usize,
    latest: Option<f64>,
    varies: bool,
    /// Whether it has leapt to some number, which a flag or the number of a game never does.
    leaps: bool,
}

impl CountedCheck {
    pub(super) fn new(columns: Columns) -> Self {
        let spare_columns = (0..columns.count)
            .filter(|&index| index != columns.field && index != columns.result)
            .map(|index| SpareColumn {
                index,
                latest: None,
                varies: false,
                leaps: false,
            })
            .collect();
        Self {
            columns,
            spare_columns,
            rows: 0,
            fields: HashSet::new(),
            pairs: HashSet::new(),
        }
    }

    /// Takes in the next row.
    pub(super) fn note(&mut self, field: usize, cells: &[&str]) {
        if self.spare_columns.is_empty() || self.rows == MAX_ROWS {
            return;
        }
        self.rows += 1;
        self.fields.insert(field);
        let result = cell_at(cells, self.columns.result);
        self.pairs.insert((field, fingerprint(result.as_bytes())));

        self.spare_columns.retain_mut(|column| {
            let Some(number) = values::number(cell_at(cells, column.index)) else {
                return false;
            };
            column.note(number);
            true
        });
    }

    /// Finds the column that seems to count games.
    pub(super) fn problem(&self, layout: &Layout) -> Option<Problem> {
        let label = |column: &SpareColumn| column_label(column.index, &layout.names[column.index]);
        let mut candidates = self.spare_columns.iter().filter(|column| column.leaps);

        // Games repeat the results of their field, and counts do not.
        let has_one_row_per_field = self.fields.len() == self.rows;
        if self.pairs.len() == self.rows && !has_one_row_per_field {
            return Some(Problem::Counted(label(candidates.next_back()?)));
        }

        // The other signs are weaker, so they give way where the user has chosen the columns. Tools
        // write the count last. With one row for each field, it is the same in all of them. Counts
        // by something more, such as the bot, do repeat, and only their name betrays them.
        let last = candidates.find(|column| column.index + 1 == self.columns.count)?;
        let is_common_total = has_one_row_per_field && self.rows > 1 && !last.varies;
        let is_named_count = Meaning::of(&layout.names[last.index]) == Meaning::Count;
        let is_suspect = layout.is_guessed && (is_common_total || is_named_count);
        is_suspect.then(|| Problem::MaybeCounted(label(last)))
    }
}

impl SpareColumn {
    fn note(&mut self, number: f64) {
        let step = number - self.latest.unwrap_or(0.0);
        let is_zero_or_one = |value: f64| value == 0.0 || value == 1.0;
        self.leaps |= !is_zero_or_one(number) && !is_zero_or_one(step);
        self.varies |= self.latest.is_some_and(|latest| latest != number);
        self.latest = Some(number);
    }
}
