//! Lets `csv` make records of the lines of a table.

use std::collections::VecDeque;
use std::io::{self, Read};

use csv::StringRecord;

use super::dialect::{self, Dialect};
use super::problem::{MAX_RECORD_BYTES, Problem};
use super::refusal::ReadError;
use super::values::{self, filled};
use crate::text::{self, LineReader};

/// The cells of a line, or of several lines if a quoted cell has line breaks.
#[derive(Clone)]
pub(in crate::formats) struct TableRecord {
    /// The number of its first line, counted from 1.
    pub(in crate::formats) line: u64,
    /// It is as the file has it.
    pub(in crate::formats) text: String,
    /// Whether it begins with the sign of a comment.
    pub(in crate::formats) is_comment: bool,
    pub(in crate::formats) dialect: Dialect,
    written: StringRecord,
}

impl TableRecord {
    /// Its cells in a table of `width` columns, without the blanks around them.
    ///
    /// Two things depend on the width. Several blanks in a row are empty cells if that gives just
    /// so many, and else only align the others. And a comment may begin only from the last column on,
    /// since before that a `#` is part of a cell.
    pub(in crate::formats) fn cells(&self, width: usize) -> Vec<&str> {
        let is_aligned = self.dialect.is_blanks() && self.written.len() != width;
        let mut cells = Vec::with_capacity(self.written.len());
        for cell in self.written.iter().map(values::trimmed) {
            let may_have_comment = cells.len() + 1 >= width;
            let comment = if may_have_comment {
                dialect::comment_in(cell, self.dialect)
            } else {
                None
            };
            let cell = comment.map_or(cell, |start| values::trimmed(&cell[..start]));
            if !cell.is_empty() || !is_aligned {
                cells.push(cell);
            }
            if comment.is_some() {
                break;
            }
        }
        cells
    }

    /// Its cells with nothing taken for a comment, up to the last that is filled.
    pub(in crate::formats) fn all_cells(&self) -> Vec<&str> {
        filled(&self.cells(usize::MAX)).to_vec()
    }

    /// The numbers of columns that a table with this record may have, the fewest first.
    pub(in crate::formats) fn widths(&self) -> [usize; 3] {
        let before_comment = filled(&self.cells(0)).len();
        [before_comment, self.all_cells().len(), self.written_width()]
    }

    /// How many cells it has, with all empty ones.
    pub(in crate::formats) fn written_width(&self) -> usize {
        self.written.len()
    }

    /// The words and numbers in its cells, whatever separates them.
    pub(in crate::formats) fn words(&self) -> Vec<&str> {
        let cells = self.cells(self.all_cells().len());
        cells.into_iter().flat_map(values::words).collect()
    }

    pub(in crate::formats) fn has_digit(&self) -> bool {
        self.written
            .as_slice()
            .bytes()
            .any(|byte| byte.is_ascii_digit())
    }

    /// Splits it anew in `dialect`, without the sign of a comment in front. A header may be a
    /// comment, and need not have the separator of the rows.
    pub(in crate::formats) fn as_header(&self, dialect: Dialect) -> Option<Self> {
        let text = if self.is_comment {
            self.text
                .trim_start()
                .trim_start_matches(['#', '%', '/', ' '])
        } else {
            &self.text
        };
        let lines = (self.line..).zip(text::lines_of(text)).collect();
        let mut table = TableReader::new(FileLines::of(lines), dialect);
        table.next_record().ok()?.cloned()
    }

    /// Makes the error that blames this record for `problem`, and quotes it.
    pub(in crate::formats) fn error(&self, problem: Problem) -> ReadError {
        ReadError::at_line(self.line, &self.text, problem)
    }
}

/// The numbered lines of a file: first those that were read ahead, and then the rest.
pub(super) struct FileLines<'a> {
    pub(super) ahead: VecDeque<(u64, String)>,
    rest: Option<LineReader<Box<dyn Read + 'a>>>,
    lines_read: u64,
}

impl<'a> FileLines<'a> {
    pub(super) fn in_text(text: Box<dyn Read + 'a>) -> Self {
        Self {
            rest: Some(LineReader::new(text, MAX_RECORD_BYTES)),
            ..Self::of(VecDeque::new())
        }
    }

    pub(super) fn of(lines: VecDeque<(u64, String)>) -> Self {
        Self {
            ahead: lines,
            rest: None,
            lines_read: 0,
        }
    }

    /// Adds the next line to `text` and gives its number, or `None` at the end of the file.
    pub(super) fn read_into(&mut self, text: &mut String) -> Result<Option<u64>, ReadError> {
        if let Some((number, line)) = self.ahead.pop_front() {
            text.push_str(&line);
            return Ok(Some(number));
        }
        let Some(rest) = &mut self.rest else {
            return Ok(None);
        };
        let Some(line) = rest.next_line()? else {
            return Ok(None);
        };
        self.lines_read += 1;
        if line.text.contains('\0') {
            return Err(ReadError::at_line(self.lines_read, "", Problem::Zeros));
        }
        if line.is_cut {
            let problem = Problem::LongLine;
            return Err(ReadError::at_line(self.lines_read, &line.text, problem));
        }
        text.push_str(&line.text);
        Ok(Some(self.lines_read))
    }
}

