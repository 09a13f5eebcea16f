//! The first lines of a table, which decide how all of it is read.

use std::collections::VecDeque;

use super::dialect::{self, Dialect};
use super::problem::{MAX_RECORD_BYTES, MAX_TITLE_BYTES, MAX_TITLES};
use super::records::{FileLines, TableReader, TableRecord};
use super::refusal::ReadError;
use super::source::TextSource;

/// Below the titles this leaves more lines than a board has fields, so that a column which counts
/// the games can be told from one that goes through the fields.
const CONTENT_LINES: usize = MAX_TITLES + 250;

/// Of more comments than this, the first are forgotten.
const MAX_COMMENTS: usize = 100;

pub(in crate::formats) struct Head<'a> {
    /// The head is what these have read ahead.
    lines: FileLines<'a>,
}

/// The head of a table in one dialect.
pub(in crate::formats) struct SplitHead {
    pub(in crate::formats) dialect: Dialect,
    pub(in crate::formats) records: Vec<TableRecord>,
    /// What has kept the rest of the head from being split.
    pub(in crate::formats) flaw: Option<ReadError>,
}

impl SplitHead {
    /// The records that are no comments.
    pub(in crate::formats) fn content(&self) -> impl Iterator<Item = &TableRecord> + Clone {
        self.records.iter().filter(|record| !record.is_comment)
    }

    /// The records that are no comments and have a digit, as every game has.
    pub(in crate::formats) fn with_digits(&self) -> Vec<&TableRecord> {
        self.content().filter(|record| record.has_digit()).collect()
    }

    /// The first of several comments with digits, which the writer may have meant as games.
    pub(in crate::formats) fn comment_like_a_game(&self) -> Option<&TableRecord> {
        let is_like_game = |record: &&TableRecord| record.is_comment && record.has_digit();
        let mut comments = self.records.iter().filter(is_like_game);
        let first = comments.next();
        first.filter(|_| comments.count() > self.content().count())
    }
}

impl<'a> Head<'a> {
    pub(in crate::formats) fn read(source: TextSource<'a>) -> Result<Self, ReadError> {
        let mut lines = FileLines::in_text(source.text);
        let mut kept: VecDeque<(u64, String)> = VecDeque::new();
        let mut content_lines = 0;
        let mut bytes = 0;
        // Within quotes, a line that looks like a comment is part of a cell.
        let mut is_in_quotes = false;
        while content_lines < CONTENT_LINES && bytes < MAX_RECORD_BYTES {
            let mut text = String::new();
            let Some(number) = lines.read_into(&mut text)? else {
                break;
            };
            let is_blank_or_comment = dialect::is_comment(&text) || dialect::is_decoration(&text);
            if is_in_quotes || !is_blank_or_comment {
                content_lines += 1;
                is_in_quotes ^= text.matches('"').count() % 2 == 1;
            } else if !may_be_header(&text) {
                continue;
            } else if kept.len() >= content_lines + MAX_COMMENTS {
                let first = kept.iter().position(|(_, line)| dialect::is_comment(line));
                let forgotten = first.and_then(|index| kept.remove(index));
                bytes -= forgotten.map_or(0, |(_, line)| line.len() + 1);
            }
            bytes += text.len() + 1;
            kept.push_back((number, text));
        }
        lines.ahead = kept;
        Ok(Self { lines })
    }

    /// The head in each dialect that it may have, the likeliest first. A result may be several words if
    /// it `ends_in_text`.
    pub(in crate::formats) fn samples(&self, ends_in_text: bool) -> Vec<SplitHead> {
        let lines = self.lines.ahead.iter().map(|(_, line)| line.as_str());
        let content: Vec<&str> = lines.filter(|line| !dialect::is_comment(line)).collect();
        let sample_in = |dialect: Dialect| {
            self.sample(Dialect {
                ends_in_text,
                ..dialect
            })
        };
        Dialect::all_of(&content)
            .into_iter()
            .map(sample_in)
            .collect()
    }

    fn sample(&self, dialect: Dialect) -> SplitHead {
        let mut table = TableReader::new(FileLines::of(self.lines.ahead.clone()), dialect);
        let mut records = Vec::new();
        let flaw = loop {
            match table.next_record() {
                Ok(Some(record)) => records.push(record.clone()),
                end => break end.err(),
            }
        };
        SplitHead {
            dialect,
            records,
            flaw,
        }
    }

    /// The whole table, from its first line on.
    pub(in crate::formats) fn into_table(self, dialect: Dialect) -> TableReader<'a> {
        TableReader::new(self.lines, dialect)
    }
}

/// Whether a line without content is a comment that may name the columns.
fn may_be_header(line: &str) -> bool {
    dialect::is_comment(line) && line.len() <= MAX_TITLE_BYTES
}
