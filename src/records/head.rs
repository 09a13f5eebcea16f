//! The lines above the first row: titles and headers, or damaged rows that look like them.

use super::cells::{self, WinCode};
use super::error::{Problem, ReadError};
use super::layout::{self, Columns, Layout, MOST_COLUMNS};
use super::source::{Line, Source};

pub(super) const MOST_TITLES: usize = 100;
const LONGEST_TITLE: usize = 4096;

/// Letters in a row that make a word, where fewer may be a mistyped number.
const SHORTEST_WORD: usize = 3;

/// What pandas writes above unnamed columns and an index.
const PANDAS_HEADER: &str = ",0,1";

pub(super) struct Head {
    pub(super) titles: Vec<Line<'static>>,
    pub(super) first_row: Line<'static>,
    pub(super) layout: Layout,
}

/// A title that resembles a row, such as `Run 1`. It is a damaged row if the counts lack one.
pub(super) struct Doubt {
    /// Where set, the line is a damaged row if the board has this field.
    pub(super) field: Option<usize>,
    pub(super) error: ReadError,
}

impl Head {
    pub(super) fn read(source: &mut Source<'_>, win_code: Option<&WinCode>) -> Result<Self, ReadError> {
        let mut titles: Vec<Line<'static>> = Vec::new();
        while titles.len() <= MOST_TITLES
            && let Some(line) = source.next_line()?
        {
            let Some(text) = cells::content(&line.text) else { continue };
            let line = Line { number: line.number, text }.into_owned();
            if line.text.len() > LONGEST_TITLE {
                return Err(without_rows(&[line], source));
            }
            let above: Vec<&str> = titles.iter().map(|title| &*title.text).collect();
            let may_be_header = titles.is_empty() && line.text.replace([';', '\t'], ",") == PANDAS_HEADER;
            match Layout::detect(&line.text, &above, win_code) {
                Some(layout) if !may_be_header => return Ok(Self { titles, first_row: line, layout }),
                _ => titles.push(line),
            }
        }
        Err(without_rows(&titles, source))
    }
}

/// Explains a file in which no line is a row.
fn without_rows(lines: &[Line<'_>], source: &mut Source<'_>) -> ReadError {
    if lines.iter().any(|line| line.text.chars().any(|character| character < '\t')) {
        return Problem::Binary.into();
    }
    let is_last = |source: &mut Source<'_>| matches!(source.next_line(), Ok(None));
    let starts_with_digit =
        |line: &&Line<'_>| line.text.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let numeric = lines.iter().find_map(|line| Some((line, layout::numbers_in(&line.text)?)));
    match (numeric, lines.iter().find(starts_with_digit)) {
        (Some((line, 1)), _) => line.refuse(Problem::OneColumn),
        (Some((line, count)), _) if count <= MOST_COLUMNS => line.refuse(Problem::UnnamedColumns(count)),
        (Some((line, count)), _) if lines.len() == 1 && is_last(source) => {
            line.refuse(Problem::OneLine(count))
        }
        (Some((line, count)), _) => line.refuse(Problem::Transposed(count)),
        (None, Some(line)) => {
            let any_word = WinCode::Word(String::new());
            let read = Layout::detect(&line.text, &[], Some(&any_word))
                .map(|mut layout| layout.columns.read(&layout.splitter.split(&line.text), None));
            line.refuse(read.and_then(Result::err).unwrap_or(Problem::NotARow))
        }
        (None, None) if lines.len() > MOST_TITLES => Problem::ManyTitles.into(),
        (None, None) => Problem::NoRows.into(),
    }
}

/// Judges a line above the first row that could not be read as a row, for the reason `problem`.
pub(super) fn judge_title(
    title: &Line<'_>,
    layout: &mut Layout,
    problem: Problem,
) -> Result<Option<Doubt>, ReadError> {
    let columns = layout.columns;
    let cells = layout.splitter.split(&title.text);
    if columns.indexed && cells == ["", "0", "1"] {
        return Ok(None);
    }
    let cell = |column: usize| cells.get(column).copied().unwrap_or("");
    let field = layout::field_number(cell(columns.field));
    let has_result = cells::result(cell(columns.result)).is_some_and(|value| value == 0.0 || value == 1.0);
    let mut words = title.text.split(|character: char| !character.is_alphabetic());
    // In scripts such as Chinese, whose letters take three bytes, one letter is a word.
    let has_word = words.any(|word| word.chars().count() >= SHORTEST_WORD && !cells::is_missing(word))
        || title.text.chars().any(|character| character.is_alphabetic() && character.len_utf8() > 2);
    let has_digit = title.text.contains(|character: char| character.is_ascii_digit());
    let all_missing = cells.iter().all(|cell| cells::is_missing(cell));
    let in_other_layout = layout::numbers_in(&title.text).is_some_and(|count| count > 1);
    let fits_a_row = cells.len() <= columns.count;
    // A larger one may be the count of the rows.
    let lone_small_number = cells.len() == 1 && cells::number(cell(0)).is_some_and(|number| number < 10.0);
    let ends_as_row = cells.last_chunk::<2>().is_some_and(|last| Columns::PLAIN.read(last, None).is_ok());
    let error = title.refuse(problem);
    let garbled_field = has_result && fits_a_row && (!has_word || cells::is_missing(cell(columns.field)));
    if all_missing || in_other_layout || lone_small_number || garbled_field || (field.is_some() && has_result)
    {
        Err(error)
    } else if (fits_a_row && (field.is_some() || has_result)) || ends_as_row || (!has_word && has_digit) {
        Ok(Some(Doubt { field: field.filter(|_| fits_a_row), error }))
    } else {
        Ok(None)
    }
}
