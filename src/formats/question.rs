//! The keys that say which question a JSON document answers.

use serde::{Deserialize, Serialize};

use super::damage::Damage;
use crate::rules::{Board, Openings, Question, Rules};

/// The version of a summary, of exact odds and of a progress file. Version 1 knows only all fields
/// of an empty square.
pub(crate) const VERSION: u64 = 2;

/// The board, the rules and the position. Earlier files of version 1 have only `size`, `win` and
/// `at_least`.
#[derive(Serialize, Deserialize)]
pub(crate) struct QuestionKeys {
    /// Is null for a rectangle.
    size: Option<usize>,
    rows: Option<usize>,
    columns: Option<usize>,
    /// This and `at_least` are null where the rules are not known.
    win: Option<usize>,
    at_least: Option<bool>,
    from: Option<Vec<usize>>,
    player: Option<String>,
}

impl QuestionKeys {
    #[cfg(feature = "cli")]
    pub(crate) fn of(question: &Question) -> Self {
        Self::new(question.openings(), Some(question.rules()))
    }

    pub(super) fn new(openings: &Openings, rules: Option<Rules>) -> Self {
        let board = openings.board();
        Self {
            size: board.size(),
            rows: Some(board.rows()),
            columns: Some(board.columns()),
            win: rules.map(Rules::win),
            at_least: rules.map(Rules::at_least),
            from: Some(openings.move_numbers()),
            player: Some(openings.player().to_string()),
        }
    }

    /// The rules, if they are stated.
    pub(super) fn rules(&self) -> Result<Option<Rules>, Damage> {
        let Some(win) = self.win else {
            return Ok(None);
        };
        let rules = Rules::on(self.board()?, win)?;
        Ok(Some(rules.with_at_least(self.at_least.unwrap_or(false))))
    }

    /// The question of a document that must state its rules, and has entries for these `fields`.
    #[cfg(feature = "cli")]
    pub(super) fn question(&self, fields: &[usize]) -> Result<Question, Damage> {
        let no_rules = || Damage::Contradiction("`win` is missing".to_owned());
        let rules = self.rules()?.ok_or_else(no_rules)?;
        Question::new(rules, self.openings(fields)?).map_err(Damage::From)
    }

    /// Refuses `fields` that version 1 of a summary or of exact odds cannot have.
    pub(super) fn check_fields(&self, version: u64, fields: &[usize]) -> Result<(), Damage> {
        let position = self.position()?;
        let is_whole_board = position
            .only(fields)
            .is_ok_and(|openings| openings.are_whole_board());
        if version == 1 && !is_whole_board {
            return Err(Damage::NotEachField(position.board()));
        }
        Ok(())
    }

    /// The openings of a document that has entries for these `fields`.
    pub(super) fn openings(&self, fields: &[usize]) -> Result<Openings, Damage> {
        self.position()?.only(fields).map_err(Damage::Fields)
    }

    /// All free fields of the position.
    fn position(&self) -> Result<Openings, Damage> {
        let board = self.board()?;
        let moves = self.from.as_deref().unwrap_or_default();
        let position = Openings::after(board, moves).map_err(Damage::From)?;
        if let Some(rules) = self.rules()? {
            Question::new(rules, position).map_err(Damage::From)?;
        }
        let player = position.player().to_string();
        if self.player.as_ref().is_some_and(|stated| *stated != player) {
            return Err(Damage::Player);
        }
        Ok(position)
    }

    fn board(&self) -> Result<Board, Damage> {
        let rows = self.rows.or(self.size).ok_or(Damage::Board)?;
        let columns = self.columns.or(self.size).ok_or(Damage::Board)?;
        // Every board allows a line of 1, so this checks the sides alone where `win` is unknown.
        let board = Rules::rectangle(rows, columns, self.win.unwrap_or(1))?.board();
        if self.size.is_some() && self.size != board.size() {
            return Err(Damage::Board);
        }
        Ok(board)
    }
}
