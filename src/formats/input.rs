//! Reads a user's file, which holds rows, a JSON summary or exact odds. Its content decides which.

use std::io::{self, Cursor, Read};
use std::path::Path;

use super::odds_reader::{self, OddsError, StoredOdds};
use super::rows::{self, ReadError, ReadOptions, Refusal, RowOrder, Rows, Warning};
use super::summary::{self, OpenError};
use crate::analysis::Metric;
use crate::experiment::{Results, Setup};
use crate::rules::{Board, Openings, QuestionError};
use crate::sim::Shard;
use crate::storage::FileError;
use crate::text;

/// This much of a file is looked at to tell JSON from rows.
const PEEK_BYTES: u64 = 64 * 1024;

/// Why a user's file cannot be used.
#[derive(Debug)]
pub(crate) enum InputError {
    /// The file cannot be read, or is a damaged summary.
    Open(OpenError),
    /// The file is taken for rows, and something is wrong with them.
    Rows(Box<Refusal>),
    /// The file is taken for exact odds, and something is wrong with them.
    Odds(OddsError),
    /// The summary holds only this shard of a run.
    OnlyShard(Shard),
    /// The file is of this board, and not of the one that the user stated.
    OtherBoard(Board),
    /// The file names another position than the one that the user stated.
    OtherPosition,
    /// The moves that the user stated do not go with the rows.
    From(QuestionError),
}

/// What a user's file holds.
pub(crate) enum Content {
    Games(Box<Input>),
    ExactOdds(Box<StoredOdds>),
}

/// The results of a whole run, and what the user should know about the file.
pub(crate) struct Input {
    pub(crate) results: Results,
    pub(crate) is_summary: bool,
    /// The index of the run among those of the options that has told the question of these rows.
    pub(crate) run: Option<usize>,
    pub(crate) warnings: Vec<Warning>,
    /// A note on which columns were read, where there are more than two.
    pub(crate) choice: Option<String>,
    /// The order of the rows, if the file has rows and the options ask for it.
    pub(crate) order: Option<RowOrder>,
}

/// Reads a user's file from `bytes`. The `name` of the file is used only in errors.
pub(crate) fn read(
    bytes: impl Read,
    name: &Path,
    options: &ReadOptions,
) -> Result<Content, InputError> {
    let mut text = text::decoded(bytes).map_err(|cause| unreadable(name, cause))?;
    let mut start = Vec::new();
    text.by_ref()
        .take(PEEK_BYTES)
        .read_to_end(&mut start)
        .map_err(|cause| unreadable(name, cause))?;
    let is_json = starts_like_json(&start);
    let is_odds = is_json && odds_reader::looks_like_odds(&start);

    // Standard input cannot be rewound, so the start is put back in front of the rest.
    let whole_text = Cursor::new(start).chain(text);
    if is_odds {
        let odds = read_odds(whole_text, name, options)?;
        return Ok(Content::ExactOdds(Box::new(odds)));
    }
    let input = if is_json {
        read_summary(whole_text, name, options)?
    } else {
        read_rows(whole_text, name, options)?
    };
    Ok(Content::Games(Box::new(input)))
}

fn starts_like_json(text: &[u8]) -> bool {
    let Some(after_brace) = text.trim_ascii_start().strip_prefix(b"{") else {
        return false;
    };
    // `{0, 1}` and `{{0, 1}, ...` are meant as rows.
    let next = after_brace.trim_ascii_start().first();
    !matches!(next, Some(b'0'..=b'9' | b'{'))
}

fn read_rows(text: impl Read, name: &Path, options: &ReadOptions) -> Result<Input, InputError> {
    let rows = rows::read_rows(text, options).map_err(|error| match error {
        ReadError::Io(cause) => unreadable(name, cause),
        ReadError::Content(refusal) => InputError::Rows(refusal),
    })?;
    let run = rows.run.map(|index| &options.runs[index]);
    let openings = match run {
        Some(run) => run.setup.openings,
        None => openings_of(&rows, &options.from).map_err(InputError::From)?,
    };
    let mut warnings = rows.warnings;
    // Only a start field can have games.
    warnings.retain_mut(|warning| match warning {
        Warning::NoGames(fields) => {
            *fields = *fields & openings.fields();
            !fields.is_empty()
        }
        _ => true,
    });
    let mut results = Results::new(Setup::of_openings(openings), rows.tallies, Metric::Wins);
    results.knows_draws = options.draw_code.is_some();
    match run {
        Some(run) => results = results.with_settings_of(run),
        None => results.is_board_inferred = options.board.is_none(),
    }
    Ok(Input {
        results,
        is_summary: false,
        run: rows.run,
        warnings,
        choice: rows.choice,
        order: rows.order,
    })
}

/// The fields that are free after `moves`. No other field may have rows.
fn openings_of(rows: &Rows, moves: &[usize]) -> Result<Openings, QuestionError> {
    let openings = Openings::after(rows.board, moves)?;
    for &taken in openings.moves() {
        if rows.tallies[taken.index()].games() > 0 {
            return Err(QuestionError::Taken(taken));
        }
    }
    Ok(openings)
}

fn read_summary(text: impl Read, name: &Path, options: &ReadOptions) -> Result<Input, InputError> {
    let results = summary::read(text, name).map_err(InputError::Open)?;
    if let Some(share) = results.share {
        return Err(InputError::OnlyShard(share.shard));
    }
    check_position(&results.setup.openings, options)?;

    let mut warnings = Vec::new();
    if options.win_code.is_some() || options.draw_code.is_some() || options.columns.is_some() {
        warnings.push(Warning::OptionsIgnored);
    }
    Ok(Input {
        results,
        is_summary: true,
        run: None,
        warnings,
        choice: None,
        order: None,
    })
}

fn read_odds(
    text: impl Read,
    name: &Path,
    options: &ReadOptions,
) -> Result<StoredOdds, InputError> {
    let odds = odds_reader::read(text, name).map_err(InputError::Odds)?;
    check_position(odds.solution.question.openings(), options)?;
    Ok(odds)
}

/// Fails if the user has stated another board or other moves than those that the file names.
fn check_position(openings: &Openings, options: &ReadOptions) -> Result<(), InputError> {
    let board = openings.board();
    if options.board.is_some_and(|stated| stated != board) {
        return Err(InputError::OtherBoard(board));
    }
    if !options.from.is_empty() && options.from != openings.move_numbers() {
        return Err(InputError::OtherPosition);
    }
    Ok(())
}

fn unreadable(name: &Path, cause: io::Error) -> InputError {
    InputError::Open(FileError::reading(name, cause).into())
}
