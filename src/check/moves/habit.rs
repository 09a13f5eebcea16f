//! Ways in which a bot may pick a field, such as always the lowest that is free.

use super::situation::Situation;
use crate::rules::{Board, Field, FieldSet, Symmetry};

/// A rule that singles out some of the fields that could be played.
#[derive(Clone, PartialEq)]
pub(super) enum Habit {
    Field(Field),
    /// A class of mirror fields, such as the corners.
    Class(FieldSet),
    Lowest,
    Highest,
    LowerHalf,
    /// The number before the field's is taken. The last field counts as before the first.
    AfterTaken,
    BeforeTaken,
    NextToLastMove,
    /// The field would complete a line of the mover, were it free.
    Winning,
    /// The field would complete a line of the opponent, were it free.
    Blocking,
    /// The field would complete a line of either player, were it free.
    WinningOrBlocking,
    OwnMark,
    OpponentsMark,
    AfterDue,
    BeforeDue,
    /// The row and the column of a field that is due are swapped.
    TransposedDue,
}

impl Habit {
    /// The habits that may make a choice among equal candidates uneven. Those of the single fields
    /// come first, in their order.
    pub(super) fn of_choices(board: Board) -> Vec<Self> {
        let mut habits: Vec<Self> = board.fields().map(Self::Field).collect();
        for class in board.mirror_classes() {
            if class.fields.has_several() {
                habits.push(Self::Class(class.fields));
            }
        }
        habits.extend([
            Self::Lowest,
            Self::Highest,
            Self::LowerHalf,
            Self::AfterTaken,
            Self::BeforeTaken,
            Self::NextToLastMove,
            Self::Winning,
            Self::Blocking,
        ]);
        habits
    }

    /// The habits that may explain a wrong move.
    pub(super) fn of_wrong_moves(board: Board) -> Vec<Self> {
        let mut habits = Self::of_choices(board);
        habits.extend([
            Self::WinningOrBlocking,
            Self::OwnMark,
            Self::OpponentsMark,
            Self::AfterDue,
            Self::BeforeDue,
        ]);
        if board.size().is_some() {
            habits.push(Self::TransposedDue);
        }
        habits
    }

    /// Those of the `options` that a bot with this habit would pick from.
    pub(super) fn picks(&self, situation: &Situation, options: FieldSet) -> FieldSet {
        let board = situation.board();
        let position = &situation.position;
        let mover = situation.mover();
        let completions = |player| {
            let marks = position.marks(player);
            position.rules().completions(marks, options - marks)
        };
        let fields = match *self {
            Self::Field(field) => field.into(),
            Self::Class(fields) => fields,
            Self::Lowest => options.first().into_iter().collect(),
            Self::Highest => {
                let all_but_the_highest = options.lowest(options.len().saturating_sub(1));
                options - all_but_the_highest
            }
            Self::LowerHalf => options.lowest(options.len() / 2),
            Self::AfterTaken => board.rotated(situation.taken(), 1),
            Self::BeforeTaken => board.rotated(situation.taken(), board.field_count() - 1),
            Self::NextToLastMove => neighbours(situation.last_moves[mover.opponent()], board),
            Self::Winning => completions(mover),
            Self::Blocking => completions(mover.opponent()),
            Self::WinningOrBlocking => completions(mover) | completions(mover.opponent()),
            Self::OwnMark => position.marks(mover),
            Self::OpponentsMark => position.marks(mover.opponent()),
            Self::AfterDue => board.rotated(situation.due, 1),
            Self::BeforeDue => board.rotated(situation.due, board.field_count() - 1),
            Self::TransposedDue => {
                board.image_of_set(situation.due, Symmetry::FlipAboutFallingDiagonal)
            }
        };
        fields & options
    }
}

/// The `field` with those that touch it at a side or a corner.
fn neighbours(field: Option<Field>, board: Board) -> FieldSet {
    let mut fields = FieldSet::EMPTY;
    let Some(field) = field else {
        return fields;
    };
    let (row, column) = board.row_and_column(field);
    for near_row in row.saturating_sub(1)..=row + 1 {
        let near_columns = column.saturating_sub(1)..=column + 1;
        let in_row = near_columns.filter_map(|near_column| board.field_at(near_row, near_column));
        fields = fields | in_row.collect();
    }
    fields
}
