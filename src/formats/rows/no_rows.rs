//! Explains why no row was found in a file, so that the user learns what to mend.
//!
//! Every line that was read has been taken for a title. The explanation is about the one that was
//! most likely meant as a row.

use super::cells::{Separator, Splitter, cell_at};
use super::column_preview::ColumnPreview;
use super::content;
use super::error::{Problem, ReadError};
use super::header::Header;
use super::layout::Layout;
use super::limits::{MAX_TITLE_BYTES, MAX_TITLES};
use super::lines::{Line, LineReader};
use super::options::{ReadOptions, ResultCode};
use super::preamble::Preamble;
use super::row_numbers::RowNumbers;
use super::values;

/// A line with more values than this is a whole column laid on its side, unless the file has at
/// least as many lines.
const MAX_COLUMNS: usize = 8;

/// Numbers that ascend over more lines than this are row numbers, and not fields with a game each.
const MAX_ASCENDING_FIELDS: usize = MAX_TITLES / 4;

/// Explains a file in which all lines that were read are in the `preamble`.
pub(super) fn explain(
    preamble: &Preamble,
    lines: &mut LineReader<'_>,
    options: &ReadOptions,
) -> ReadError {
    let is_binary = |title: &Line<'_>| title.text.contains(|character| character < '\t');
    if preamble.titles().any(is_binary) {
        return Problem::Binary.into();
    }
    let Some(index) = typical_line(preamble, options) else {
        return explain_text_without_digits(preamble);
    };
    let problem = problem_of_line(preamble, index, lines, options);
    preamble.title(index).error(problem)
}

/// Explains a line that is too long for a title or a first row, whatever stands above it.
pub(super) fn explain_long_line(
    line: Line<'static>,
    lines: &mut LineReader<'_>,
    options: &ReadOptions,
) -> ReadError {
    let mut alone = Preamble::default();
    alone.add_title(line);
    explain(&alone, lines, options)
}

fn explain_text_without_digits(preamble: &Preamble) -> ReadError {
    let Some(first) = preamble.titles().next() else {
        return Problem::NoRows.into();
    };
    if first.text.len() > MAX_TITLE_BYTES {
        first.error(Problem::LongTitle)
    } else if preamble.title_count() > MAX_TITLES {
        first.error(Problem::ManyTitles)
    } else {
        Problem::NoRows.into()
    }
}

/// Finds the index of the title to show to the user. If any line is meant as a row, the middle one
/// of those with digits is. So this is the first line with digits that has the same shape.
fn typical_line(preamble: &Preamble, options: &ReadOptions) -> Option<usize> {
    let shape_of = |index: usize| {
        let headers = preamble.headers_after(index);
        LineShape::of(&preamble.title(index).text, &headers, options)
    };
    let with_digits: Vec<usize> = (0..preamble.title_count())
        .filter(|&index| has_digit(preamble.title(index)))
        .collect();
    let middle = *with_digits.get(with_digits.len() / 2)?;
    let typical = shape_of(middle);
    with_digits.into_iter().find(|&index| {
        let shape = shape_of(index);
        shape.value_count == typical.value_count && shape.cell_count == typical.cell_count
    })
}

/// Finds out why the title at `index` is no row. It may read one more line to see if the file ends.
fn problem_of_line(
    preamble: &Preamble,
    index: usize,
    lines: &mut LineReader<'_>,
    options: &ReadOptions,
) -> Problem {
    let text = &preamble.title(index).text;
    let line_count = preamble.title_count();
    let shape = LineShape::of(text, &preamble.headers_after(index), options);

    if text.trim_start().starts_with('{') {
        return Problem::Braces;
    }
    if shape.value_count > MAX_COLUMNS.max(line_count) {
        let is_only_line = line_count == 1 && matches!(lines.next_line(), Ok(None));
        return if is_only_line {
            Problem::OneLine(shape.value_count)
        } else {
            Problem::Transposed(shape.value_count)
        };
    }
    if text.len() > MAX_TITLE_BYTES {
        return Problem::LongTitle;
    }
    if content::is_undecodable(text) {
        return Problem::Undecodable;
    }
    if shape.value_count == 1 && shape.cell_count == 1 {
        return Problem::OneColumn;
    }
    if let Some(problem) = problem_of_word_result(preamble, index, options) {
        return problem;
    }
    if shape.value_count > 1 {
        return shape.into_column_problem(options);
    }
    let lines_with_digits = preamble.titles().filter(|title| has_digit(title)).count();
    if line_count > MAX_TITLES && lines_with_digits < MAX_TITLES / 2 {
        Problem::ManyTitles
    } else {
        Problem::NotARow
    }
}

