//! What people are shown of a field: its number on a small board, and its name on a large one.
//!
//! A name is what gomoku players write: `h8` is column h and row 8, with a1 at the bottom left.

use std::fmt;

use super::board::Board;
use super::field::{Field, FieldSet};
use crate::text::listed;

/// The most fields that a sentence lists. Of more, it gives only their number.
const MAX_LISTED: usize = 8;

/// The name of a field. One that a user has typed need not be on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FieldName {
    /// A small letter, from `a` at the left.
    pub(super) column: char,
    /// Counted from 1 at the bottom.
    pub(super) row: usize,
}

impl fmt::Display for FieldName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.column, self.row)
    }
}

impl Board {
    /// The name of `field`, which it has on a small board too.
    pub(super) fn name_of(self, field: Field) -> FieldName {
        let (row, column) = self.row_and_column(field);
        self.name_at(row, column)
    }

    /// The name in this row and column, both counted from 0 at the top left.
    fn name_at(self, row: usize, column: usize) -> FieldName {
        FieldName {
            column: char::from(b'a' + column as u8),
            row: self.rows() - row,
        }
    }

    /// What `field` is called in every sentence, table and chart: `4` or `h8`.
    pub(crate) fn label(self, field: Field) -> String {
        if self.is_small() {
            field.to_string()
        } else {
            self.name_of(field).to_string()
        }
    }

    /// Names `fields` for a sentence: `field h8`, `fields 0, 2 and 6`, or `23 fields`.
    #[cfg(feature = "chart")]
    pub(crate) fn in_words(self, fields: FieldSet) -> String {
        words_for(fields, |field| self.label(field))
    }

    /// The labels of `moves` as `--from` takes them: `4,0,8` or `h8,i9`.
    pub(crate) fn joined_labels(self, moves: &[Field]) -> String {
        let labels: Vec<String> = moves.iter().map(|&field| self.label(field)).collect();
        labels.join(",")
    }

    /// The labels of `fields`, with each long run shortened to its ends: `0 to 3, 7 and 8`.
    pub(crate) fn ranges(self, fields: FieldSet) -> String {
        let fields: Vec<Field> = fields.iter().collect();
        let mut parts: Vec<String> = Vec::new();
        for run in fields.chunk_by(|field, next| field.index() + 1 == next.index()) {
            match *run {
                [first, _, .., last] => {
                    parts.push(format!("{} to {}", self.label(first), self.label(last)));
                }
                _ => parts.extend(run.iter().map(|&field| self.label(field))),
            }
        }
        listed(parts)
    }

    /// The headings by which a reader finds the label of any field. On a small board a row has the
    /// number of its first field, and a column what must be added to that.
    #[cfg(feature = "chart")]
    pub(crate) fn headings(self) -> Headings {
        let of_row = |row: usize| {
            if self.is_small() {
                (row * self.columns()).to_string()
            } else {
                self.name_at(row, 0).row.to_string()
            }
        };
        let of_column = |column: usize| {
            if self.is_small() {
                format!("+{column}")
            } else {
                self.name_at(0, column).column.to_string()
            }
        };
        Headings {
            of_rows: (0..self.rows()).map(of_row).collect(),
            of_columns: (0..self.columns()).map(of_column).collect(),
        }
    }
}

/// What stands at the edges of a board that is drawn.
#[cfg(feature = "chart")]
pub(crate) struct Headings {
    /// From the top down.
    pub(crate) of_rows: Vec<String>,
    /// From left to right.
    pub(crate) of_columns: Vec<String>,
}

/// Names `fields` by their numbers on any board. That is for a text which goes into JSON, or which
/// must be matched with the numbers in a user's file.
pub(crate) fn numbers_in_words(fields: FieldSet) -> String {
    words_for(fields, |field| field.to_string())
}

fn words_for(fields: FieldSet, label: impl Fn(Field) -> String) -> String {
    match fields.len() {
        1 => format!("field {}", listed(fields.iter().map(label))),
        2..=MAX_LISTED => format!("fields {}", listed(fields.iter().map(label))),
        count => format!("{count} fields"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn label(rows: usize, columns: usize, number: usize) -> String {
        let board = Board::new(rows, columns).unwrap();
        board.label(board.field(number).unwrap())
    }

    #[test]
    fn a1_is_at_the_bottom_left_and_no_letter_is_skipped() {
        for (number, name) in [(210, "a1"), (112, "h8"), (113, "i8"), (14, "o15")] {
            assert_eq!(label(15, 15, number), name);
        }
        for (number, name) in [(35, "a1"), (41, "g1"), (0, "a6")] {
            assert_eq!(label(6, 7, number), name);
        }
    }

    #[test]
    fn names_begin_above_16_fields() {
        assert_eq!(label(4, 4, 15), "15");
        assert_eq!(label(1, 15, 14), "14");
        assert_eq!(label(2, 9, 17), "i1");
    }
}
