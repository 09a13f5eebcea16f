//! Recognises a table of counts, in which a row stands for many games.
//!
//! Such a table, as from pandas' `value_counts`, has a row for each field and result, and a column
//! that says how often they occurred. Read as one game a row, it would give every field 50%.

use std::collections::HashSet;

use super::columns::Columns;
use super::layout::Layout;
use crate::formats::table::{Meaning, Problem, cell_at, column_label, values};
use crate::text::fingerprint;

/// Only this many rows are looked at. That is more than all fields have results.
const MAX_ROWS: usize = 1000;

/// What the first rows of a file with spare columns have held.
pub(super) struct CountedCheck {
    columns: Columns,
    spare_columns: Vec<SpareColumn>,
    whole_table: Occurrences,
    /// Rows are in one group if they differ only in the field, the result and the last column.
    by_group: Occurrences,
}

/// Which fields and results have occurred in which group of rows. Texts are kept as fingerprints.
#[derive(Default)]
struct Occurrences {
    rows: usize,
    fields: HashSet<(u64, usize)>,
    results: HashSet<(u64, usize, u64)>,
}

impl Occurrences {
    fn note(&mut self, group: &str, field: usize, result: &str) {
        let group = fingerprint(group.as_bytes());
        self.rows += 1;
        self.fields.insert((group, field));
        self.results
            .insert((group, field, fingerprint(result.as_bytes())));
    }

    fn has_one_row_per_field(&self) -> bool {
        self.fields.len() == self.rows
    }

    /// Whether each group has each field, as the counts of several bots do and remarks do not.
    fn are_groups_whole(&self) -> bool {
        let groups: HashSet<u64> = self.fields.iter().map(|&(group, _)| group).collect();
        let fields: HashSet<usize> = self.fields.iter().map(|&(_, field)| field).collect();
        self.fields.len() == groups.len() * fields.len()
    }

    /// Games repeat the results of their field, and counts do not.
    fn are_like_counts(&self) -> bool {
        self.results.len() == self.rows && !self.has_one_row_per_field()
    }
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
            whole_table: Occurrences::default(),
            by_group: Occurrences::default(),
        }
    }

    /// Takes in the next row.
    pub(super) fn note(&mut self, field: usize, cells: &[&str]) {
        if self.spare_columns.is_empty() || self.whole_table.rows == MAX_ROWS {
            return;
        }
        let result = cell_at(cells, self.columns.result);
        self.whole_table.note("", field, result);
        self.by_group.note(&self.group_of(cells), field, result);

        self.spare_columns.retain_mut(|column| {
            let cell = cell_at(cells, column.index).trim_end_matches(['%', ' ']);
            let Some(number) = values::number(cell) else {
                return false;
            };
            column.note(number);
            true
        });
    }

    fn group_of(&self, cells: &[&str]) -> String {
        (0..self.columns.count - 1)
            .filter(|&index| index != self.columns.field && index != self.columns.result)
            .flat_map(|index| [cell_at(cells, index), "\n"])
            .collect()
    }

    /// Finds the column that seems to count games.
    pub(super) fn problem(&self, layout: &Layout) -> Option<Problem> {
        let label = |column: &SpareColumn| column_label(column.index, &layout.names[column.index]);
        let mut candidates = self.spare_columns.iter().filter(|column| column.leaps);

        if self.whole_table.are_like_counts() {
            return Some(Problem::Counted(label(candidates.next_back()?)));
        }

        // The other signs are weaker, so they give way where the user has chosen the columns. Tools
        // write the count last. With one row for each field, it is the same in all of them.
        let last = candidates.find(|column| column.index + 1 == self.columns.count)?;
        let table = &self.whole_table;
        let is_common_total = table.has_one_row_per_field() && table.rows > 1 && !last.varies;
        let is_named_count = Meaning::of(&layout.names[last.index]) == Meaning::Count;
        let is_by_group = self.by_group.are_like_counts() && self.by_group.are_groups_whole();
        let has_sign = is_common_total || is_named_count || is_by_group;
        let is_suspect = layout.is_guessed && has_sign;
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
