//! The text that stands around the games of a table: titles above them, and a footer below.

use super::problem::{MAX_TITLE_BYTES, MAX_TITLES, Problem};
use super::records::TableRecord;
use super::refusal::ReadError;
use crate::text::fingerprint;

/// Lines of text that follow a game. They are a footer unless another game follows.
pub(in crate::formats) struct Gap {
    pub(in crate::formats) first: TableRecord,
    /// Why the first line is no game.
    pub(in crate::formats) problem: Problem,
    pub(in crate::formats) length: usize,
    /// Whether each line is like a title at the top but for its digits, as `Run 2` is like `Run 1`.
    pub(in crate::formats) has_only_numbered_titles: bool,
}

impl Gap {
    /// The error for the case that this text cannot be skipped.
    pub(in crate::formats) fn error(&self) -> ReadError {
        self.first.error(self.problem.clone())
    }
}

/// The records that have been no games so far.
#[derive(Default)]
pub(in crate::formats) struct Asides {
    titles: Vec<Title>,
    has_games: bool,
    gap: Option<Gap>,
}

/// The fingerprints of a line above the first game, with and without its digits.
struct Title {
    whole: u64,
    wording: u64,
}

impl Title {
    fn of(record: &TableRecord) -> Self {
        let wording = record.text.replace(|sign: char| sign.is_ascii_digit(), "");
        Self {
            whole: fingerprint(record.text.as_bytes()),
            wording: fingerprint(wording.as_bytes()),
        }
    }
}

impl Asides {
    /// Skips a `record` that is no game because of `problem`, unless there is too much text.
    pub(in crate::formats) fn skip(
        &mut self,
        record: &TableRecord,
        problem: Problem,
    ) -> Result<(), ReadError> {
        let title = Title::of(record);
        if !self.has_games {
            return self.add_title(record, title);
        }
        if self.is_title(record) {
            return Ok(());
        }
        let gap = self.gap.get_or_insert_with(|| Gap {
            first: record.clone(),
            problem,
            length: 0,
            has_only_numbered_titles: true,
        });
        gap.length += 1;
        gap.has_only_numbered_titles &= self.titles.iter().any(|top| top.wording == title.wording);
        if gap.length > MAX_TITLES {
            return Err(gap.error());
        }
        Ok(())
    }

    /// Whether `record` repeats a title from the top, as files do that were joined.
    pub(in crate::formats) fn is_title(&self, record: &TableRecord) -> bool {
        let whole = fingerprint(record.text.as_bytes());
        self.has_games && self.titles.iter().any(|title| title.whole == whole)
    }

    fn add_title(&mut self, record: &TableRecord, title: Title) -> Result<(), ReadError> {
        if record.text.len() > MAX_TITLE_BYTES {
            return Err(record.error(Problem::LongTitle));
        }
        self.titles.push(title);
        if self.titles.len() > MAX_TITLES {
            return Err(record.error(Problem::ManyTitles));
        }
        Ok(())
    }

    /// Notes that a game has come, and gives the text that stood between it and the one before.
    pub(in crate::formats) fn note_game(&mut self) -> Option<Gap> {
        self.has_games = true;
        self.gap.take()
    }

    pub(in crate::formats) fn has_games(&self) -> bool {
        self.has_games
    }

    pub(in crate::formats) fn title_count(&self) -> usize {
        self.titles.len()
    }

    /// The text below the latest game.
    pub(in crate::formats) fn footer(&self) -> Option<&Gap> {
        self.gap.as_ref()
    }
}
