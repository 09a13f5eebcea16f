//! Reads a file of rows from start to end, in constant memory.

use std::io::Read;

use super::cells::{self, ResultCode};
use super::census::{Census, Rows, Warning};
use super::clean;
use super::error::{Problem, ReadError};
use super::head::Head;
use super::index::RowNumbers;
use super::layout::{self, Columns, Layout, Row};
use super::limits::MAX_TITLES;
use super::options::ReadOptions;
use super::order::RowOrder;
use super::source::{Source, TextLine};
use super::titles::Likeness;

/// How far to read past a bad result, to learn what the column holds.
const LOOKAHEAD_LINES: usize = 200_000;

/// Win, draw, loss and one to spare. A column with more values holds something else.
const MAX_CODES: usize = 4;

/// `text` is valid UTF-8.
pub(crate) fn read_rows(text: impl Read, options: &ReadOptions) -> Result<Rows, ReadError> {
    let mut source = Source::new(text);
    let Head {
        titles,
        first_row,
        mut layout,
    } = Head::read(&mut source, options)?;
    let has_pandas_header = |title: &TextLine<'_>| {
        layout::is_pandas_header(&title.text) && !first_row.text.starts_with([' ', '\t', ',', ';'])
    };
    let is_header: Vec<bool> = titles.iter().map(has_pandas_header).collect();
    layout.columns.index.take_if(|_| is_header.contains(&true));
    let mut reader = Reader {
        layout,
        options,
        census: Census::new(),
        order: options.with_order.then(RowOrder::new),
        row_numbers: RowNumbers::default(),
        codes: Vec::new(),
        words: Vec::new(),
        skipped: Vec::new(),
        footer: None,
    };
    for (title, _) in titles
        .iter()
        .zip(is_header)
        .filter(|(_, is_header)| !is_header)
    {
        if let Err(problem) = reader.count(title.number, &title.text) {
            match Likeness::of(&title.text, &mut reader.layout) {
                Likeness::Row => return Err(reader.refuse(title, problem, &mut source)),
                likeness => reader.skipped.push((likeness, title.refuse(problem))),
            }
        }
    }
    if let Err(problem) = reader.count(first_row.number, &first_row.text) {
        return Err(reader.refuse(&first_row, problem, &mut source));
    }
    reader.read_body(&mut source, &titles)?;
    reader.finish(&first_row)
}

struct Reader<'a> {
    layout: Layout,
    options: &'a ReadOptions,
    census: Census,
    order: Option<RowOrder>,
    row_numbers: RowNumbers,
    /// The different results seen, up to one more than `MAX_CODES`.
    codes: Vec<f64>,
    /// The words other than the win code, each with its field and line until it is seen again.
    words: Vec<(String, Option<(usize, u64)>)>,
    /// The lines taken for titles or footers, each with the error in case it was a row.
    skipped: Vec<(Likeness, ReadError)>,
    /// The line on which the text after the rows begins.
    footer: Option<u64>,
}

