//! Finds the board that the field numbers of a file mean, and puts the counts on its fields.

use super::counts::{FieldCount, FieldCounts};
use crate::formats::table::{Problem, ReadError, Warning};
use crate::rules::{Board, FieldSet, Outcome};
use crate::sim::Tally;

/// The games of a file, on the fields of its board.
pub(super) struct BoardTallies {
    pub(super) board: Board,
    /// A tally for each field of the board.
    pub(super) tallies: Vec<Tally>,
    /// The number that the file gives to the first field, which is 0 or 1.
    first_number: usize,
}

impl BoardTallies {
    /// Puts the counts on the board that the user has `stated`, or else on the one that they fill.
    /// It fails if a field is not on that board.
    pub(super) fn new(counts: &FieldCounts, stated: Option<Board>) -> Result<Self, ReadError> {
        let highest = counts.highest_field();
        let first_number = usize::from(is_numbered_from_one(counts, stated));
        let board = stated
            .or_else(|| board_filled_by(&counts.by_field()[first_number..=highest]))
            .unwrap_or(Board::CLASSIC);
        let numbers_on_board = first_number..first_number + board.field_count();

        let first_off_the_board = (numbers_on_board.end..=highest)
            .filter(|&field| counts.by_field()[field].has_games())
            .min_by_key(|&field| counts.by_field()[field].first_line);
        if let Some(field) = first_off_the_board {
            let problem = match stated {
                Some(board) => Problem::OffTheBoard {
                    field: field as i64,
                    board,
                },
                None => Problem::UnknownBoard { field, highest },
            };
            let line = counts.by_field()[field].first_line;
            return Err(ReadError::at_line(line, "", problem));
        }

        let on_board = &counts.by_field()[numbers_on_board];
        Ok(Self {
            board,
            tallies: on_board.iter().map(FieldCount::tally).collect(),
            first_number,
        })
    }

    pub(super) fn total_games(&self) -> u64 {
        self.games().sum()
    }

    pub(super) fn every_field_has_games(&self) -> bool {
        self.games().all(|games| games > 0)
    }

    /// Counts the games that are missing for every field to have as many as the one with the most.
    pub(super) fn missing_games(&self) -> u64 {
        let most = self.games().max().unwrap_or(0);
        self.games().map(|games| most - games).sum()
    }

    /// Whether the first field has exactly one game more than each of the others, which have some.
    pub(super) fn first_field_has_extra_game(&self) -> bool {
        let [first, others @ ..] = self.tallies.as_slice() else {
            return false;
        };
        let has_one_fewer = |other: &Tally| other.games() + 1 == first.games();
        !others.is_empty() && first.games() > 1 && others.iter().all(has_one_fewer)
    }

    /// Takes a game of the first field out of the counts.
    pub(super) fn forget_first_game(&mut self, outcome: Outcome) {
        let tally = &mut self.tallies[0];
        match outcome {
            Outcome::Win => tally.wins -= 1,
            Outcome::Draw => tally.draws -= 1,
            Outcome::Loss => tally.losses -= 1,
        }
    }

    /// The warnings about the numbering of the fields and about their numbers of games.
    pub(super) fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if self.first_number == 1 {
            warnings.push(Warning::Shifted(self.board));
        }

        let fewest = self.games().filter(|&games| games > 0).min().unwrap_or(0);
        let most = self.games().max().unwrap_or(0);
        if fewest != most {
            warnings.push(Warning::Unequal { fewest, most });
        }

        let unplayed: FieldSet = self
            .board
            .fields()
            .filter(|field| self.tallies[field.index()].games() == 0)
            .collect();
        if !unplayed.is_empty() {
            warnings.push(Warning::NoGames(unplayed));
        }
        warnings
    }

    fn games(&self) -> impl Iterator<Item = u64> {
        self.tallies.iter().map(|tally| tally.games())
    }
}

fn is_numbered_from_one(counts: &FieldCounts, stated: Option<Board>) -> bool {
    if counts.by_field()[0].has_games() {
        return false;
    }
    let highest = counts.highest_field();
    if let Some(board) = stated {
        return highest == board.field_count();
    }
    // 3x3 is assumed anyway, so it may have fields without games. Another board must be filled.
    if highest == Board::CLASSIC.field_count() {
        return true;
    }
    board_with_fields(highest).is_some() && all_have_games(&counts.by_field()[1..=highest])
}

/// Finds the board that has a field for each of these counts, provided that all have games.
fn board_filled_by(counts: &[FieldCount]) -> Option<Board> {
    let board = board_with_fields(counts.len())?;
    // X always wins on the two smallest boards, so a lost game betrays a cut-off 3x3 file.
    let is_cut_off = board.field_count() < Board::CLASSIC.field_count()
        && counts.iter().any(|count| count.wins < count.games);
    (all_have_games(counts) && !is_cut_off).then_some(board)
}

fn board_with_fields(field_count: usize) -> Option<Board> {
    Board::square(field_count.isqrt()).filter(|board| board.field_count() == field_count)
}

fn all_have_games(counts: &[FieldCount]) -> bool {
    counts.iter().all(FieldCount::has_games)
}
