//! The kinds of faults in a log, and what is reported of each.

use crate::check::diagnosis::Cause;
use crate::formats::move_log::{Function, StatedResult, field_numbered};
use crate::rules::{Board, Field, FieldSet, Player, Position, Rules};

/// Of more fields that were due, none is singled out.
const MAX_FIELDS_AT_ISSUE: usize = 10;

/// The faults that one move or one answer proves, in the order of the report. Broken rules come first,
/// since a bot relies on them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FaultKind {
    MissedWinner,
    FalseWinner,
    OverlookedWin,
    FalseWin,
    TakenField,
    AfterTheEnd,
    Unfinished,
    WrongResult,
    MissedWin,
    MissedBlock,
    NotACandidate,
}

impl FaultKind {
    /// In the order of their declaration.
    pub(super) const ALL: [Self; 11] = [
        Self::MissedWinner,
        Self::FalseWinner,
        Self::OverlookedWin,
        Self::FalseWin,
        Self::TakenField,
        Self::AfterTheEnd,
        Self::Unfinished,
        Self::WrongResult,
        Self::MissedWin,
        Self::MissedBlock,
        Self::NotACandidate,
    ];

    /// The name in the JSON and in the report.
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::MissedWinner => "missed-winner",
            Self::FalseWinner => "false-winner",
            Self::OverlookedWin => "overlooked-win",
            Self::FalseWin => "false-win",
            Self::TakenField => "taken-field",
            Self::AfterTheEnd => "after-the-end",
            Self::Unfinished => "unfinished",
            Self::WrongResult => "wrong-result",
            Self::MissedWin => "missed-win",
            Self::MissedBlock => "missed-block",
            Self::NotACandidate => "not-a-candidate",
        }
    }

    /// The function that has this fault, in a game that course.c has played.
    pub(super) fn function(self) -> Function {
        match self {
            Self::MissedWinner
            | Self::FalseWinner
            | Self::AfterTheEnd
            | Self::Unfinished
            | Self::WrongResult => Function::CheckWin,
            Self::OverlookedWin | Self::FalseWin => Function::Policy,
            Self::TakenField | Self::MissedWin | Self::MissedBlock | Self::NotACandidate => {
                Function::HardBot
            }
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
    /// The code of the character that `check_win` has returned.
    Character(i64),
    /// The result that the line states.
    Result(StatedResult),
    /// The line ends, and states no result.
    Nothing,
}

impl PlayedMove {
    pub(super) fn of_number(number: i64, board: Board) -> Self {
        field_numbered(number, board).map_or(Self::OffTheBoard(number), Self::Field)
    }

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
            Self::Character(_) | Self::Result(_) | Self::Nothing => None,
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
    /// The sign that `policy` was given.
    pub(super) sign: Option<Player>,
}

/// A [`Place`] that is kept to be shown.
#[derive(Clone)]
pub(crate) struct Example {
    pub(crate) line: u64,
    pub(crate) moves: Vec<Field>,
    pub(super) played: PlayedMove,
    pub(super) expected: FieldSet,
    pub(super) sign: Option<Player>,
}

impl Example {
    pub(super) fn of(place: Place<'_>) -> Self {
        Self {
            line: place.line,
            moves: place.moves.to_vec(),
            played: place.played,
            expected: place.expected,
            sign: place.sign,
        }
    }

    /// The field that was played, and those that were due unless they are too many to be listed.
    pub(crate) fn fields_at_issue(&self) -> FieldSet {
        let is_listed = self.expected.len() <= MAX_FIELDS_AT_ISSUE;
        let due = self.expected.iter().filter(|_| is_listed);
        due.chain(self.played.field()).collect()
    }

    /// The position after the moves.
    pub(crate) fn position(&self, rules: Rules) -> Position {
        position_after(&self.moves, rules)
    }
}

/// The position after legal `moves` on an empty board.
pub(super) fn position_after(moves: &[Field], rules: Rules) -> Position {
    let mut position = Position::empty(rules);
    for &field in moves {
        position.take(field);
    }
    position
}

/// Keeps the first of the places with the fewest moves.
#[derive(Default)]
pub(super) struct Simplest(pub(super) Option<Example>);

impl Simplest {
    #[inline]
    pub(super) fn offer(&mut self, place: Place<'_>) {
        let is_simpler = |kept: &Example| place.moves.len() < kept.moves.len();
        if self.0.as_ref().is_none_or(is_simpler) {
            self.0 = Some(Example::of(place));
        }
    }
}

/// One kind of fault that a log has.
pub(crate) struct Fault {
    pub(crate) id: &'static str,
    /// A log of games alone does not tell it.
    pub(crate) function: Option<Function>,
    /// The cases. For an uneven choice, it is the number of choices that were tested.
    pub(crate) count: u64,
    /// One sentence on what happened, and on what the cases share.
    pub(crate) text: String,
    /// A fault that is on no board has none.
    pub(crate) exhibit: Option<Exhibit>,
}

impl Fault {
    /// A fault of the whole log, which no board shows.
    pub(in crate::check) fn of_cause(cause: &Cause) -> Self {
        Self {
            id: cause.id,
            function: None,
            count: 1,
            text: cause.text(),
            exhibit: None,
        }
    }
}

/// The example of a fault, with one sentence on what was played in it and what was due.
pub(crate) struct Exhibit {
    pub(crate) example: Example,
    pub(crate) text: String,
}

impl Exhibit {
    /// Puts the place of the `example` in front of its `story`.
    pub(super) fn new(example: Example, story: &str) -> Self {
        let line = example.line;
        let text = if example.moves.is_empty() {
            format!("Line {line}: {story}.")
        } else {
            let moves = spaced(example.moves.iter().copied());
            format!("Line {line}, after {moves}: {story}.")
        };
        Self { example, text }
    }
}

/// The numbers of fields as a log has them.
pub(super) fn spaced(fields: impl Iterator<Item = Field>) -> String {
    let numbers: Vec<String> = fields.map(|field| field.to_string()).collect();
    numbers.join(" ")
}
