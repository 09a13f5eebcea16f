//! The start fields that are compared, and the marks that are on the board before them.

use super::board::Board;
use super::field::{Field, FieldSet};
use super::player::{PerPlayer, Player};
use super::symmetry::Symmetry;

const MAX_MOVES: usize = Board::LARGEST.field_count();

/// Why moves or start fields make no [`Question`](crate::Question).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_words(|field| field.to_string()))]
#[non_exhaustive]
pub enum QuestionError {
    /// The board has no field with this number.
    #[non_exhaustive]
    OffTheBoard {
        /// The number that was given.
        field: usize,
        /// The rows of the board.
        rows: usize,
        /// The columns of the board.
        columns: usize,
    },
    /// A move or a start field is given twice.
    Twice(Field),
    /// The move on this field ends the game.
    GameOver(Field),
    /// One of the moves has taken this start field.
    Taken(Field),
    /// The list of start fields is empty.
    NoField,
}

impl QuestionError {
    /// The message, in which each field of the board has its `label`.
    pub(super) fn in_words(self, label: impl Fn(Field) -> String) -> String {
        match self {
            Self::OffTheBoard {
                field,
                rows,
                columns,
            } => format!("field {field} is not on the {rows}x{columns} board"),
            Self::Twice(field) => format!("field {} is given twice", label(field)),
            Self::GameOver(field) => {
                let field = label(field);
                format!("the game is already over after the move on field {field}")
            }
            Self::Taken(field) => format!("the start field {} is taken already", label(field)),
            Self::NoField => "there is no start field".to_owned(),
        }
    }
}

/// A board, the moves that have been made on it, and the start fields to try next.
///
/// This is a [`Question`](crate::Question) without its rules, which a file of rows does not state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Openings {
    board: Board,
    /// The first `move_count` of these are the moves so far. An array keeps the type `Copy`.
    moves: [Field; MAX_MOVES],
    move_count: u8,
    /// Has bit N set if `Symmetry::ALL[N]` leaves the marks as they are.
    symmetries: u8,
    /// There is at least one, and all are free.
    fields: FieldSet,
}

impl Openings {
    /// Every field of the empty `board`.
    pub(crate) fn of_empty(board: Board) -> Self {
        Self::after(board, &[]).expect("a board has a field")
    }

    /// Every field that is free after `moves`, of which X makes the first.
    pub(crate) fn after(board: Board, moves: &[usize]) -> Result<Self, QuestionError> {
        let moves = different_fields(board, moves)?;
        let taken: FieldSet = moves.iter().copied().collect();
        let mut openings = Self {
            board,
            moves: [Field(0); MAX_MOVES],
            move_count: moves.len() as u8,
            symmetries: 0,
            fields: board.all() - taken,
        };
        if let Some(&last) = moves.last()
            && openings.fields.is_empty()
        {
            return Err(QuestionError::GameOver(last));
        }
        openings.moves[..moves.len()].copy_from_slice(&moves);

        let marks = openings.marks();
        for &symmetry in board.symmetries() {
            let image = marks.map(|fields| board.image_of_set(fields, symmetry));
            openings.symmetries |= u8::from(image == marks) << symmetry as u8;
        }
        Ok(openings)
    }

    /// The same position with only the start fields that have these `numbers`.
    pub(crate) fn only(self, numbers: &[usize]) -> Result<Self, QuestionError> {
        let fields: FieldSet = different_fields(self.board, numbers)?.into_iter().collect();
        if let Some(taken) = (fields - self.free()).first() {
            return Err(QuestionError::Taken(taken));
        }
        if fields.is_empty() {
            return Err(QuestionError::NoField);
        }
        Ok(Self { fields, ..self })
    }

    /// The same position with only the lowest start field of each class.
    pub(crate) fn distinct(self) -> Self {
        let is_lowest = |&field: &Field| self.mirror_images(field).first() == Some(field);
        Self {
            fields: self.fields.iter().filter(is_lowest).collect(),
            ..self
        }
    }

    /// The same position with every free field as a start field.
    pub(super) fn with_all_fields(self) -> Self {
        Self {
            fields: self.free(),
            ..self
        }
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    /// The moves so far, in the order of play.
    pub(crate) fn moves(&self) -> &[Field] {
        &self.moves[..usize::from(self.move_count)]
    }

    /// The numbers of the moves so far, in the order of play.
    pub(crate) fn move_numbers(&self) -> Vec<usize> {
        self.moves().iter().map(|field| field.index()).collect()
    }

    /// The start fields.
    pub(crate) fn fields(&self) -> FieldSet {
        self.fields
    }

    /// The player who takes the start field, and whose results are counted.
    pub(crate) fn player(&self) -> Player {
        Player::BOTH[self.moves().len() % 2]
    }

    /// The fields that each player has taken by the moves so far.
    pub(crate) fn marks(&self) -> PerPlayer<FieldSet> {
        let moves = self.moves().iter().copied();
        PerPlayer {
            x: moves.clone().step_by(2).collect(),
            o: moves.skip(1).step_by(2).collect(),
        }
    }

    /// The player who has taken `field` by the moves so far.
    #[cfg(feature = "chart")]
    pub(crate) fn owner(&self, field: Field) -> Option<Player> {
        let turn = self.moves().iter().position(|&taken| taken == field)?;
        Some(Player::BOTH[turn % 2])
    }

    /// The fields that the moves so far have left free, whether they are start fields or not.
    pub(crate) fn free(&self) -> FieldSet {
        let marks = self.marks();
        self.board.all() - marks.x - marks.o
    }

    /// Whether these are all fields of an empty board.
    pub(crate) fn are_whole_board(&self) -> bool {
        self.fields == self.board.all()
    }

    /// Whether every free field is a start field or a mirror image of one.
    pub(crate) fn stand_for_all_free_fields(&self) -> bool {
        let has_image = |field: Field| !self.mirror_images(field).is_empty();
        self.free().iter().all(has_image)
    }

    /// The start fields among `field` and its mirror images. Only those ways to turn or flip the
    /// board count that leave the marks as they are.
    pub(crate) fn mirror_images(&self, field: Field) -> FieldSet {
        self.all_mirror_images(field) & self.fields
    }

    /// The same with those mirror images that are no start fields.
    pub(crate) fn all_mirror_images(&self, field: Field) -> FieldSet {
        self.symmetries()
            .map(|symmetry| self.board.image(field, symmetry))
            .collect()
    }

    /// The ways to turn or flip the board that leave the marks as they are.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let keeps_marks = |&symmetry: &Symmetry| (self.symmetries >> symmetry as u8) & 1 == 1;
        Symmetry::ALL.into_iter().filter(keeps_marks)
    }

    /// Whether the position is as symmetric as the empty board.
    pub(crate) fn has_all_symmetries(&self) -> bool {
        self.symmetries().count() == self.board.symmetries().len()
    }
}

/// The fields with these `numbers`, which must be on the board and differ from each other.
pub(super) fn different_fields(
    board: Board,
    numbers: &[usize],
) -> Result<Vec<Field>, QuestionError> {
    let mut fields: Vec<Field> = Vec::new();
    for &number in numbers {
        let field = board.field(number).ok_or(QuestionError::OffTheBoard {
            field: number,
            rows: board.rows(),
            columns: board.columns(),
        })?;
        if fields.contains(&field) {
            return Err(QuestionError::Twice(field));
        }
        fields.push(field);
    }
    Ok(fields)
}