impl Reader<'_> {
    fn read_body(
        &mut self,
        source: &mut Source<'_>,
        titles: &[TextLine<'_>],
    ) -> Result<(), ReadError> {
        let one_is_a_win = self
            .options
            .win_code
            .as_ref()
            .is_none_or(|code| *code == ResultCode::Number(1.0));
        let may_be_clean = one_is_a_win
            && !self.options.is_draw("0", Some(0.0))
            && self.layout.columns == Columns::PLAIN;
        loop {
            if may_be_clean {
                clean::count(
                    source,
                    self.layout.separator,
                    &mut self.census,
                    &mut self.order,
                )?;
            }
            let Some(line) = source.next_line()? else {
                return Ok(());
            };
            let Some(text) = cells::content(&line.text) else {
                continue;
            };
            let Err(problem) = self.count(line.number, &text) else {
                continue;
            };
            let likeness = Likeness::of(&text, &mut self.layout);
            // Files that were joined repeat their headers.
            if !matches!(likeness, Likeness::StartsWith(_))
                && titles.iter().any(|title| title.text == text)
            {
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
        let (cells, columns) = (self.layout.splitter.split(text), self.layout.columns);
        let Row {
            field,
            won,
            drawn,
            value,
        } = columns.read(&cells, self.options)?;
        columns
            .index
            .iter()
            .for_each(|&index| self.row_numbers.note(cells[index]));
        note_code(&mut self.codes, value);
        self.order
            .iter_mut()
            .for_each(|order| order.note(field, won));
        if drawn {
            self.census.note_draw(field);
        } else if value.is_none() && !won {
            let (word, has_room) = (cells[columns.result], self.words.len() < MAX_TITLES);
            match self.words.iter_mut().find(|(known, _)| known == word) {
                Some((_, first)) => first
                    .take()
                    .into_iter()
                    .for_each(|(field, line)| self.census.add(field, 1, 0, line)),
                None if has_room => {
                    self.words.push((word.to_owned(), Some((field, number))));
                    return Ok(());
                }
                None => {}
            }
        }
        self.census.add(field, 1, u64::from(won), number);
        Ok(())
    }

    fn only_text_follows(&mut self, source: &mut Source<'_>) -> Result<bool, ReadError> {
        for _ in 0..MAX_TITLES {
            let Some(line) = source.next_line()? else {
                return Ok(true);
            };
            if cells::content(&line.text)
                .is_some_and(|text| Likeness::of(&text, &mut self.layout) != Likeness::Text)
            {
                break;
            }
        }
        Ok(false)
    }

    /// Reads on a little where the first bad value alone would suggest the wrong remedy.
    fn refuse(
        &mut self,
        line: &TextLine<'_>,
        problem: Problem,
        source: &mut Source<'_>,
    ) -> ReadError {
        if !matches!(problem, Problem::OtherResult(_) | Problem::NotAField(_)) {
            return line.refuse(problem);
        }
        let mut highest_field = self.census.highest_field();
        let mut observe = |text: &str| {
            let (cells, columns) = (self.layout.splitter.split(text), self.layout.columns);
            highest_field = highest_field.max(
                cells
                    .get(columns.field)
                    .and_then(|cell| layout::field_number(cell))
                    .unwrap_or(0),
            );
            note_code(
                &mut self.codes,
                cells
                    .get(columns.result)
                    .and_then(|cell| cells::result(cell)),
            );
            columns
                .index
                .and_then(|index| cells.get(index))
                .iter()
                .for_each(|cell| self.row_numbers.note(cell));
        };
        observe(&line.text);
        for _ in 0..LOOKAHEAD_LINES {
            let Ok(Some(line)) = source.next_line() else {
                break;
            };
            observe(&line.text);
        }
        let many_codes = self.codes.len() > MAX_CODES;
        line.refuse(match problem {
            _ if self.doubts_columns(highest_field > 1 && !many_codes) => self.which_columns(),
            _ if !many_codes => problem,
            _ if highest_field <= 1 => Problem::Swapped,
            Problem::OtherResult(_) => Problem::ManyResults,
            _ => problem,
        })
    }

    /// Whether columns that we chose among more than two may be the wrong ones.
    fn doubts_columns(&self, values_look_right: bool) -> bool {
        let is_our_choice = self.layout.choice.is_some() && self.options.columns.is_none();
        let lacks_index =
            self.layout.columns.index.is_some() && !self.row_numbers.are_certain(true);
        is_our_choice && (lacks_index || !values_look_right)
    }

    fn which_columns(&self) -> Problem {
        Problem::WhichColumns(self.layout.shown.clone())
    }

    /// A line with a word that no other row has, such as `100 games`, is a row only if the counts
    /// lack one, or if it stands among the rows.
    fn settle_lone_words(&mut self) {
        let (lines, highest) = (self.census.lines(), self.census.highest_field().max(7) + 1);
        let mut lone: Vec<(usize, u64)> = self
            .words
            .drain(..)
            .filter_map(|(_, first)| first)
            .collect();
        lone.sort_by_key(|&(field, line)| {
            (!lines.contains(&line), !self.census.lacks_games(field))
        });
        for (field, line) in lone {
            if lines.contains(&line) || (field <= highest && !self.census.is_even()) {
                self.census.add(field, 1, 0, line);
            } else if line > *lines.end() {
                self.footer = Some(self.footer.map_or(line, |footer| footer.min(line)));
            }
        }
    }

    /// Judges what only the whole file can tell.
    fn finish(mut self, first_row: &TextLine<'_>) -> Result<Rows, ReadError> {
        self.settle_lone_words();
        let (highest_field, many_codes) =
            (self.census.highest_field(), self.codes.len() > MAX_CODES);
        let rows = self.census.rows(self.options.board);
        let is_full = rows
            .as_ref()
            .is_ok_and(|rows| rows.tallies.iter().all(|tally| tally.games() > 0));
        let looks_right = !many_codes
            && (is_full || highest_field > 2)
            && (self.layout.columns.index.is_none() || self.row_numbers.are_certain(is_full));
        if self.doubts_columns(looks_right) {
            return Err(first_row.refuse(self.which_columns()));
        } else if highest_field <= 2 && many_codes {
            return Err(first_row.refuse(Problem::Swapped));
        }
        let mut rows = rows?;
        if let Some((_, error)) = self
            .skipped
            .into_iter()
            .find(|(likeness, _)| likeness.is_damaged_row(&rows))
        {
            return Err(error);
        }
        let one_too_many = rows.tallies.len() > 1
            && rows.tallies[1..]
                .iter()
                .all(|other| other.games() + 1 == rows.tallies[0].games());
        let may_be_header = first_row.number == 1
            && self
                .layout
                .splitter
                .split(&first_row.text)
                .iter()
                .enumerate()
                .all(|(place, cell)| *cell == place.to_string());
        let no_wins = rows.tallies.iter().all(|tally| tally.wins == 0);
        let warnings = [
            (one_too_many && may_be_header).then_some(Warning::HeaderCounted),
            (no_wins && self.options.win_code.is_some()).then_some(Warning::UnusedWinCode),
            (self.options.draw_code.is_some() && rows.tallies.iter().all(|tally| tally.draws == 0))
                .then_some(Warning::UnusedDrawCode),
            many_codes.then_some(Warning::ManyResults),
            self.footer.map(Warning::Footer),
        ];
        rows.warnings.extend(warnings.into_iter().flatten());
        (rows.choice, rows.order) = (self.layout.choice, self.order);
        Ok(rows)
    }
}

fn note_code(codes: &mut Vec<f64>, value: Option<f64>) {
    codes.extend(value.filter(|value| codes.len() <= MAX_CODES && !codes.contains(value)));
}
