//! Reads a file of rows from start to end, in constant memory.

use std::io::Read;

use super::cells::{self, WinCode};
use super::census::{Census, Rows, Warning};
use super::clean;
use super::error::{Problem, ReadError};
use super::head::Head;
use super::layout::{self, Columns, Layout, Row};
use super::limits::MOST_TITLES;
use super::source::{Source, TextLine};
use super::titles::Likeness;
use crate::rules::Board;

/// How far to read past a bad result, to learn what the column holds.
const LOOKAHEAD_LINES: usize = 200_000;

/// Win, draw, loss and one to spare. A column with more values holds something else.
const MOST_CODES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) board: Option<Board>,
    pub(crate) win_code: Option<WinCode>,
}

/// `text` is valid UTF-8.
pub(crate) fn read_rows(text: impl Read, options: &ReadOptions) -> Result<Rows, ReadError> {
    let (mut source, win_code) = (Source::new(text), options.win_code.as_ref());
    let Head { titles, first_row, layout } = Head::read(&mut source, win_code)?;
    let mut reader = Reader {
        layout,
        win_code,
        census: Census::new(),
        last_index: None,
        codes: Vec::new(),
        skipped: Vec::new(),
        footer: None,
    };
    for title in &titles {
        if let Err(problem) = reader.count(title.number, &title.text) {
            reader.skip(title, problem)?;
        }
    }
    if let Err(problem) = reader.count(first_row.number, &first_row.text) {
        return Err(reader.refuse(&first_row, problem, &mut source));
    }
    reader.read_body(&mut source, &titles)?;
    reader.finish(&first_row, options.board)
}

struct Reader<'a> {
    layout: Layout,
    win_code: Option<&'a WinCode>,
    census: Census,
    last_index: Option<f64>,
    /// The different results seen, up to one more than `MOST_CODES`.
    codes: Vec<f64>,
    /// The lines taken for titles or footers, each with the error in case it was a row.
    skipped: Vec<(Likeness, ReadError)>,
    /// The line on which the text after the rows begins.
    footer: Option<u64>,
}

impl Reader<'_> {
    fn read_body(&mut self, source: &mut Source<'_>, titles: &[TextLine<'_>]) -> Result<(), ReadError> {
        let one_is_a_win = self.win_code.is_none_or(|code| *code == WinCode::Number(1.0));
        let may_be_clean = one_is_a_win && self.layout.columns == Columns::PLAIN;
        loop {
            if may_be_clean {
                clean::count(source, self.layout.separator, &mut self.census)?;
            }
            let Some(line) = source.next_line()? else { return Ok(()) };
            let Some(text) = cells::content(&line.text) else { continue };
            let Err(problem) = self.count(line.number, &text) else { continue };
            let likeness = Likeness::of(&text, &mut self.layout);
            // Files that were joined repeat their headers.
            if !matches!(likeness, Likeness::StartsWith(_)) && titles.iter().any(|title| title.text == text) {
                continue;
            }
            let line = line.into_owned();
            if likeness != Likeness::Text || !self.only_text_follows(source)? {
                return Err(self.refuse(&line, problem, source));
            }
            // Nothing is expected here, so a lack of rows counts against it as against `Run 1`.
            self.skipped.push((Likeness::Strong, line.refuse(problem)));
            self.footer = Some(line.number);
        }
    }

    fn count(&mut self, number: u64, text: &str) -> Result<(), Problem> {
        if cells::is_undecodable(text) {
            return Err(Problem::Undecodable);
        }
        let cells = self.layout.splitter.split(text);
        let Row { field, won, value, index } = self.layout.columns.read(&cells, self.win_code)?;
        if index.is_some() && index == self.last_index {
            return Err(Problem::NoIndex);
        }
        self.last_index = index;
        note_code(&mut self.codes, value);
        self.census.add(field, 1, u64::from(won), number);
        Ok(())
    }

    fn skip(&mut self, title: &TextLine<'_>, problem: Problem) -> Result<(), ReadError> {
        match Likeness::of(&title.text, &mut self.layout) {
            _ if self.layout.columns.indexed && layout::is_pandas_header(&title.text) => {}
            Likeness::Row => return Err(title.refuse(problem)),
            likeness => self.skipped.push((likeness, title.refuse(problem))),
        }
        Ok(())
    }

    fn only_text_follows(&mut self, source: &mut Source<'_>) -> Result<bool, ReadError> {
        for _ in 0..MOST_TITLES {
            let Some(line) = source.next_line()? else { return Ok(true) };
            if cells::content(&line.text)
                .is_some_and(|text| Likeness::of(&text, &mut self.layout) != Likeness::Text)
            {
                break;
            }
        }
        Ok(false)
    }

    /// Reads on a little where the first bad value alone would suggest the wrong remedy.
    fn refuse(&mut self, line: &TextLine<'_>, problem: Problem, source: &mut Source<'_>) -> ReadError {
        if !matches!(problem, Problem::OtherResult(_) | Problem::NotAField(_)) {
            return line.refuse(problem);
        }
        let mut highest_field = self.census.highest_field() as f64;
        let mut observe = |text: &str| {
            let (cells, columns) = (self.layout.splitter.split(text), self.layout.columns);
            let value = |column: usize| cells.get(column).and_then(|cell| cells::result(cell));
            highest_field = highest_field.max(value(columns.field).unwrap_or(0.0));
            note_code(&mut self.codes, value(columns.result));
        };
        observe(&line.text);
        for _ in 0..LOOKAHEAD_LINES {
            let Ok(Some(line)) = source.next_line() else { break };
            observe(&line.text);
        }
        line.refuse(match problem {
            _ if self.codes.len() <= MOST_CODES => problem,
            _ if highest_field <= 1.0 => Problem::Swapped,
            Problem::OtherResult(_) => Problem::ManyResults,
            _ => problem,
        })
    }

    /// Judges what only the whole file can tell.
    fn finish(mut self, first_row: &TextLine<'_>, board: Option<Board>) -> Result<Rows, ReadError> {
        let (highest_field, many_codes) = (self.census.highest_field(), self.codes.len() > MOST_CODES);
        if highest_field <= 2 && many_codes {
            return Err(first_row.refuse(Problem::Swapped));
        }
        let mut rows = self.census.into_rows(board)?;
        if self.layout.columns.indexed && highest_field == 1 && rows.board.size() > 1 {
            return Err(first_row.refuse(Problem::NoIndex));
        }
        if let Some((_, error)) =
            self.skipped.into_iter().find(|(likeness, _)| likeness.is_damaged_row(&rows))
        {
            return Err(error);
        }
        let one_too_many = rows.tallies.len() > 1
            && rows.tallies[1..].iter().all(|other| other.games() + 1 == rows.tallies[0].games());
        let may_be_header =
            first_row.number == 1 && self.layout.splitter.split(&first_row.text) == ["0", "1"];
        let no_wins = rows.tallies.iter().all(|tally| tally.wins == 0);
        let warnings = [
            (one_too_many && may_be_header).then_some(Warning::HeaderCounted),
            (no_wins && self.win_code.is_some()).then_some(Warning::UnusedWinCode),
            many_codes.then_some(Warning::ManyResults),
            self.footer.map(Warning::Footer),
        ];
        rows.warnings.extend(warnings.into_iter().flatten());
        Ok(rows)
    }
}

fn note_code(codes: &mut Vec<f64>, value: Option<f64>) {
    codes.extend(value.filter(|value| codes.len() <= MOST_CODES && !codes.contains(value)));
}