/// Finds what is wrong with the title at `index`, if it would be a row with a word as its result.
fn problem_of_word_result(
    preamble: &Preamble,
    index: usize,
    options: &ReadOptions,
) -> Option<Problem> {
    let accepting_words = ReadOptions {
        win_code: Some(ResultCode::Text(String::new())),
        ..options.clone()
    };
    let text = &preamble.title(index).text;
    let mut layout = Layout::detect(text, &preamble.headers_after(index), &accepting_words)?;

    if let Some(column) = layout.columns.row_number {
        let mut row_numbers = RowNumbers::default();
        for row in preamble.titles().skip(index) {
            row_numbers.note(cell_at(&layout.splitter.split(&row.text), column));
        }
        let has_many_rows = preamble.title_count() - index > MAX_ASCENDING_FIELDS;
        if !row_numbers.are_confirmed(has_many_rows) {
            return None;
        }
    }

    let cells = layout.splitter.split(text);
    match layout.columns.read(&cells, options) {
        Err(problem) => Some(problem),
        Ok(_) => Some(Problem::NotARow),
    }
}

fn has_digit(line: &Line<'_>) -> bool {
    line.text.bytes().any(|byte| byte.is_ascii_digit())
}

/// What can be said about a line that is no row by any layout.
pub(super) struct LineShape {
    /// How many of the cells could be a field or a result.
    value_count: usize,
    cell_count: usize,
    /// Whether a header with known names fits the line.
    has_header: bool,
    /// Whether the line is a text and one more cell, like the title `Field 0`.
    may_be_title: bool,
    preview: ColumnPreview,
}

impl LineShape {
    /// Splits a line by the separator that finds the most values in it.
    pub(super) fn of(line: &str, headers: &[&Header], options: &ReadOptions) -> Self {
        // Of equal shapes `max_by_key` takes the last, so the likeliest separator has to come last.
        Separator::ALL
            .into_iter()
            .rev()
            .map(|separator| Self::with_separator(line, separator, headers, options))
            .max_by_key(|shape| (shape.value_count, shape.has_header))
            .expect("there are separators")
    }

    fn with_separator(
        line: &str,
        separator: Separator,
        headers: &[&Header],
        options: &ReadOptions,
    ) -> Self {
        let mut splitter = Splitter::new(separator);
        let cells = splitter.split(line);
        let header = Header::best_fit(headers, cells.len(), separator.empty_cells_at_end(line));
        let numbers = cells
            .iter()
            .filter_map(|cell| values::number_or_truth(cell))
            .count();
        // A row has only one result, so only one word counts as a value.
        let has_result_word =
            options.results_are_text() && cells.iter().any(|cell| values::is_text(cell));
        Self {
            value_count: numbers + usize::from(has_result_word),
            cell_count: cells.len(),
            has_header: header.has_known_name,
            may_be_title: matches!(cells[..], [first, _] if values::is_text(first)),
            preview: ColumnPreview::new(&header.names, &cells),
        }
    }

    /// Whether the line stands below a header and consists mostly of values.
    pub(super) fn is_meant_as_row(&self) -> bool {
        let is_mostly_values = self.value_count > 1 && 2 * self.value_count > self.cell_count;
        self.has_header && is_mostly_values && !self.may_be_title
    }

    /// Makes the problem that the field and the result cannot be found among the line's columns.
    pub(super) fn into_column_problem(self, options: &ReadOptions) -> Problem {
        if options.columns.is_some() {
            Problem::NoSuchColumns(self.preview)
        } else {
            Problem::WhichColumns(self.preview)
        }
    }
}
