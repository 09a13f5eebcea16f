//! A game as a log has it, which need not obey the rules.

use crate::rules::{Board, Field, Outcome, Position, Rules};

/// What a log says of how a game has ended for X.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StatedResult {
    Outcome(Outcome),
    /// A result of 0, which is a draw or a loss.
    NoWin,
}

impl StatedResult {
    pub(crate) fn allows(self, outcome: Outcome) -> bool {
        match self {
            Self::Outcome(claimed) => claimed == outcome,
            Self::NoWin => outcome != Outcome::Win,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Outcome(outcome) => outcome.name(),
            Self::NoWin => "no win",
        }
    }
}

/// The field that a log means by `number`, unless that is off the `board`.
pub(crate) fn field_numbered(number: i64, board: Board) -> Option<Field> {
    board.field(usize::try_from(number).ok()?)
}

#[derive(Clone, Debug)]
pub(crate) struct LoggedGame {
    /// The first line of the file has the number 1.
    pub(crate) line: u64,
    pub(crate) result: Option<StatedResult>,
    /// The numbers of the fields as played, which may be off the board.
    pub(crate) numbers: Vec<i64>,
    /// The last number in the columns before the moves.
    pub(super) number_before: Option<i64>,
}

impl LoggedGame {
    /// A game with no columns before its moves.
    pub(crate) fn new(line: u64, result: Option<StatedResult>, numbers: Vec<i64>) -> Self {
        Self {
            line,
            result,
            numbers,
            number_before: None,
        }
    }

    /// The field of each move, or `None` for a number that is off the `board`.
    pub(crate) fn fields(&self, board: Board) -> impl Iterator<Item = Option<Field>> {
        self.numbers
            .iter()
            .map(move |&number| field_numbered(number, board))
    }

    /// How the game ends, if all its moves are legal and the last one ends it.
    pub(super) fn outcome_by(&self, rules: Rules) -> Option<Outcome> {
        let mut position = Position::empty(rules);
        for field in self.fields(rules.board()) {
            position = position.play(field?)?;
        }
        position.outcome()
    }

    /// The result that it states, with `by_the_rules` for what it leaves open.
    pub(crate) fn counted_as(&self, by_the_rules: Option<Outcome>) -> Option<Outcome> {
        match self.result {
            Some(StatedResult::Outcome(outcome)) => Some(outcome),
            _ => by_the_rules.filter(|&outcome| self.allows(outcome)),
        }
    }

    /// Whether it is a whole game by these rules, with the result that it states.
    pub(crate) fn obeys(&self, rules: Rules) -> bool {
        self.outcome_by(rules)
            .is_some_and(|outcome| self.allows(outcome))
    }

    pub(super) fn allows(&self, outcome: Outcome) -> bool {
        self.result.is_none_or(|claim| claim.allows(outcome))
    }

    /// The same game with `offset` added to each number.
    pub(super) fn shifted_by(&self, offset: i64) -> Self {
        let shift = |number: i64| number.saturating_add(offset);
        Self {
            numbers: self.numbers.iter().copied().map(shift).collect(),
            number_before: self.number_before.map(shift),
            ..*self
        }
    }

    /// The same game with these moves.
    pub(super) fn with_numbers(&self, numbers: Vec<i64>) -> Self {
        Self { numbers, ..*self }
    }
}
