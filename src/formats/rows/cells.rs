//! Splits a line into cells.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use csv::StringRecord;

use super::values;

/// What stands between the cells of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::formats) enum Separator {
    /// Any amount of white space.
    Blanks,
    /// White space after the first cell and after numbers. The rest of the line is one cell, as in
    /// `4 X wins`.
    BlanksBeforeText,
    Character(u8),
}

impl Separator {
    pub(super) const COLON: Self = Self::Character(b':');

    /// All separators, in the order to try them. Blanks and semicolons come before the comma, since
    /// between them a comma is a decimal comma.
    pub(super) const ALL: [Self; 6] = [
        Self::Blanks,
        Self::Character(b';'),
        Self::Character(b'\t'),
        Self::Character(b','),
        Self::Character(b'|'),
        Self::COLON,
    ];

    /// Counts the empty cells at the end of a line, which [`Splitter::split`] leaves out.
    pub(super) fn empty_cells_at_end(self, line: &str) -> usize {
        match self {
            Self::Blanks | Self::BlanksBeforeText => 0,
            Self::Character(separator) => {
                let from_the_end = line.bytes().rev();
                from_the_end.take_while(|&byte| byte == separator).count()
            }
        }
    }
}

/// Splits lines at one separator, and reuses its buffers from line to line.
pub(in crate::formats) struct Splitter {
    separator: Separator,
    /// Parses the lines with quotes. It is slow to build, so that waits for the first such line.
    csv_reader: Option<csv::Reader<Cursor<Vec<u8>>>>,
    /// The cells of the latest line, not yet trimmed.
    raw_cells: StringRecord,
}

impl Splitter {
    pub(in crate::formats) fn new(separator: Separator) -> Self {
        Self {
            separator,
            csv_reader: None,
            raw_cells: StringRecord::new(),
        }
    }

    pub(super) fn separator(&self) -> Separator {
        self.separator
    }

    /// Gives the cells of a line without the blanks, quotes and brackets around them. Empty cells
    /// at the end are left out.
    pub(in crate::formats) fn split(&mut self, line: &str) -> Vec<&str> {
        self.read_raw_cells(&without_brackets(line));
        let mut cells: Vec<&str> = self.raw_cells.iter().map(trim_cell).collect();
        while cells.last() == Some(&"") {
            cells.pop();
        }
        cells
    }

    fn read_raw_cells(&mut self, line: &str) {
        self.raw_cells.clear();
        match self.separator {
            Separator::Blanks => {
                // A spreadsheet that took `4 1` for one cell saves it with empty cells behind.
                let line = line.trim_end().trim_end_matches([',', ';']);
                self.raw_cells.extend(line.split_whitespace());
            }
            Separator::BlanksBeforeText => {
                let mut rest = line.trim();
                while let Some((cell, behind)) = rest.split_once(char::is_whitespace)
                    && (self.raw_cells.is_empty() || values::number(trim_cell(cell)).is_some())
                {
                    self.raw_cells.push_field(cell);
                    rest = behind.trim_start();
                }
                self.raw_cells.push_field(rest);
            }
            Separator::Character(byte) if line.contains('"') => self.read_quoted_cells(line, byte),
            Separator::Character(byte) => self.raw_cells.extend(line.split(char::from(byte))),
        }
    }

    fn read_quoted_cells(&mut self, line: &str, delimiter: u8) {
        let reader = self.csv_reader.get_or_insert_with(|| {
            csv::ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(Cursor::default())
        });
        // To reuse the reader, its input is replaced by this line and rewound.
        let input: &mut Vec<u8> = reader.get_mut().get_mut();
        input.clear();
        input.extend(line.as_bytes());
        reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .expect("memory can be rewound");
        reader
            .read_record(&mut self.raw_cells)
            .expect("valid UTF-8 is read from memory");
    }
}

/// Gives the cell in a column. A line that is too short has an empty one there.
pub(super) fn cell_at<'a>(cells: &[&'a str], column: usize) -> &'a str {
    cells.get(column).copied().unwrap_or("")
}

/// Counts the empty cells that a line begins with.
pub(super) fn empty_cells_at_start(cells: &[&str]) -> usize {
    cells.iter().take_while(|cell| cell.is_empty()).count()
}

/// Gives a text as it would come out of a cell, in lower case and with single blanks. That lets
/// what the user types be compared with what stands in a file.
pub(super) fn comparable(text: &str) -> String {
    let text = without_brackets(text).to_lowercase();
    let words: Vec<&str> = trim_cell(&text).split_whitespace().collect();
    words.join(" ")
}

fn without_brackets(text: &str) -> Cow<'_, str> {
    // A closing bracket alone is kept, since `1)` begins a heading and not a row.
    if (text.contains('[') && text.contains(']')) || (text.contains('(') && text.contains(')')) {
        Cow::Owned(text.replace(['[', ']', '(', ')'], " "))
    } else {
        Cow::Borrowed(text)
    }
}

fn trim_cell(cell: &str) -> &str {
    cell.trim().trim_matches(['"', '\'']).trim()
}
