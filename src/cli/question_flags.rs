//! The flags that choose a position and its start fields.

use clap::Args;

use super::flags::BoardFlags;
use super::values::{self, FieldNumbers, StartFields};
use crate::diagnostic::Diagnostic;
use crate::rules::{Question, Rules};

/// The flag that gives the moves so far.
#[derive(Args)]
pub(super) struct PositionFlag {
    /// The moves so far, X first, as in 4,0; the player to move takes the start field
    #[arg(long, value_name = "MOVES", value_parser = values::field_numbers)]
    from: Option<FieldNumbers>,
}

impl PositionFlag {
    /// The moves that were given, if any.
    pub(super) fn moves(&self) -> &[usize] {
        self.from.as_ref().map_or(&[], |FieldNumbers(moves)| moves)
    }

    /// The question about every free field of the position.
    pub(super) fn question(&self, rules: Rules) -> Result<Question, Diagnostic> {
        Question::after(rules, self.moves()).map_err(|error| error.as_wrong_usage("--from"))
    }
}

/// The flags that make up a whole question.
#[derive(Args)]
pub(super) struct QuestionFlags {
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    position: PositionFlag,
    /// Only these start fields, as in 0,4; `distinct` takes one of each class of mirror fields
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
        StartFields::Listed(FieldNumbers(numbers)) => question
            .only(numbers)
            .map_err(|error| error.as_wrong_usage("--fields")),
    }
}
