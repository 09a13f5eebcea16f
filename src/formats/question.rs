//! The keys that say which question a JSON document answers, and the version that they call for.

use serde::{Deserialize, Serialize};

use crate::rules::{Board, Openings, Question, QuestionError, Rules, RulesError};

/// The newest version of a summary, of exact odds and of a progress file.
pub(crate) const NEWEST_VERSION: u64 = 2;

/// The longest side of a board in version 1 of any file.
const MAX_SIZE_IN_VERSION_1: usize = 10;

/// The lowest version that can hold these openings. Version 1 knows only all fields of an empty
/// square, and its readers would take anything else for that.
pub(super) fn version_for(openings: &Openings) -> u64 {
    let size = openings.board().size();
    let is_old_board = size.is_some_and(|size| size <= MAX_SIZE_IN_VERSION_1);
    if is_old_board && openings.are_whole_board() {
        1
    } else {
        NEWEST_VERSION
    }
}

/// Whether this program can read a document of this version.
pub(super) fn is_known(version: u64) -> bool {
    (1..=NEWEST_VERSION).contains(&version)
}

/// The board, the rules and the position. Earlier files of version 1 have only `size`, `win` and
/// `at_least`.
#[derive(Serialize, Deserialize)]
pub(crate) struct QuestionKeys {
    /// Is null for a rectangle.
    size: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<usize>,
    /// This and `at_least` are null where the rules are not known.
    win: Option<usize>,
    at_least: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<String>,
}

/// Why the keys of a document state no question.
#[derive(Debug, thiserror::Error)]
pub(crate) enum QuestionFlaw {
    #[error("`size`, `rows` and `columns` do not name one board")]
    Board,
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("`from` is impossible: {0}")]
    From(QuestionError),
    #[error("`player` is not the one to move after `from`")]
    Player,
    #[error("`fields` does not hold each field of the {0} board once")]
    NotEachField(Board),
    #[error("`fields` is impossible: {0}")]
    Fields(QuestionError),
}

impl QuestionKeys {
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

    /// Leaves out the keys that earlier files of version 1 lack.
    pub(super) fn keep_first_keys(&mut self) {
        self.rows = None;
        self.columns = None;
        self.from = None;
        self.player = None;
    }

    /// The rules, if they are stated.
    pub(super) fn rules(&self) -> Result<Option<Rules>, QuestionFlaw> {
        let Some(win) = self.win else {
            return Ok(None);
        };
        let rules = Rules::on(self.board()?, win)?;
        Ok(Some(rules.with_at_least(self.at_least.unwrap_or(false))))
    }

    /// The openings of a document of this `version` that has entries for these `fields`.
    pub(super) fn openings(
        &self,
        version: u64,
        fields: &[usize],
    ) -> Result<Openings, QuestionFlaw> {
        let board = self.board()?;
        let moves = self.from.as_deref().unwrap_or_default();
        let position = Openings::after(board, moves).map_err(QuestionFlaw::From)?;
        if let Some(rules) = self.rules()? {
            Question::new(rules, position).map_err(QuestionFlaw::From)?;
        }
        let player = position.player().to_string();
        if self.player.as_ref().is_some_and(|stated| *stated != player) {
            return Err(QuestionFlaw::Player);
        }

        let openings = position.only(fields);
        if version == 1 && !openings.is_ok_and(|openings| openings.are_whole_board()) {
            return Err(QuestionFlaw::NotEachField(board));
        }
        openings.map_err(QuestionFlaw::Fields)
    }

    fn board(&self) -> Result<Board, QuestionFlaw> {
        let rows = self.rows.or(self.size).ok_or(QuestionFlaw::Board)?;
        let columns = self.columns.or(self.size).ok_or(QuestionFlaw::Board)?;
        // Every board allows a line of 1, so this checks the sides alone where `win` is unknown.
        let board = Rules::rectangle(rows, columns, self.win.unwrap_or(1))?.board();
        if self.size.is_some() && self.size != board.size() {
            return Err(QuestionFlaw::Board);
        }
        Ok(board)
    }
}
