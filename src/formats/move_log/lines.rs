//! Goes through the lines of a log, and tells its games from the text above and below them.

use std::io::Read;

use super::error::{LogError, LogProblem};
use super::game::{GameParser, LoggedGame};
use crate::formats::rows::content::content_of;
use crate::formats::rows::limits::MAX_TITLES;
use crate::formats::rows::lines::LineReader;
use crate::text::fingerprint;

/// Hands out the games of a text with their numbers as they are written.
pub(super) struct GameLines<'a> {
    lines: LineReader<'a>,
    parser: GameParser,
    games: u64,
    /// The fingerprints of the lines of text above the first game, without their digits.
    titles: Vec<u64>,
    footer: Option<Footer>,
}

/// Text below a game, which is a footer unless another game follows.
struct Footer {
    first_line: u64,
    /// The cell that keeps its first line from being a game.
    cell: String,
    line_count: usize,
}

impl Footer {
    fn error(&self) -> LogError {
        LogError::at_line(self.first_line, LogProblem::NotAField(self.cell.clone()))
    }
}

impl<'a> GameLines<'a> {
    /// `text` must be valid UTF-8.
    pub(super) fn new(text: impl Read + 'a) -> Self {
        Self {
            lines: LineReader::new(text),
            parser: GameParser::new(),
            games: 0,
            titles: Vec::new(),
            footer: None,
        }
    }

    /// The number of the first line of the text below the games, once all are read.
    pub(super) fn footer_line(&self) -> Option<u64> {
        self.footer.as_ref().map(|footer| footer.first_line)
    }

    /// Reads the next game, or gives `None` at the end of the text.
    pub(super) fn next_game(&mut self) -> Result<Option<LoggedGame>, LogError> {
        while let Some(line) = self.lines.next_line()? {
            let number = line.number;
            let Some(content) = content_of(&line.text) else {
                continue;
            };
            let no_game = match self.parser.parse(number, &content) {
                Ok(game) => return self.accept(game).map(Some),
                Err(no_game) => no_game,
            };
            if no_game.is_damaged_game {
                let problem = LogProblem::NotAField(no_game.cell);
                return Err(LogError::at_line(number, problem));
            }
            if self.games == 0 && content.trim() == "{" {
                return Err(LogProblem::Json.into());
            }
            let words = content.replace(|character: char| character.is_ascii_digit(), "");
            self.skip_text(number, fingerprint(words.as_bytes()), no_game.cell)?;
        }
        self.check_end()?;
        Ok(None)
    }

    fn accept(&mut self, game: LoggedGame) -> Result<LoggedGame, LogError> {
        if let Some(footer) = &self.footer {
            return Err(footer.error());
        }
        self.games += 1;
        Ok(game)
    }

    /// Skips a line of text with this `fingerprint`, unless there is too much of it.
    fn skip_text(&mut self, line: u64, fingerprint: u64, cell: String) -> Result<(), LogError> {
        if self.games == 0 {
            self.titles.push(fingerprint);
            if self.titles.len() > MAX_TITLES {
                return Err(LogProblem::NoGames.into());
            }
            return Ok(());
        }
        // Files that were joined repeat their titles, and blocks number theirs, as in `Field 3`.
        if self.titles.contains(&fingerprint) {
            return Ok(());
        }
        let footer = self.footer.get_or_insert(Footer {
            first_line: line,
            cell,
            line_count: 0,
        });
        footer.line_count += 1;
        if footer.line_count > MAX_TITLES {
            return Err(footer.error());
        }
        Ok(())
    }

    /// Refuses a file without games, and prose that has a few lines of numbers in it.
    fn check_end(&self) -> Result<(), LogError> {
        if self.games == 0 {
            return Err(LogProblem::NoGames.into());
        }
        match &self.footer {
            Some(footer) if (self.titles.len() + footer.line_count) as u64 > self.games => {
                Err(footer.error())
            }
            _ => Ok(()),
        }
    }
}
