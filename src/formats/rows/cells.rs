//! Splits a line into cells, and reads a cell's value.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};
use std::str::FromStr;

use csv::StringRecord;

/// What programs and spreadsheets write where a value is missing.
const MISSING: [&str; 13] = [
    "", "nan", "-nan", "na", "n/a", "<na>", "null", "none", "inf", "-inf", "infinity", "#n/a",
    "#nv",
];

const BRACKETS: [char; 4] = ['[', ']', '(', ')'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Blanks,
    Character(u8),
}

impl Separator {
    /// In the order to try them. Blanks and semicolons come before the comma, since between them
    /// a comma is a decimal comma.
    pub(super) const ALL: [Self; 6] = [
        Self::Blanks,
        Self::Character(b';'),
        Self::Character(b'\t'),
        Self::Character(b','),
        Self::Character(b'|'),
        Self::Character(b':'),
    ];

    /// The cells of a line with `filled` ones, the empty ones at its end included.
    pub(super) fn width(self, line: &str, filled: usize) -> usize {
        match self {
            Self::Blanks => filled,
            Self::Character(byte) => {
                filled + line.bytes().rev().take_while(|&last| last == byte).count()
            }
        }
    }
}

/// Splits lines at one separator.
pub(super) struct Splitter {
    separator: Separator,
    /// For lines with quotes. It is slow to build, so that waits for the first such line.
    quoted: Option<csv::Reader<Cursor<Vec<u8>>>>,
    cells: StringRecord,
}

impl Splitter {
    pub(super) fn new(separator: Separator) -> Self {
        Self {
            separator,
            quoted: None,
            cells: StringRecord::new(),
        }
    }

    /// The cells without blanks, quotes and brackets around them, and without empty ones at the end.
    pub(super) fn split(&mut self, line: &str) -> Vec<&str> {
        self.cells.clear();
        // Without an opening bracket, `1)` begins a heading.
        let has_brackets = BRACKETS
            .chunks(2)
            .any(|pair| pair.iter().all(|&bracket| line.contains(bracket)));
        let line = if has_brackets {
            &line.replace(BRACKETS, " ")
        } else {
            line
        };
        match self.separator {
            // A spreadsheet that took such rows for one column saves them with empty cells behind.
            Separator::Blanks => self.cells.extend(
                line.trim_end()
                    .trim_end_matches([',', ';'])
                    .split_whitespace(),
            ),
            Separator::Character(byte) if line.contains('"') => self.split_quoted(line, byte),
            Separator::Character(byte) => self.cells.extend(line.split(char::from(byte))),
        }
        let mut cells: Vec<&str> = self
            .cells
            .iter()
            .map(|cell| cell.trim().trim_matches(['"', '\'']).trim())
            .collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells
    }

    fn split_quoted(&mut self, line: &str, delimiter: u8) {
        let reader = self.quoted.get_or_insert_with(|| {
            csv::ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(Cursor::default())
        });
        let buffer = reader.get_mut().get_mut();
        buffer.clear();
        buffer.extend(line.as_bytes());
        let rewound = reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        rewound
            .and_then(|()| reader.read_record(&mut self.cells))
            .expect("valid UTF-8 is read from memory");
    }
}

/// The line without its comment and with full-width forms in ASCII; None if nothing is left.
pub(super) fn content(line: &str) -> Option<Cow<'_, str>> {
    let starts_comment = |at: usize| {
        let rest = &line[at..];
        let after_blank = line[..at]
            .chars()
            .next_back()
            .is_none_or(char::is_whitespace);
        let word = || rest.split([' ', '\t', ',', ';']).next().unwrap_or(rest);
        after_blank && (!rest.starts_with('/') || rest.starts_with("//")) && !is_missing(word())
    };
    let comment =
        memchr::memchr3_iter(b'#', b'%', b'/', line.as_bytes()).find(|&at| starts_comment(at));
    let text = &line[..comment.unwrap_or(line.len())];
    let is_filler = |character: char| character.is_whitespace() || ",;|\"[]()".contains(character);
    let is_rule = ["--", "==", "__"]
        .iter()
        .any(|stroke| text.contains(stroke))
        && text
            .chars()
            .all(|character| is_filler(character) || "-=_:+".contains(character));
    if text.chars().all(is_filler) || is_rule || text.starts_with("```") {
        None
    } else if text.is_ascii() {
        Some(text.into())
    } else {
        Some(text.chars().map(to_ascii).collect())
    }
}

fn to_ascii(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        '\u{2212}' => '-',
        _ => character,
    }
}

pub(super) fn is_missing(cell: &str) -> bool {
    // `#DIV/0!`, `#NAME?` and their like, in any language.
    let is_error =
        cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase);
    is_error || MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub(super) fn number(cell: &str) -> Option<f64> {
    // A comma at either end separates cells; only one between digits is a decimal comma.
    let parsed = match cell.split_once(',') {
        None => cell.parse(),
        Some((whole, part)) if !whole.is_empty() && !part.is_empty() => {
            format!("{whole}.{part}").parse()
        }
        Some(_) => return None,
    };
    parsed.ok().filter(|number: &f64| number.is_finite())
}

/// A number, or a truth value as 1 or 0.
pub(super) fn result(cell: &str) -> Option<f64> {
    let is_any = |words: [&str; 2]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    number(cell)
        .or_else(|| is_any(["true", "wahr"]).then_some(1.0))
        .or_else(|| is_any(["false", "falsch"]).then_some(0.0))
}

/// What stands for a win, or for a draw, in a file that has more than 0 and 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ResultCode {
    Number(f64),
    Word(String),
}

impl ResultCode {
    /// `value` is that of the cell, if it has one.
    pub(super) fn matches(&self, cell: &str, value: Option<f64>) -> bool {
        match self {
            Self::Number(code) => value == Some(*code),
            Self::Word(code) => cell.to_lowercase() == *code,
        }
    }
}

impl FromStr for ResultCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match result(text) {
            Some(number) => Ok(Self::Number(number)),
            None if is_word(text) => Ok(Self::Word(text.to_lowercase())),
            None => {
                Err("give the whole number or the word that stands for it in the file, such as 1")
            }
        }
    }
}

pub(super) fn is_word(cell: &str) -> bool {
    !is_missing(cell)
        && cell
            .chars()
            .all(|character| character.is_alphabetic() || "_-".contains(character))
}

pub(super) fn is_undecodable(text: &str) -> bool {
    !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER)
}
