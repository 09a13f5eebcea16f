//! Keeps the lines above the first row, since one of them may be the header.

use std::cell::OnceCell;
use std::collections::VecDeque;

use super::header::Header;
use super::limits::MAX_TITLE_BYTES;
use super::lines::Line;

/// The header is looked for in this many titles, and as many comments, nearest to the first row.
/// A line of units or a remark may stand between the header and the row.
const HEADER_REACH: usize = 3;

/// The titles and comments that have been read so far.
#[derive(Default)]
pub(super) struct Preamble {
    titles: Vec<PreambleLine>,
    /// The latest comments that have letters, without their markers.
    comments: VecDeque<PreambleLine>,
}

struct PreambleLine {
    line: Line<'static>,
    /// The ways to read the line as a header. They are costly, and most lines never need them.
    header_readings: OnceCell<Vec<Header>>,
}

impl PreambleLine {
    fn new(line: Line<'static>) -> Self {
        Self {
            line,
            header_readings: OnceCell::new(),
        }
    }

    fn header_readings(&self) -> &[Header] {
        self.header_readings
            .get_or_init(|| Header::readings_of(&self.line.text))
    }
}

impl Preamble {
    pub(super) fn add_title(&mut self, line: Line<'static>) {
        self.titles.push(PreambleLine::new(line));
    }

    /// Takes in a line without content, and keeps it if it could be a header in a comment.
    pub(super) fn add_comment(&mut self, line: &Line<'_>) {
        let text = line.text.trim_start().trim_start_matches(['#', '%', '/']);
        if text.len() > MAX_TITLE_BYTES || !text.contains(char::is_alphabetic) {
            return;
        }
        if self.comments.len() == HEADER_REACH {
            self.comments.pop_front();
        }
        let comment = Line::owned(line.number, text);
        self.comments.push_back(PreambleLine::new(comment));
    }

    pub(super) fn title_count(&self) -> usize {
        self.titles.len()
    }

    pub(super) fn title(&self, index: usize) -> &Line<'static> {
        &self.titles[index].line
    }

    pub(super) fn titles(&self) -> impl Iterator<Item = &Line<'static>> {
        self.titles.iter().map(|title| &title.line)
    }

    pub(super) fn into_titles(self) -> Vec<Line<'static>> {
        self.titles.into_iter().map(|title| title.line).collect()
    }

    /// Lists the possible headers of the line that follows the first `title_count` titles,
    /// likeliest first.
    pub(super) fn headers_after(&self, title_count: usize) -> Vec<&Header> {
        let nearest_titles = self.titles[..title_count].iter().rev().take(HEADER_REACH);
        let nearest_comments = self.comments.iter().rev();
        nearest_titles
            .chain(nearest_comments)
            .flat_map(PreambleLine::header_readings)
            .collect()
    }
}
