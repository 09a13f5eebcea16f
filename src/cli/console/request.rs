//! Understands what a player types when it is their turn, and when the game is over.
//!
//! Each error is a sentence that tells the player what to type instead.

use std::path::PathBuf;

use super::dialogue::ask_for_number;
use crate::rules::{Board, Field, TypedField};

const NOT_IN_THE_MENU: &str = "\
The menu's games can count for a level, so they have no hint, undo or save.
A game of `ttt-stats play` has all three.";

/// What a player asks for on their turn.
pub(super) enum Request {
    /// To take a field. It is on the board, but need not be free.
    Move(Field),
    Help,
    Hint,
    Undo,
    Save(PathBuf),
    Quit,
}

impl Request {
    /// Reads an answer in a game of the menu, which takes few requests.
    pub(super) fn parse_in_menu(answer: &str, board: Board) -> Result<Self, String> {
        let (word, rest) = split_first_word(answer);
        match (word.to_ascii_lowercase().as_str(), rest) {
            ("quit" | "q", "") => Ok(Self::Quit),
            ("help" | "?", "") => Ok(Self::Help),
            ("hint" | "undo" | "save", _) => Err(NOT_IN_THE_MENU.to_owned()),
            _ => field_by_word(answer, board).map(Self::Move),
        }
    }

    /// Reads an answer in a game of `play`, which takes all requests.
    pub(super) fn parse_in_play(answer: &str, board: Board) -> Result<Self, String> {
        let (word, rest) = split_first_word(answer);
        match (word.to_ascii_lowercase().as_str(), rest) {
            ("quit" | "q", "") => Ok(Self::Quit),
            ("help" | "?", "") => Ok(Self::Help),
            ("hint", "") => Ok(Self::Hint),
            ("undo", "") => Ok(Self::Undo),
            ("save", "") => Err("Name the file, as in: save game.txt".to_owned()),
            ("save", path) => Ok(Self::Save(typed_path(path))),
            (_, "") => field_by_word(answer, board).map(Self::Move),
            (row, column) => field_by_row_and_column(row, column, board).map(Self::Move),
        }
    }
}

/// What a player asks for when a game of `play` is over.
pub(super) enum AfterGame {
    Undo,
    Again,
    Quit,
}

impl AfterGame {
    pub(super) const QUESTION: &str =
        "Type undo to take back your last move, again for a new game, or quit:";

    pub(super) fn parse(answer: &str) -> Result<Self, &'static str> {
        match answer.to_ascii_lowercase().as_str() {
            "undo" => Ok(Self::Undo),
            "again" => Ok(Self::Again),
            "quit" | "q" | "" => Ok(Self::Quit),
            _ => Err("The game is over."),
        }
    }
}

/// Splits an answer at its first space, tab or comma. The rest is empty if there is none.
fn split_first_word(answer: &str) -> (&str, &str) {
    match answer.split_once([' ', '\t', ',']) {
        Some((word, rest)) => (word, rest.trim()),
        None => (answer, ""),
    }
}

/// Reads a name or a number. The error leads with what the board shows, or else with what was tried.
fn field_by_word(answer: &str, board: Board) -> Result<Field, String> {
    let typed = TypedField::parse(answer);
    if let Some(field) = typed.and_then(|typed| typed.on(board)) {
        return Ok(field);
    }
    let last = board.field_count() - 1;
    if board.is_small() && !matches!(typed, Some(TypedField::Name(_))) {
        return Err(ask_for_number(&(0..=last)));
    }
    let names = board.range_of_names();
    Err(format!(
        "Please type a field from {names}, or a number from 0 to {last}."
    ))
}

fn field_by_row_and_column(row: &str, column: &str, board: Board) -> Result<Field, String> {
    if let Ok(row) = row.parse()
        && let Ok(column) = column.parse()
        && let Some(field) = board.field_at(row, column)
    {
        return Ok(field);
    }
    let last_row = board.rows() - 1;
    let last_column = board.columns() - 1;
    let ranges = format!("a row from 0 to {last_row} and a column from 0 to {last_column}");
    if board.is_small() {
        return Err(format!("Please type {ranges}."));
    }
    let names = board.range_of_names();
    Err(format!(
        "Please type a field from {names}, without a blank,\n\
         or {ranges}, counted from the top left."
    ))
}

/// Takes the quotes off a path and expands `~`, as a shell would have done.
fn typed_path(text: &str) -> PathBuf {
    let unquoted = text.trim_matches(['"', '\'']);
    if let Some(below_home) = unquoted.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(below_home);
    }
    PathBuf::from(unquoted)
}
