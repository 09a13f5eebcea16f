//! The one place where bytes become text, and the one where text is split into lines.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

const BUFFER_BYTES: usize = 64 * 1024;

/// The byte order mark, and the end mark of DOS. Files that were joined have them in the middle.
const MARKS_OF_A_FILE: [char; 2] = ['\u{feff}', '\x1a'];

/// A reader that gives the bytes of a file as valid UTF-8. A byte order mark decides their encoding.
/// Without one they are read as UTF-8, and what is invalid becomes the replacement character.
///
/// It waits for three bytes before it gives any, so it does not suit a dialogue.
pub(crate) fn decoded(bytes: impl Read) -> io::Result<impl Read> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(bytes, vec![0; BUFFER_BYTES])
}

/// All lines of a text.
pub(crate) fn lines_of(text: &str) -> Vec<String> {
    let mut reader = LineReader::new(text.as_bytes(), text.len());
    let mut lines = Vec::new();
    while let Ok(Some(line)) = reader.next_line() {
        lines.push(line.text.into_owned());
    }
    lines
}

/// A line without its ending.
pub(crate) struct ReadLine<'a> {
    /// What is not UTF-8 has become the replacement character.
    pub(crate) text: Cow<'a, str>,
    /// Whether it is longer than the limit. Its rest then comes as the next line.
    #[cfg_attr(
        not(any(feature = "cli", test)),
        expect(dead_code, reason = "the library reads only whole texts")
    )]
    pub(crate) is_cut: bool,
}

/// Splits UTF-8 at LF, CRLF and CR, in bounded memory. It never waits for more than one line.
pub(crate) struct LineReader<R> {
    input: BufReader<R>,
    max_bytes: usize,
    line: Vec<u8>,
    /// Whether the latest line has ended in a CR, to which a following LF belongs.
    is_after_cr: bool,
}

impl<R: Read> LineReader<R> {
    pub(crate) fn new(input: R, max_bytes: usize) -> Self {
        Self {
            input: BufReader::with_capacity(BUFFER_BYTES, input),
            max_bytes,
            line: Vec::new(),
            is_after_cr: false,
        }
    }

    /// Reads the next line, or gives `None` at the end of the input.
    pub(crate) fn next_line(&mut self) -> io::Result<Option<ReadLine<'_>>> {
        self.line.clear();
        let is_cut = loop {
            if self.peek()?.is_empty() {
                if self.line.is_empty() {
                    return Ok(None);
                }
                break false;
            }
            let buffered = self.input.buffer();
            let ending = memchr::memchr2(b'\n', b'\r', buffered);
            let length = ending.unwrap_or(buffered.len());
            let room = self.max_bytes - self.line.len();
            self.line.extend_from_slice(&buffered[..length.min(room)]);
            if length > room {
                self.consume(room);
                break true;
            }
            if ending.is_some() {
                self.is_after_cr = buffered[length] == b'\r';
                self.consume(length + 1);
                break false;
            }
            self.consume(length);
        };
        let text = match String::from_utf8_lossy(&self.line) {
            Cow::Borrowed(text) => text.trim_matches(MARKS_OF_A_FILE).into(),
            Cow::Owned(text) => text.trim_matches(MARKS_OF_A_FILE).to_owned().into(),
        };
        Ok(Some(ReadLine { text, is_cut }))
    }

    /// Shows the bytes that come next, of which there are none at the end of the input.
    pub(crate) fn peek(&mut self) -> io::Result<&[u8]> {
        loop {
            let starts_with_lf = match self.input.fill_buf() {
                Ok(bytes) => bytes.starts_with(b"\n"),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let ends_crlf = self.is_after_cr && starts_with_lf;
            self.is_after_cr = false;
            if !ends_crlf {
                return Ok(self.input.buffer());
            }
            self.consume(1);
        }
    }

    /// Moves past bytes that `peek` has shown.
    pub(crate) fn consume(&mut self, bytes: usize) {
        self.input.consume(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ending_ends_one_line() {
        let lines = lines_of("\u{feff}a\nb\r\n\r\nc\rd\x1a");
        assert_eq!(lines, ["a", "b", "", "c", "d"]);
    }

    #[test]
    fn a_crlf_that_arrives_in_two_reads_is_one_ending() {
        let mut reader = LineReader::new(b"a\r".chain(&b"\nb"[..]), 9);
        assert_eq!(reader.next_line().unwrap().unwrap().text, "a");
        assert_eq!(reader.next_line().unwrap().unwrap().text, "b");
        assert!(reader.next_line().unwrap().is_none());
    }

    #[test]
    fn only_a_line_beyond_the_limit_is_cut() {
        let mut reader = LineReader::new(&b"abc\nabcd\n"[..], 3);
        for (text, is_cut) in [("abc", false), ("abc", true), ("d", false)] {
            let line = reader.next_line().unwrap().unwrap();
            assert_eq!((&*line.text, line.is_cut), (text, is_cut));
        }
    }
}
