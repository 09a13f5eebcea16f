//! Text as numbered lines, which may end in LF, CRLF or CR.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use super::error::{Problem, ReadError};
use super::limits::LONGEST_LINE;

/// The end mark of DOS, and a byte order mark: files that were joined carry them into the middle.
const MARKS: [char; 2] = ['\x1a', '\u{feff}'];

pub(super) struct Source<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    line: Vec<u8>,
    pub(super) lines_read: u64,
}

/// A line without its ending, numbered from 1.
pub(super) struct TextLine<'a> {
    pub(super) number: u64,
    pub(super) text: Cow<'a, str>,
}

impl TextLine<'_> {
    pub(super) fn into_owned(self) -> TextLine<'static> {
        TextLine {
            number: self.number,
            text: self.text.into_owned().into(),
        }
    }

    pub(super) fn refuse(&self, problem: Problem) -> ReadError {
        ReadError::at_line(self.number, &self.text, problem)
    }
}

impl<'a> Source<'a> {
    pub(super) fn new(text: impl Read + 'a) -> Self {
        Self {
            reader: BufReader::with_capacity(64 * 1024, Box::new(text)),
            line: Vec::new(),
            lines_read: 0,
        }
    }

    /// What is at hand. It begins with a line but may end inside one.
    pub(super) fn unread(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    pub(super) fn skip(&mut self, bytes: usize, lines: u64) {
        self.reader.consume(bytes);
        self.lines_read += lines;
    }

    pub(super) fn next_line(&mut self) -> Result<Option<TextLine<'_>>, ReadError> {
        self.line.clear();
        let mut ending = None;
        while ending.is_none() && self.line.len() <= LONGEST_LINE && !self.unread()?.is_empty() {
            let unread = self.reader.buffer();
            let length = memchr::memchr2(b'\n', b'\r', unread).unwrap_or(unread.len());
            ending = unread.get(length).copied();
            self.line.extend_from_slice(&unread[..length]);
            self.skip(length + usize::from(ending.is_some()), 0);
        }
        let is_crlf = ending == Some(b'\r') && self.unread()?.starts_with(b"\n");
        self.skip(is_crlf.into(), 1);
        match str::from_utf8(&self.line) {
            _ if self.line.contains(&0) => Err(Problem::Binary.into()),
            Ok("") if ending.is_none() => Ok(None),
            Ok(text) if text.len() <= LONGEST_LINE => Ok(Some(TextLine {
                number: self.lines_read,
                text: text.trim_matches(MARKS).into(),
            })),
            // Only a line that was cut off at the limit can end inside a character.
            _ => Err(ReadError::at_line(
                self.lines_read,
                &String::from_utf8_lossy(&self.line),
                Problem::LongLine,
            )),
        }
    }
}
