//! Saves a game as text, and loads it again. A saved game looks like this:
//!
//! ```text
//! ttt-stats game 2
//! size 4x4
//! win 3
//! rule at-least
//! moves 0 12 1
//! end
//! ```
//!
//! Without the line `end`, a file that was cut off between two moves would load as an earlier
//! position.
//!
//! Version 1 has only squares, and gives one side as their size.

use std::path::Path;

use super::moves::Game;
use super::status::{MoveError, StatusCode};
use crate::diagnostic::Diagnostic;
use crate::rules::{Board, NoSuchBoard, Rules, RulesError};
use crate::storage::{self, FileError};
use crate::text::{excerpt, lines_of, listed, printable_path};

const SIGNATURE: &str = "ttt-stats game";
const VERSION: &str = "2";
const KNOWN_VERSIONS: [&str; 2] = ["1", VERSION];
const MAX_BYTES: usize = 64 * 1024;

/// A game could not be saved. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SaveError(FileError);

/// A game could not be loaded. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct LoadError(Diagnostic);

/// Why a text cannot be loaded as a game.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ParseError {
    #[error("it is not a saved game")]
    NotASavedGame,
    #[error("its format version is {}, and this ttt-stats knows versions {}", excerpt(.0), listed(KNOWN_VERSIONS))]
    UnknownVersion(String),
    #[error(transparent)]
    Damaged(GameFlaw),
}

impl ParseError {
    fn remedy(&self) -> &'static str {
        match self {
            Self::NotASavedGame => "Name a file that `save` wrote.",
            Self::UnknownVersion(_) => "Load it with a newer ttt-stats.",
            Self::Damaged(_) => {
                "The file was cut off or changed. Use another copy, or start a new game."
            }
        }
    }
}

/// What is wrong with a text that begins as a saved game does.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GameFlaw {
    #[error("the line `{0}` is missing")]
    MissingLine(&'static str),
    #[error("{} is not a number", excerpt(.0))]
    NotANumber(String),
    #[error("the size {} is impossible: {}", excerpt(.0), .1)]
    ImpossibleBoard(String, NoSuchBoard),
    #[error(transparent)]
    ImpossibleRules(RulesError),
    #[error("the rule {} is unknown", excerpt(.0))]
    UnknownRule(String),
    #[error("move {number} is impossible: {cause}")]
    ImpossibleMove { number: usize, cause: MoveError },
    #[error("there is text after `end`")]
    TextAfterEnd,
}

impl Game {
    /// Writes the rules and the moves to `path`, as text.
    ///
    /// # Errors
    /// If the file cannot be written. An earlier file of that name then stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        storage::write(path.as_ref(), self.to_saved().as_bytes()).map_err(SaveError)
    }

    /// Becomes the game that was saved at `path`, whatever its size and rules.
    ///
    /// # Errors
    /// If the file cannot be read, or does not hold a legal game in a known format version. This
    /// game then stays as it was.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<(), LoadError> {
        let path = path.as_ref();
        let text = storage::read_text(path, MAX_BYTES).map_err(|error| LoadError(error.into()))?;
        *self = Self::from_saved(&text).map_err(|cause| {
            let message = format!("cannot load {}: {cause}", printable_path(path));
            LoadError(Diagnostic::new(message).remedy(cause.remedy()))
        })?;
        Ok(())
    }

    fn to_saved(&self) -> String {
        let rules = self.position().rules();
        let size = rules.board();
        let win = rules.win();
        let rule = if rules.at_least() {
            "at-least"
        } else {
            "exactly"
        };
        let moves: String = self
            .moves()
            .iter()
            .map(|field| format!(" {field}"))
            .collect();
        format!("{SIGNATURE} {VERSION}\nsize {size}\nwin {win}\nrule {rule}\nmoves{moves}\nend\n")
    }

    /// Reads a game from the text of a saved game.
    pub(crate) fn from_saved(text: &str) -> Result<Self, ParseError> {
        let all_lines = lines_of(text);
        let mut lines = all_lines
            .iter()
            .map(|line| line.trim())
            .filter(|line| !line.is_empty());
        let version = take_value(&mut lines, SIGNATURE).map_err(|_| ParseError::NotASavedGame)?;
        if !KNOWN_VERSIONS.contains(&version) {
            return Err(ParseError::UnknownVersion(version.to_owned()));
        }
        parse_game(&mut lines).map_err(ParseError::Damaged)
    }
}

/// The lines of a saved game that are still to be read, trimmed and without the empty ones.
type SavedLines<'a> = dyn Iterator<Item = &'a str> + 'a;

/// Reads all that follows the first line. The moves are played, so an impossible one is refused.
fn parse_game(lines: &mut SavedLines<'_>) -> Result<Game, GameFlaw> {
    let rules = parse_rules(lines)?;
    let mut game = Game::from(rules);
    let moves = take_value(lines, "moves")?;
    for (number, word) in (1..).zip(moves.split_whitespace()) {
        let impossible = |cause| GameFlaw::ImpossibleMove { number, cause };
        let Some(field) = rules.board().field(parse_number(word)?) else {
            return Err(impossible(MoveError::OutsideBoard));
        };
        game.play(field).map_err(impossible)?;
    }
    let after_end = take_value(lines, "end")?;
    if !after_end.is_empty() || lines.next().is_some() {
        return Err(GameFlaw::TextAfterEnd);
    }
    Ok(game)
}

fn parse_rules(lines: &mut SavedLines<'_>) -> Result<Rules, GameFlaw> {
    let size = take_value(lines, "size")?;
    let board: Board = size
        .parse()
        .map_err(|cause| GameFlaw::ImpossibleBoard(size.to_owned(), cause))?;
    let win = parse_number(take_value(lines, "win")?)?;
    let rules = Rules::on(board, win).map_err(GameFlaw::ImpossibleRules)?;
    match take_value(lines, "rule")? {
        "exactly" => Ok(rules),
        "at-least" => Ok(rules.with_at_least(true)),
        other => Err(GameFlaw::UnknownRule(other.to_owned())),
    }
}

/// Takes the next line, which must begin with `key`, and returns the rest of it.
fn take_value<'a>(lines: &mut SavedLines<'a>, key: &'static str) -> Result<&'a str, GameFlaw> {
    lines
        .next()
        .and_then(|line| line.strip_prefix(key))
        .map(str::trim)
        .ok_or(GameFlaw::MissingLine(key))
}

fn parse_number(word: &str) -> Result<usize, GameFlaw> {
    word.parse()
        .map_err(|_| GameFlaw::NotANumber(word.to_owned()))
}

impl StatusCode for Result<(), SaveError> {
    fn code(&self) -> i32 {
        if self.is_ok() { 0 } else { -1 }
    }
}

impl StatusCode for Result<(), LoadError> {
    fn code(&self) -> i32 {
        if self.is_ok() { 0 } else { -1 }
    }
}
