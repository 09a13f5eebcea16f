//! The flags that choose a position and its start fields.

use clap::Args;

use super::flags::BoardFlags;
use super::values::{self, FieldList, StartFields};
use crate::diagnostic::Diagnostic;
use crate::rules::{Question, Rules, TypedField};

/// The flag that gives the moves so far.
#[derive(Args)]
pub(super) struct PositionFlag {
    /// The moves so far, X first, as in 4,0 or h8,i9 (a1 is at the bottom left); the player to move takes the start field
    #[arg(long, value_name = "MOVES", value_parser = values::field_list)]
    from: Option<FieldList>,
}

impl PositionFlag {
    /// The moves that were given, if any.
    pub(super) fn moves(&self) -> &[TypedField] {
        self.from.as_ref().map_or(&[], |FieldList(moves)| moves)
    }

    /// The question about every free field of the position.
    pub(super) fn question(&self, rules: Rules) -> Result<Question, Diagnostic> {
        let moves = rules.board().numbers_of(self.moves(), "--from")?;
        Question::after(rules, &moves)
            .map_err(|error| error.as_wrong_moves("--from", rules, &moves))
    }
}

/// The flags that make up a whole question.
#[derive(Args)]
pub(super) struct QuestionFlags {
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    position: PositionFlag,
    /// Only these start fields, as in 0,4 or h8,a1; `distinct` takes one of each class of mirror fields
    #[arg(long, value_name = "FIELDS", value_parser = values::start_fields)]
    fields: Option<StartFields>,
}

impl QuestionFlags {
    /// The question that the flags ask. Plain tic-tac-toe fills in for flags that were left out.
    pub(super) fn question(&self) -> Result<Question, Diagnostic> {
        self.question_or(None)
    }

    /// The question that the flags ask. That of `stored` fills in for flags that were left out.
    pub(super) fn question_or(&self, stored: Option<Question>) -> Result<Question, Diagnostic> {
        let defaults = stored.map(|stored| stored.rules()).unwrap_or_default();
        let rules = self.board.rules_or(defaults.board(), defaults)?;
        let question = self.position.question(rules)?;
        // What was stored fits only its own rules and moves. With others the run cannot go on anyway.
        let stored = stored.filter(|stored| {
            let has_its_moves = self.position.from.is_none() || stored.moves() == question.moves();
            stored.rules() == rules && has_its_moves
        });
        match (&self.fields, stored) {
            (None, Some(stored)) => Ok(stored),
            (None, None) => Ok(question),
            (Some(fields), Some(stored)) => narrowed(stored.with_all_fields(), fields),
            (Some(fields), None) => narrowed(question, fields),
        }
    }
}

fn narrowed(question: Question, fields: &StartFields) -> Result<Question, Diagnostic> {
    match fields {
        StartFields::Distinct => Ok(question.distinct()),
        StartFields::Listed(FieldList(typed)) => only(question, typed, "--fields"),
    }
}

/// Narrows `question` to the start fields that were `typed` as the value of `flag`.
pub(super) fn only(
    question: Question,
    typed: &[TypedField],
    flag: &str,
) -> Result<Question, Diagnostic> {
    let board = question.rules().board();
    let numbers = board.numbers_of(typed, flag)?;
    question
        .only(&numbers)
        .map_err(|error| error.as_wrong_usage(flag, board))
}
