//! Fields as a user types them, by number or by name, and what is said if they make no question.

use std::fmt;

use super::board::Board;
use super::field::Field;
use super::names::FieldName;
use super::openings::{Openings, QuestionError};
use super::position::Position;
use super::variant::Rules;
use crate::diagnostic::Diagnostic;

/// A field as it was typed. Only a board can tell which it is, and whether it exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypedField {
    Number(usize),
    Name(FieldName),
}

impl TypedField {
    /// Reads `112`, `h8` or `H8`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let Some(row) = text.strip_prefix(|first: char| first.is_ascii_alphabetic()) else {
            return text.parse().ok().map(Self::Number);
        };
        // `parse` alone would take a sign.
        if row.starts_with('+') {
            return None;
        }
        Some(Self::Name(FieldName {
            column: text.chars().next()?.to_ascii_lowercase(),
            row: row.parse().ok()?,
        }))
    }

    /// The field that it stands for, if `board` has it.
    pub(crate) fn on(self, board: Board) -> Option<Field> {
        match self {
            Self::Number(number) => board.field(number),
            Self::Name(name) => board.fields().find(|&field| board.name_of(field) == name),
        }
    }
}

impl fmt::Display for TypedField {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Name(name) => name.fmt(formatter),
        }
    }
}

impl Board {
    /// The numbers of the fields that were `typed` as the value of `flag`.
    pub(crate) fn numbers_of(
        self,
        typed: &[TypedField],
        flag: &str,
    ) -> Result<Vec<usize>, Diagnostic> {
        let number_of = |&typed: &TypedField| match typed.on(self) {
            Some(field) => Ok(field.index()),
            None => Err(self.refuse_off_the_board(typed, flag)),
        };
        typed.iter().map(number_of).collect()
    }

    /// The names at the bottom left and at the top right: `a1 to o15`.
    pub(crate) fn range_of_names(self) -> String {
        let top_right = Field::with_index(self.columns() - 1);
        format!("a1 to {}", self.name_of(top_right))
    }

    fn refuse_off_the_board(self, typed: TypedField, flag: &str) -> Diagnostic {
        let range = match typed {
            TypedField::Number(_) => format!("0 to {}", self.field_count() - 1),
            TypedField::Name(_) => self.range_of_names(),
        };
        Diagnostic::usage(format!("{flag}: field {typed} is not on the {self} board"))
            .remedy(format!("Give a field from {range}, or another --size."))
    }
}

impl Openings {
    /// Whether the `typed` moves are those of this position. None contradict no position.
    pub(crate) fn agree_with(&self, typed: &[TypedField]) -> bool {
        let fields = typed.iter().map(|typed| typed.on(self.board()));
        typed.is_empty() || fields.eq(self.moves().iter().copied().map(Some))
    }
}

impl QuestionError {
    /// Words what is wrong with the value of `flag` on `board`, with its remedy.
    pub(crate) fn as_wrong_usage(self, flag: &str, board: Board) -> Diagnostic {
        let remedy = match self {
            Self::OffTheBoard { field, .. } => {
                return board.refuse_off_the_board(TypedField::Number(field), flag);
            }
            Self::Twice(_) => "Give each field once.",
            Self::GameOver(_) => "Give only the moves before that one.",
            Self::Taken(_) => "A start field must be free after the moves of --from.",
            Self::NoField => "Give at least one, or leave out --fields.",
        };
        let cause = self.in_words(|field| board.label(field));
        Diagnostic::usage(format!("{flag}: {cause}")).remedy(remedy)
    }

    /// The same for an error that `moves` have caused under `rules`, which tell who has won.
    pub(crate) fn as_wrong_moves(self, flag: &str, rules: Rules, moves: &[usize]) -> Diagnostic {
        let board = rules.board();
        if let Self::GameOver(_) = self {
            let mut position = Position::empty(rules);
            for (move_number, &number) in (1_usize..).zip(moves) {
                position.take(Field::with_index(number));
                if let Some(outcome) = position.outcome() {
                    let cause = self.in_words(|field| board.label(field));
                    return Diagnostic::usage(format!("{flag}: {cause}: {}", outcome.in_words()))
                        .remedy(format!(
                            "Give only the moves before that one, which is move {move_number}."
                        ));
                }
            }
        }
        self.as_wrong_usage(flag, board)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str, board: Board) -> Option<usize> {
        TypedField::parse(text)?.on(board).map(Field::index)
    }

    #[test]
    fn a_field_is_a_number_or_a_name_in_either_case() {
        for text in ["112", "h8", "H8"] {
            assert_eq!(number(text, Board::LARGEST), Some(112));
        }
        assert_eq!(number("a1", Board::LARGEST), Some(210));
        assert_eq!(number("a1", Board::CLASSIC), Some(6));
    }

    #[test]
    fn a_name_beyond_an_edge_is_no_field_of_the_next_row() {
        let board = Board::new(6, 7).unwrap();
        for text in ["h2", "a7", "a0", "z99"] {
            assert!(TypedField::parse(text).is_some(), "{text}");
            assert_eq!(number(text, board), None, "{text}");
        }
    }

    #[test]
    fn other_texts_are_neither() {
        for text in ["", "h", "8h", "hh8", "h+8", "h-8", "h 8", "é8", "-1"] {
            assert_eq!(TypedField::parse(text), None, "{text}");
        }
    }
}
