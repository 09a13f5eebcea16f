//! The kinds of faults in a log, and what is reported of each.

use crate::formats::move_log::StatedResult;
use crate::rules::{Field, FieldSet, Position, Rules};

/// The faults, in the order of the report. Broken rules come first, since a bot relies on them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FaultKind {
    TakenField,
    AfterTheEnd,
    Unfinished,
    WrongResult,
    MissedWin,
    MissedBlock,
    NotACandidate,
    UnevenChoice,
}

impl FaultKind {
    /// The kinds that a single game can prove, in the order of their declaration.
    pub(super) const PROVABLE: [Self; 7] = [
        Self::TakenField,
        Self::AfterTheEnd,
        Self::Unfinished,
        Self::WrongResult,
        Self::MissedWin,
        Self::MissedBlock,
        Self::NotACandidate,
    ];

    /// The name in the JSON and in the report.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::TakenField => "taken-field",
            Self::AfterTheEnd => "after-the-end",
            Self::Unfinished => "unfinished",
            Self::WrongResult => "wrong-result",
            Self::MissedWin => "missed-win",
            Self::MissedBlock => "missed-block",
            Self::NotACandidate => "not-a-candidate",
            Self::UnevenChoice => "uneven-choice",
        }
    }

    /// Whether the fault is a legal move that the bot should not have made.
    pub(super) fn is_miss(self) -> bool {
        matches!(
            self,
            Self::MissedWin | Self::MissedBlock | Self::NotACandidate
        )
    }
}

/// What a log has in the place of a fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlayedMove {
    Field(Field),
    OffTheBoard(i64),
    /// The result that the line states.
    Result(StatedResult),
    /// The line ends, and states no result.
    Nothing,
}

impl PlayedMove {
    pub(super) fn field(self) -> Option<Field> {
        match self {
            Self::Field(field) => Some(field),
            _ => None,
        }
    }

    /// The number that was played, if this is a move.
    pub(super) fn number(self) -> Option<i64> {
        match self {
            Self::Field(field) => Some(field.index() as i64),
            Self::OffTheBoard(number) => Some(number),
            Self::Result(_) | Self::Nothing => None,
        }
    }
}

/// One place in a log, as the referee sees it while it follows the game.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) line: u64,
    /// The moves before it.
    pub(super) moves: &'a [Field],
    pub(super) played: PlayedMove,
    /// The fields that a correct bot may take. There are none once the game is over.
    pub(super) expected: FieldSet,
}

/// A [`Place`] that is kept to be shown.
#[derive(Clone)]
pub(crate) struct Example {
    pub(crate) line: u64,
    pub(crate) moves: Vec<Field>,
    pub(super) played: PlayedMove,
    pub(super) expected: FieldSet,
}

impl Example {
    pub(super) fn of(place: Place<'_>) -> Self {
        Self {
            line: place.line,
            moves: place.moves.to_vec(),
            played: place.played,
            expected: place.expected,
        }
    }

    /// The position after the moves.
    pub(crate) fn position(&self, rules: Rules) -> Position {
        let empty = Position::empty(rules);
        self.moves.iter().copied().fold(empty, Position::after)
    }
}

/// Keeps the first of the places with the fewest moves.
#[derive(Default)]
pub(super) struct Simplest(pub(super) Option<Example>);

impl Simplest {
    pub(super) fn offer(&mut self, place: Place<'_>) {
        let is_simpler = |kept: &Example| place.moves.len() < kept.moves.len();
        if self.0.as_ref().is_none_or(is_simpler) {
            self.0 = Some(Example::of(place));
        }
    }
}

/// One kind of fault that a log has.
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    /// The cases. For an uneven choice, it is the number of choices that were tested.
    pub(crate) count: u64,
    /// One sentence on what happened, and on what all cases share.
    pub(crate) text: String,
    pub(crate) example: Example,
    /// One sentence on what was played in the example, and what was due.
    pub(crate) example_text: String,
}
