//! Reads a file of rows from start to end, in constant memory.

use super::cells::{self, WinCode};
use super::census::{Census, Rows, Warning};
use super::clean;
use super::error::{Problem, ReadError};
use super::head::{self, Doubt, Head};
use super::layout::{Columns, Layout, Row};
use super::source::{Line, Source};
use crate::rules::Board;

/// How far to read past a bad result, to tell swapped columns from a code for draws.
const LOOKAHEAD_LINES: usize = 200_000;

/// Codes for win, draw and loss stay below this; field numbers do not.
const UNLIKELY_CODE: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) board: Option<Board>,
    pub(crate) win_code: Option<WinCode>,
}

pub(crate) fn read_rows(mut source: Source<'_>, options: &ReadOptions) -> Result<Rows, ReadError> {
    let win_code = options.win_code.as_ref();
    let Head { titles, first_row, layout } = Head::read(&mut source, win_code)?;
    let mut reader =
        Reader { layout, win_code, census: Census::new(), last_index: None, highest_result: 0.0 };

    let mut doubts: Vec<Doubt> = Vec::new();
    for title in &titles {
        if let Err(problem) = reader.count(title.number, &title.text) {
            doubts.extend(head::judge_title(title, &mut reader.layout, problem)?);
        }
    }
    if let Err(problem) = reader.count(first_row.number, &first_row.text) {
        return Err(reader.refuse(&first_row, problem, &mut source));
    }

    let one_is_a_win = win_code.is_none_or(|code| *code == WinCode::Number(1.0));
    let may_be_clean = one_is_a_win && reader.layout.columns == Columns::PLAIN;
    loop {
        if may_be_clean {
            clean::count(&mut source, reader.layout.separator, &mut reader.census);
        }
        let Some(line) = source.next_line()? else { break };
        let Some(text) = cells::content(&line.text) else { continue };
        // Files that were joined repeat their headers.
        let repeats_title = || doubts.is_empty() && titles.iter().any(|title| title.text == text);
        if let Err(problem) = reader.count(line.number, &text)
            && !repeats_title()
        {
            let line = line.into_owned();
            return Err(reader.refuse(&line, problem, &mut source));
        }
    }
    reader.finish(&first_row, doubts, options)
}

struct Reader<'a> {
    layout: Layout,
    win_code: Option<&'a WinCode>,
    census: Census,
    last_index: Option<f64>,
    highest_result: f64,
}

impl Reader<'_> {
    fn count(&mut self, number: u64, text: &str) -> Result<(), Problem> {
        let cells = self.layout.splitter.split(text);
        let Row { field, won, value, index } = self.layout.columns.read(&cells, self.win_code)?;
        if index.is_some() && index == self.last_index {
            return Err(Problem::NoIndex);
        }
        self.last_index = index;
        self.highest_result = self.highest_result.max(value.unwrap_or(0.0));
        self.census.add(field, 1, u64::from(won), number);
        Ok(())
    }

    fn refuse(&mut self, line: &Line<'_>, problem: Problem, source: &mut Source<'_>) -> ReadError {
        let swapped = matches!(problem, Problem::OtherResult(_) | Problem::NotAField(_))
            && self.census.highest_field() <= 1
            && self.looks_swapped(&line.text, source);
        line.refuse(if swapped { Problem::Swapped } else { problem })
    }

    fn looks_swapped(&mut self, first: &str, source: &mut Source<'_>) -> bool {
        let mut highest: [f64; 2] = [0.0; 2];
        let mut observe = |text: &str| {
            let (cells, columns) = (self.layout.splitter.split(text), self.layout.columns);
            for (highest, column) in highest.iter_mut().zip([columns.field, columns.result]) {
                *highest = highest.max(cells.get(column).and_then(|cell| cells::result(cell)).unwrap_or(0.0));
            }
        };
        observe(first);
        for _ in 0..LOOKAHEAD_LINES {
            let Ok(Some(line)) = source.next_line() else { break };
            observe(&line.text);
        }
        highest[0] <= 1.0 && highest[1] >= UNLIKELY_CODE
    }

    /// Judges what only the whole file can tell.
    fn finish(
        self,
        first_row: &Line<'_>,
        doubts: Vec<Doubt>,
        options: &ReadOptions,
    ) -> Result<Rows, ReadError> {
        let highest_field = self.census.highest_field();
        if highest_field <= 2 && self.highest_result >= 8.0 {
            return Err(first_row.refuse(Problem::Swapped));
        }
        let mut rows = self.census.into_rows(options.board)?;
        let is_lacking = rows.warnings.iter().any(|warning| !matches!(warning, Warning::Shifted(_)));
        if self.layout.columns.indexed && highest_field == 1 && is_lacking {
            return Err(first_row.refuse(Problem::NoIndex));
        }
        let is_row = |doubt: &Doubt| is_lacking || doubt.field.is_some_and(|field| field <= highest_field);
        if let Some(doubt) = doubts.into_iter().find(is_row) {
            return Err(doubt.error);
        }
        if self.win_code.is_some() && rows.counts.iter().all(|counts| counts.wins == 0) {
            rows.warnings.push(Warning::UnusedWinCode);
        }
        Ok(rows)
    }
}
