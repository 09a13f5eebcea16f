//! A user's file: rows, a summary or exact odds, told apart by content.

use std::io::{Cursor, Read};
use std::path::Path;

use super::odds_reader::{self, OddsError, StoredOdds};
use super::rows::{self, ReadError, ReadOptions, Refusal, RowOrder, Warning};
use super::summary::{self, OpenError};
use crate::analysis::Metric;
use crate::experiment::{Results, Setup};
use crate::rules::Board;
use crate::sim::Shard;
use crate::storage::FileError;
use crate::text;

const HEAD_BYTES: u64 = 64 * 1024;

#[derive(Debug)]
pub(crate) enum InputError {
    Open(OpenError),
    Rows(Box<Refusal>),
    Odds(OddsError),
    OnlyShard(Shard),
    /// The summary is of this board, and not of the one that was stated.
    OtherBoard(Board),
}

/// What a user's file holds.
pub(crate) enum Content {
    Games(Box<Input>),
    ExactOdds(StoredOdds),
}

/// The results of a whole run, and what the user should know about the file.
pub(crate) struct Input {
    pub(crate) results: Results,
    pub(crate) warnings: Vec<Warning>,
    /// Which columns were used, where there are more than two.
    pub(crate) choice: Option<String>,
    pub(crate) order: Option<RowOrder>,
}

pub(crate) fn read(
    bytes: impl Read,
    name: &Path,
    options: &ReadOptions,
) -> Result<Content, InputError> {
    let unreadable = |cause| InputError::Open(FileError::reading(name, cause).into());
    let (mut text, mut head) = (text::decoded(bytes).map_err(unreadable)?, Vec::new());
    text.by_ref()
        .take(HEAD_BYTES)
        .read_to_end(&mut head)
        .map_err(unreadable)?;
    // `{0, 1}` is meant as a row.
    let inside = head
        .trim_ascii_start()
        .strip_prefix(b"{")
        .map(|rest| rest.trim_ascii_start().first());
    let is_json = inside.is_some_and(|first| !matches!(first, Some(b'0'..=b'9' | b'{')));
    let is_odds = is_json && odds_reader::looks_like_odds(&head);
    let text = Cursor::new(head).chain(text);
    if is_odds {
        return read_odds(text, name, options);
    }
    if !is_json {
        let rows = rows::read_rows(text, options).map_err(|error| match error {
            ReadError::Io(cause) => unreadable(cause),
            ReadError::Content(refusal) => InputError::Rows(refusal),
        })?;
        let mut results = Results::new(Setup::of_board(rows.board), rows.tallies, Metric::Wins);
        results.knows_draws = options.draw_code.is_some();
        return Ok(Content::Games(Box::new(Input {
            results,
            warnings: rows.warnings,
            choice: rows.choice,
            order: rows.order,
        })));
    }
    let results = summary::read(text, name).map_err(InputError::Open)?;
    match (results.share, results.setup.board) {
        (Some(share), _) => Err(InputError::OnlyShard(share.shard)),
        (_, board) if options.board.is_some_and(|stated| stated != board) => {
            Err(InputError::OtherBoard(board))
        }
        _ => {
            let ignored = (options.win_code.is_some()
                || options.draw_code.is_some()
                || options.columns.is_some())
            .then_some(Warning::OptionsIgnored);
            Ok(Content::Games(Box::new(Input {
                results,
                warnings: ignored.into_iter().collect(),
                choice: None,
                order: None,
            })))
        }
    }
}

fn read_odds(text: impl Read, name: &Path, options: &ReadOptions) -> Result<Content, InputError> {
    let odds = odds_reader::read(text, name).map_err(InputError::Odds)?;
    let board = odds.solution.rules.board();
    if options.board.is_some_and(|stated| stated != board) {
        return Err(InputError::OtherBoard(board));
    }
    Ok(Content::ExactOdds(odds))
}
