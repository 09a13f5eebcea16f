//! Reads text as numbered lines, which may end in LF, CRLF or CR.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use super::error::{Problem, ReadError};
use super::limits::MAX_LINE_BYTES;

const BUFFER_BYTES: usize = 64 * 1024;

/// How a zip begins, and how an empty one does.
const ZIP_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];

const DOS_END_MARK: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A line without its ending.
pub(in crate::formats) struct Line<'a> {
    /// The first line has the number 1.
    pub(in crate::formats) number: u64,
    pub(in crate::formats) text: Cow<'a, str>,
}

impl Line<'static> {
    /// Makes a line that stays valid when the reader moves on.
    pub(super) fn owned(number: u64, text: &str) -> Self {
        Self {
            number,
            text: Cow::Owned(text.to_owned()),
        }
    }
}

impl Line<'_> {
    /// Makes the error that blames this line for `problem` and quotes it.
    pub(super) fn error(&self, problem: Problem) -> ReadError {
        ReadError::at_line(self.number, &self.text, problem)
    }
}

/// Hands out the lines of a text one by one, or its raw bytes for the fast path.
pub(in crate::formats) struct LineReader<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// The bytes of the line that was read last.
    line: Vec<u8>,
    lines_read: u64,
}

impl<'a> LineReader<'a> {
    pub(in crate::formats) fn new(text: impl Read + 'a) -> Self {
        Self {
            input: BufReader::with_capacity(BUFFER_BYTES, Box::new(text)),
            line: Vec::new(),
            lines_read: 0,
        }
    }

    pub(super) fn next_line_number(&self) -> u64 {
        self.lines_read + 1
    }

    /// Shows the next bytes without consuming them. They begin with a line, but may end inside one.
    pub(super) fn peek(&mut self) -> io::Result<&[u8]> {
        self.input.fill_buf()
    }

    /// Moves past whole lines that the caller has seen through `peek`.
    pub(super) fn consume(&mut self, bytes: usize, lines: u64) {
        self.input.consume(bytes);
        self.lines_read += lines;
    }

    /// Reads the next line, or gives `None` at the end of the text.
    pub(in crate::formats) fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let ending = self.read_to_line_ending()?;
        if ending == Some(b'\r') && self.peek()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        self.lines_read += 1;

        if self.line.is_empty() && ending.is_none() {
            return Ok(None);
        }
        if self.lines_read == 1
            && ZIP_SIGNATURES
                .iter()
                .any(|start| self.line.starts_with(start))
        {
            return Err(Problem::Zip.into());
        }
        if self.line.contains(&0) {
            return Err(Problem::Binary.into());
        }
        match str::from_utf8(&self.line) {
            Ok(text) if text.len() <= MAX_LINE_BYTES => {
                // Files that were joined carry these marks into the middle.
                let text = text.trim_matches([DOS_END_MARK, BYTE_ORDER_MARK]);
                Ok(Some(Line {
                    number: self.lines_read,
                    text: Cow::Borrowed(text),
                }))
            }
            // The input is valid UTF-8, so a line is invalid only if it was cut off at the limit.
            _ => Err(ReadError::at_line(
                self.lines_read,
                &String::from_utf8_lossy(&self.line),
                Problem::LongLine,
            )),
        }
    }

    /// Reads the bytes of a line into `self.line`, and returns the CR or LF that ended it. There is
    /// none if the text ends first, or if the line grows too long.
    fn read_to_line_ending(&mut self) -> io::Result<Option<u8>> {
        self.line.clear();
        while self.line.len() <= MAX_LINE_BYTES {
            let buffered = self.input.fill_buf()?;
            if buffered.is_empty() {
                break;
            }
            if let Some(length) = memchr::memchr2(b'\n', b'\r', buffered) {
                let ending = buffered[length];
                self.line.extend_from_slice(&buffered[..length]);
                self.input.consume(length + 1);
                return Ok(Some(ending));
            }
            let length = buffered.len();
            self.line.extend_from_slice(buffered);
            self.input.consume(length);
        }
        Ok(None)
    }
}
