//! The question that the product answers: which field is best to take here?

use super::field::{Field, FieldSet};
use super::openings::{Openings, QuestionError, different_fields};
use super::player::Player;
use super::position::Position;
use super::variant::Rules;

/// Rules, a position, and the start fields that are to be compared.
///
/// The player to move takes a start field, and every answer is given as that player sees it.
/// `Question::from(rules)` asks about all fields of the empty board.
///
/// ```
/// use ttt_stats::{Experiment, Hard, Player, Question, Rules};
///
/// // X took the centre. Does O fare better in a corner or on an edge?
/// let question = Question::after(Rules::default(), &[4])?.only(&[0, 1])?;
/// assert_eq!(question.position().to_move(), Player::O);
///
/// let results = Experiment::of(question, &Hard, &Hard).seed(1).run()?;
/// assert!(results.tallies()[0].losses < results.tallies()[1].losses);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    position: Position,
    openings: Openings,
}

impl Question {
    /// Asks about every field that is free after `moves`. They are field numbers, X's move first.
    ///
    /// # Errors
    /// If a field is off the board or given twice, or if the moves end the game.
    pub fn after(rules: Rules, moves: &[usize]) -> Result<Self, QuestionError> {
        // The position comes first, since a line may have won before the moves fill the board.
        let position = position_after(rules, &different_fields(rules.board(), moves)?)?;
        let openings = Openings::after(rules.board(), moves)?;
        Ok(Self { position, openings })
    }

    /// Asks about `openings`, which must be of the board of `rules`.
    pub(crate) fn new(rules: Rules, openings: Openings) -> Result<Self, QuestionError> {
        let position = position_after(rules, openings.moves())?;
        Ok(Self { position, openings })
    }

    /// Asks only about the start fields with these numbers. A seed gives them the same games as
    /// it does when all fields are played.
    ///
    /// # Errors
    /// If a field is off the board, given twice or taken, or if none is given.
    pub fn only(self, fields: &[usize]) -> Result<Self, QuestionError> {
        let openings = self.openings.only(fields)?;
        Ok(Self { openings, ..self })
    }

    /// Asks only about the lowest of those start fields that are mirror images of each other.
    #[must_use]
    pub fn distinct(self) -> Self {
        let openings = self.openings.distinct();
        Self { openings, ..self }
    }

    /// The position in which a start field is taken.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The moves that lead to the position.
    pub fn moves(&self) -> &[Field] {
        self.openings.moves()
    }

    /// The start fields.
    pub fn fields(&self) -> FieldSet {
        self.openings.fields()
    }

    /// Asks about every free field of the same position.
    pub(crate) fn with_all_fields(self) -> Self {
        let openings = self.openings.with_all_fields();
        Self { openings, ..self }
    }

    /// The start fields after which even a player who wins and blocks has a choice among at least
    /// seven fields. From any other, chance may well give only a handful of different games.
    pub(crate) fn fields_that_leave_a_choice(&self) -> FieldSet {
        const MIN_CHOICES: usize = 7;
        let leaves_a_choice = |&field: &Field| {
            let next = self.position.after(field);
            let threats = next.winning_fields(Player::X) | next.winning_fields(Player::O);
            next.outcome().is_none() && threats.is_empty() && next.free().len() >= MIN_CHOICES
        };
        self.fields().iter().filter(leaves_a_choice).collect()
    }

    pub(crate) fn rules(&self) -> Rules {
        self.position.rules()
    }

    pub(crate) fn openings(&self) -> &Openings {
        &self.openings
    }
}

/// The position after `moves`, none of which may end the game.
fn position_after(rules: Rules, moves: &[Field]) -> Result<Position, QuestionError> {
    let mut position = Position::empty(rules);
    for &field in moves {
        position.take(field);
        if position.outcome().is_some() {
            return Err(QuestionError::GameOver(field));
        }
    }
    Ok(position)
}

/// Asks about every field of the empty board.
impl From<Rules> for Question {
    fn from(rules: Rules) -> Self {
        Self {
            position: Position::empty(rules),
            openings: Openings::of_empty(rules.board()),
        }
    }
}
