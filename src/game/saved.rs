//! The text format of a saved game.

use std::path::{Path, PathBuf};

use super::moves::Game;
use super::status::{MoveError, StatusCode};
use crate::rules::Rules;
use crate::storage::{self, FileError};
use crate::text::{excerpt, printable_path};

const SIGNATURE: &str = "ttt-stats game";
const VERSION: &str = "1";
const MAX_BYTES: usize = 64 * 1024;

/// A game could not be saved. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SaveError(FileError);

/// A game could not be loaded. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct LoadError(Unloadable);

#[derive(Debug, thiserror::Error)]
enum Unloadable {
    #[error(transparent)]
    File(FileError),
    #[error("cannot load {}: {}", printable_path(.0), .1)]
    Content(PathBuf, Flaw),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("it is not a saved game\n  Name a file that `save` wrote.")]
    Foreign,
    #[error(
        "its format version is {0}, and this ttt-stats knows version {VERSION}\n  Load it with a newer ttt-stats."
    )]
    Version(String),
    #[error("{0}\n  The file was cut off or changed. Use another copy, or start a new game.")]
    Damaged(String),
}

impl Game {
    /// Writes the rules and the moves to `path`, as text.
    ///
    /// # Errors
    /// If the file cannot be written. An earlier file of that name then stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let rules = self.position().rules();
        let (size, win, rule) = (
            rules.size(),
            rules.win(),
            if rules.at_least() {
                "at-least"
            } else {
                "exactly"
            },
        );
        let moves: String = self.moves.iter().map(|field| format!(" {field}")).collect();
        // Without the last line, a file cut off between two moves would load as an earlier position.
        let text = format!(
            "{SIGNATURE} {VERSION}\nsize {size}\nwin {win}\nrule {rule}\nmoves{moves}\nend\n"
        );
        storage::write(path.as_ref(), text.as_bytes()).map_err(SaveError)
    }

    /// Becomes the game that was saved at `path`, whatever its size and rules.
    ///
    /// # Errors
    /// If the file cannot be read, or does not hold a legal game in a known format version. This
    /// game then stays as it was.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<(), LoadError> {
        let path = path.as_ref();
        let text = storage::read_text(path, MAX_BYTES)
            .map_err(|error| LoadError(Unloadable::File(error)))?;
        *self = Self::from_saved(&text)
            .map_err(|flaw| LoadError(Unloadable::Content(path.into(), flaw)))?;
        Ok(())
    }

    pub(crate) fn from_saved(text: &str) -> Result<Self, Flaw> {
        let mut lines = text
            .split(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let mut value_of = |key: &str| {
            let value = lines
                .next()
                .and_then(|line| line.strip_prefix(key))
                .map(str::trim);
            value.ok_or_else(|| Flaw::Damaged(format!("the line `{key}` is missing")))
        };
        let version = value_of(SIGNATURE).map_err(|_| Flaw::Foreign)?;
        if version != VERSION {
            return Err(Flaw::Version(excerpt(version)));
        }
        let (size, win) = (number(value_of("size")?)?, number(value_of("win")?)?);
        let rules = Rules::new(size, win).map_err(|error| Flaw::Damaged(error.to_string()))?;
        let rules = match value_of("rule")? {
            "exactly" => rules,
            "at-least" => rules.with_at_least(true),
            other => {
                return Err(Flaw::Damaged(format!(
                    "the rule {} is unknown",
                    excerpt(other)
                )));
            }
        };
        let mut game = Self::from(rules);
        for (count, word) in (1_usize..).zip(value_of("moves")?.split_whitespace()) {
            let field = rules
                .board()
                .field(number(word)?)
                .ok_or(MoveError::OutsideBoard);
            let played = field.and_then(|field| game.play(field));
            played
                .map_err(|error| Flaw::Damaged(format!("move {count} is impossible: {error}")))?;
        }
        if !value_of("end")?.is_empty() || lines.next().is_some() {
            return Err(Flaw::Damaged("there is text after `end`".to_owned()));
        }
        Ok(game)
    }
}

fn number(word: &str) -> Result<usize, Flaw> {
    word.parse()
        .map_err(|_| Flaw::Damaged(format!("{} is not a number", excerpt(word))))
}

impl StatusCode for Result<(), SaveError> {
    fn code(&self) -> i32 {
        -i32::from(self.is_err())
    }
}

impl StatusCode for Result<(), LoadError> {
    fn code(&self) -> i32 {
        -i32::from(self.is_err())
    }
}