/// What `csv` reads from. It gets the first line of a record, and asks for another only while a quote
/// is open. So between two records it has nothing buffered, and lines can be taken past it.
struct Feed<'a> {
    lines: FileLines<'a>,
    record: TableRecord,
    /// The lines of the record as `csv` is to get them, and how many bytes of those it has got.
    prepared: String,
    given: usize,
    /// Why the record could not be completed.
    flaw: Option<ReadError>,
}

impl Feed<'_> {
    /// Moves on to the next line that is more than decoration, and tells whether there is one.
    fn begin_record(&mut self) -> Result<bool, ReadError> {
        let record = &mut self.record;
        loop {
            record.text.clear();
            let Some(number) = self.lines.read_into(&mut record.text)? else {
                return Ok(false);
            };
            record.line = number;
            if !dialect::is_decoration(&record.text) {
                break;
            }
        }
        record.is_comment = dialect::is_comment(&record.text);
        self.prepared.clear();
        self.given = 0;
        record.dialect.prepare(&record.text, &mut self.prepared);
        Ok(true)
    }

    fn continue_quote(&mut self) -> Result<(), ReadError> {
        let record = &mut self.record;
        let is_on_first_line = !record.text.contains('\n');
        let is_in_comment = record.is_comment
            || (is_on_first_line && record.dialect.has_comment_outside_quotes(&self.prepared));
        if is_in_comment {
            self.prepared
                .extend([char::from(record.dialect.quote), '\n']);
            return Ok(());
        }
        record.text.push('\n');
        let start = record.text.len();
        let has_line = self.lines.read_into(&mut record.text)?.is_some();
        if !has_line || record.text.len() > MAX_RECORD_BYTES {
            return Err(record.error(Problem::OpenQuote));
        }
        let line = &record.text[start..];
        record.dialect.prepare(line, &mut self.prepared);
        Ok(())
    }

    /// Whether each cell with a line break ends where its quote does. If not, a stray quote has
    /// swallowed the lines up to some other quote.
    fn are_breaks_quoted(&self) -> bool {
        let dialect = self.record.dialect;
        let quote = char::from(dialect.quote);
        let escape = if dialect.has_escapes { '\\' } else { quote };
        let mut rest = self.prepared.as_str();
        for cell in &self.record.written {
            let Some((_, last_line)) = cell.rsplit_once('\n') else {
                continue;
            };
            // Two ditto marks in one column quote all that stands between them.
            if cell.starts_with('\n') && cell.ends_with(char::from(dialect.separator)) {
                return false;
            }
            let escaped = last_line.replace(quote, &format!("{escape}{quote}"));
            match rest.split_once(&format!("\n{escaped}{quote}")) {
                Some((_, behind)) => rest = behind,
                None => return false,
            }
        }
        true
    }
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.given == self.prepared.len() {
            self.flaw = self.continue_quote().err();
        }
        let length = (&self.prepared.as_bytes()[self.given..]).read(buffer)?;
        self.given += length;
        Ok(length)
    }
}

/// Hands out the records of a file, comments among them.
pub(in crate::formats) struct TableReader<'a> {
    parser: csv::Reader<Feed<'a>>,
    /// The buffer that `csv` fills next.
    spare_cells: StringRecord,
}

impl<'a> TableReader<'a> {
    pub(super) fn new(lines: FileLines<'a>, dialect: Dialect) -> Self {
        let record = TableRecord {
            line: 0,
            text: String::new(),
            is_comment: false,
            dialect,
            written: StringRecord::new(),
        };
        let feed = Feed {
            lines,
            record,
            prepared: String::new(),
            given: 0,
            flaw: None,
        };
        Self {
            parser: dialect.parser().from_reader(feed),
            spare_cells: StringRecord::new(),
        }
    }

    /// Reads the next record, or gives `None` at the end of the file.
    pub(in crate::formats) fn next_record(&mut self) -> Result<Option<&TableRecord>, ReadError> {
        if !self.parser.get_mut().begin_record()? {
            return Ok(None);
        }
        let parsed = self.parser.read_record(&mut self.spare_cells);
        let feed = self.parser.get_mut();
        if let Some(flaw) = feed.flaw.take() {
            return Err(flaw);
        }
        parsed.map_err(io::Error::from)?;
        let record = &mut feed.record;
        std::mem::swap(&mut record.written, &mut self.spare_cells);
        if record.text.contains('\n') && !feed.are_breaks_quoted() {
            return Err(feed.record.error(Problem::OpenQuote));
        }
        let record = &mut feed.record;
        record.dialect.regroup(&mut record.written);
        Ok(Some(record))
    }

    /// Lets `take` read whole lines straight from the bytes that come next. It is told the number of
    /// the first, and gives how many bytes and lines it has read.
    pub(in crate::formats) fn take_lines(
        &mut self,
        take: impl FnOnce(&[u8], u64) -> (usize, u64),
    ) -> io::Result<()> {
        let lines = &mut self.parser.get_mut().lines;
        if let Some(rest) = lines.rest.as_mut().filter(|_| lines.ahead.is_empty()) {
            let (bytes_read, lines_read) = take(rest.peek()?, lines.lines_read + 1);
            rest.consume(bytes_read);
            lines.lines_read += lines_read;
        }
        Ok(())
    }
}
