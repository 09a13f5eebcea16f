//! Bytes in any common encoding, as lines of text.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Problem, ReadError};

pub(super) const LONGEST_LINE: usize = 1024 * 1024;
const CHUNK_BYTES: usize = 128 * 1024;
const SNIFFED_BYTES: usize = 64;
const DOS_END_MARK: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A file's content with UTF-16 turned into UTF-8 and no byte order mark in front.
pub(crate) struct Source<'a> {
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The start of the unread part of `buffer`, and its end.
    start: usize,
    end: usize,
    exhausted: bool,
    lines_read: u64,
}

/// A line without its ending, numbered from 1.
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: Cow<'a, str>,
}

impl Line<'_> {
    pub(super) fn into_owned(self) -> Line<'static> {
        Line { number: self.number, text: self.text.into_owned().into() }
    }

    pub(super) fn refuse(&self, problem: Problem) -> ReadError {
        ReadError::at_line(self.number, &self.text, problem)
    }
}

impl<'a> Source<'a> {
    pub(crate) fn new(mut raw: impl Read + 'a) -> io::Result<Self> {
        let mut head = Vec::new();
        raw.by_ref().take(SNIFFED_BYTES as u64).read_to_end(&mut head)?;
        let reader = (DecodeReaderBytesBuilder::new().encoding(unmarked_utf16(&head)))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(io::Cursor::new(head).chain(raw));
        let mut source = Self {
            reader: Box::new(reader),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            exhausted: false,
            lines_read: 0,
        };
        while source.unread().trim_ascii_start().is_empty() && source.end < CHUNK_BYTES && !source.exhausted {
            source.fill()?;
        }
        Ok(source)
    }

    pub(crate) fn is_json(&self) -> bool {
        self.unread().trim_ascii_start().starts_with(b"{")
    }

    /// Everything that has not been read as lines.
    pub(crate) fn into_reader(self) -> impl Read + 'a {
        io::Cursor::new(self.unread().to_vec()).chain(self.reader)
    }

    /// The whole content, which the caller knows to be small.
    pub(crate) fn into_text(self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.into_reader().read_to_end(&mut bytes)?;
        Ok(to_text(&bytes).into_owned())
    }

    /// What is at hand without reading more. It begins with a line but may end inside one.
    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub(super) fn skip(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.lines_read += lines;
    }

    pub(super) fn lines_read(&self) -> u64 {
        self.lines_read
    }

    pub(super) fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let mut searched = 0;
        let (length, ending) = loop {
            let unread = self.unread();
            let found = memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|offset| searched + offset);
            searched = found.unwrap_or(unread.len());
            if searched > LONGEST_LINE {
                let text = decode(&unread[..CHUNK_BYTES])?;
                return Err(ReadError::at_line(self.lines_read + 1, &text, Problem::LongLine));
            }
            match &unread[searched..] {
                [b'\r', b'\n', ..] => break (searched, 2),
                // A lone CR at the end of the buffer may be half of a CRLF.
                [] | [b'\r'] if !self.exhausted => self.fill()?,
                [] if searched == 0 => return Ok(None),
                [] => break (searched, 0),
                _ => break (searched, 1),
            }
        };
        let start = self.start;
        self.skip(length + ending, 1);
        Ok(Some(Line { number: self.lines_read, text: decode(&self.buffer[start..start + length])? }))
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.buffer.len().max(self.end + CHUNK_BYTES), 0);
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// UTF-16 without a byte order mark shows as ASCII with a zero in every other byte.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let pairs = head.as_chunks::<2>().0;
    [(UTF_16LE, 0), (UTF_16BE, 1)]
        .into_iter()
        .find(|&(_, low)| {
            !pairs.is_empty() && pairs.iter().all(|pair| is_text(pair[low]) && pair[1 - low] == 0)
        })
        .map(|(encoding, _)| encoding)
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if bytes.contains(&0) {
        return Err(Problem::Binary.into());
    }
    // Files that were joined carry their marks into the middle.
    let marks = [DOS_END_MARK, BYTE_ORDER_MARK];
    Ok(match to_text(bytes) {
        Cow::Borrowed(text) => text.trim_matches(marks).into(),
        Cow::Owned(text) => text.trim_matches(marks).to_owned().into(),
    })
}

/// What is not UTF-8 is most likely from Windows.
fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}
