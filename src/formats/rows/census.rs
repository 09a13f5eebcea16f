//! Counts rows by field number, and finds the board that those numbers mean.

use std::fmt;
use std::ops::RangeInclusive;

use super::error::{Problem, ReadError};
use super::limits::HIGHEST_FIELD;
use super::order::RowOrder;
use crate::rules::{Board, FieldSet};
use crate::sim::Tally;
use crate::text::grouped;

/// What a file of rows says.
pub(crate) struct Rows {
    pub(crate) board: Board,
    pub(crate) tallies: Vec<Tally>,
    pub(crate) warnings: Vec<Warning>,
    /// Which columns were used, where there are more than two.
    pub(crate) choice: Option<String>,
    pub(crate) order: Option<RowOrder>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Warning {
    Shifted(Board),
    Unequal { fewest: u64, most: u64 },
    NoGames(FieldSet),
    UnusedWinCode,
    UnusedDrawCode,
    ManyResults,
    HeaderCounted,
    Footer(u64),
    OptionsIgnored,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Shifted(board) => {
                let count = board.field_count();
                write!(
                    formatter,
                    "the fields are numbered 1 to {count}; they are shifted down to 0 to {}",
                    count - 1
                )
            }
            Self::Unequal { fewest, most } => write!(
                formatter,
                "the games per field are unequal, from {} to {}\n  \
                 Rates are per field, so they still compare, unless rows were lost or draws left out.",
                grouped(fewest),
                grouped(most)
            ),
            Self::NoGames(fields) => {
                let numbering = if fields.indices().contains(&0) {
                    ", or numbered from 1"
                } else {
                    ""
                };
                write!(
                    formatter,
                    "there are no games for {}\n  Is the file cut off{numbering}?",
                    fields.in_words()
                )
            }
            Self::ManyResults => {
                write!(
                    formatter,
                    "the column of results holds many different values; is each line one game?"
                )
            }
            Self::HeaderCounted => write!(
                formatter,
                "line 1 was counted as a game, but may be the header 0,1 that pandas writes\n  If so, delete it."
            ),
            Self::Footer(line) => {
                write!(
                    formatter,
                    "the text from line {line} on is no row, and was skipped"
                )
            }
            Self::UnusedWinCode => {
                write!(
                    formatter,
                    "no row has the result that was given for a win, so X won no game"
                )
            }
            Self::UnusedDrawCode => {
                write!(formatter, "no row has the result that was given for a draw")
            }
            Self::OptionsIgnored => {
                write!(
                    formatter,
                    "it is a summary, so the options for rows have no effect"
                )
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Seen {
    games: u64,
    wins: u64,
    draws: u64,
    first_line: u64,
    last_line: u64,
}

pub(super) struct Census([Seen; HIGHEST_FIELD + 1]);

impl Census {
    pub(super) fn new() -> Self {
        Self([Seen::default(); HIGHEST_FIELD + 1])
    }

    pub(super) fn add(&mut self, field: usize, games: u64, wins: u64, line: u64) {
        let entry = &mut self.0[field];
        entry.first_line = if entry.games == 0 {
            line
        } else {
            line.min(entry.first_line)
        };
        entry.last_line = entry.last_line.max(line + games - 1);
        entry.games += games;
        entry.wins += wins;
    }

    /// One of the games that are added is a draw.
    pub(super) fn note_draw(&mut self, field: usize) {
        self.0[field].draws += 1;
    }

    pub(super) fn highest_field(&self) -> usize {
        self.0
            .iter()
            .rposition(|entry| entry.games > 0)
            .unwrap_or(0)
    }

    /// From the first row to the last.
    pub(super) fn lines(&self) -> RangeInclusive<u64> {
        let seen = || self.0.iter().filter(|entry| entry.games > 0);
        seen().map(|entry| entry.first_line).min().unwrap_or(0)
            ..=seen().map(|entry| entry.last_line).max().unwrap_or(0)
    }

    /// Whether a field has games, but fewer than another.
    pub(super) fn lacks_games(&self, field: usize) -> bool {
        self.0
            .iter()
            .any(|other| (1..other.games).contains(&self.0[field].games))
    }

    /// Whether the rows give every field of a board the same games.
    pub(super) fn is_even(&self) -> bool {
        self.rows(None).is_ok_and(|rows| {
            rows.tallies
                .iter()
                .all(|tally| tally.games() == rows.tallies[0].games())
        })
    }

    pub(super) fn rows(&self, stated: Option<Board>) -> Result<Rows, ReadError> {
        let highest = self.highest_field();
        let has_all = |entries: &[Seen]| entries.iter().all(|entry| entry.games > 0);
        let shifted = self.0[0].games == 0
            && match stated {
                Some(board) => highest == board.field_count(),
                None => {
                    highest == 9 || (board_with(highest).is_some() && has_all(&self.0[1..=highest]))
                }
            };
        let entries = &self.0[usize::from(shifted)..];
        let seen = &entries[..=highest - usize::from(shifted)];
        // X always wins on the two smallest boards, so a lost game betrays a cut-off 3x3 file.
        let possible = |board: &Board| {
            *board >= Board::CLASSIC || seen.iter().all(|entry| entry.wins == entry.games)
        };
        let complete = board_with(seen.len())
            .filter(|_| has_all(seen))
            .filter(possible);
        let board = stated.or(complete).unwrap_or(Board::CLASSIC);

        let outside = self
            .0
            .iter()
            .enumerate()
            .skip(board.field_count() + usize::from(shifted));
        if let Some((field, entry)) = outside
            .filter(|(_, entry)| entry.games > 0)
            .min_by_key(|(_, entry)| entry.first_line)
        {
            let problem = match stated {
                Some(board) => Problem::OffTheBoard { field, board },
                None => Problem::UnknownBoard { field, highest },
            };
            return Err(ReadError::at_line(entry.first_line, "", problem));
        }

        let tallies: Vec<Tally> = (entries[..board.field_count()].iter())
            .map(|entry| Tally {
                wins: entry.wins,
                draws: entry.draws,
                losses: entry.games - entry.wins - entry.draws,
            })
            .collect();
        let games = || {
            tallies
                .iter()
                .map(|tally| tally.games())
                .filter(|&games| games > 0)
        };
        let (fewest, most) = (games().min().unwrap_or(0), games().max().unwrap_or(0));
        let unplayed: FieldSet = board
            .fields()
            .filter(|field| tallies[field.index()].games() == 0)
            .collect();
        let warnings = [
            shifted.then_some(Warning::Shifted(board)),
            (fewest != most).then_some(Warning::Unequal { fewest, most }),
            (!unplayed.is_empty()).then_some(Warning::NoGames(unplayed)),
        ];
        Ok(Rows {
            board,
            tallies,
            warnings: warnings.into_iter().flatten().collect(),
            choice: None,
            order: None,
        })
    }
}

fn board_with(fields: usize) -> Option<Board> {
    Board::new(fields.isqrt()).filter(|board| board.field_count() == fields)
}
