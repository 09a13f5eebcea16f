//! The flags that choose a position and its start fields.

use clap::Args;

use super::failure::Failure;
use super::flags::BoardFlags;
use super::values::{self, FieldNumbers, StartFields};
use crate::experiment::Setup;
use crate::rules::{Board, Question, QuestionError, Rules};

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
    pub(super) fn question(&self, rules: Rules) -> Result<Question, Failure> {
        Question::after(rules, self.moves()).map_err(|error| wrong_usage("--from", error))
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
    pub(super) fn question(&self) -> Result<Question, Failure> {
        self.question_or(&Setup::of_board(Board::CLASSIC))
    }

    /// The question that the flags ask. That of `stored` fills in for flags that were left out.
    pub(super) fn question_or(&self, stored: &Setup) -> Result<Question, Failure> {
        let rules = self
            .board
            .rules_or(stored.board(), stored.rules.unwrap_or_default())?;
        let question = self.position.question(rules)?;
        // What was stored fits only its own rules and moves. With others the run cannot go on anyway.
        let stored = stored.question().filter(|stored| {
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

fn narrowed(question: Question, fields: &StartFields) -> Result<Question, Failure> {
    match fields {
        StartFields::Distinct => Ok(question.distinct()),
        StartFields::Listed(FieldNumbers(numbers)) => question
            .only(numbers)
            .map_err(|error| wrong_usage("--fields", error)),
    }
}

/// Words what is wrong with the value of `flag`, with its remedy.
pub(super) fn wrong_usage(flag: &str, error: QuestionError) -> Failure {
    let remedy = match error {
        QuestionError::OffTheBoard { rows, columns, .. } => {
            let last = rows * columns - 1;
            format!("Give a field from 0 to {last}, or another --size.")
        }
        QuestionError::Twice(_) => "Give each field once.".to_owned(),
        QuestionError::GameOver(_) => "Give only the moves before that one.".to_owned(),
        QuestionError::Taken(_) => {
            "A start field must be free after the moves of --from.".to_owned()
        }
        QuestionError::NoField => "Give at least one, or leave out --fields.".to_owned(),
    };
    Failure::usage(format!("{flag}: {error}")).remedy(remedy)
}
