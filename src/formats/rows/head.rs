//! Finds the first row, or explains why there is none.

use super::cells::{self, WinCode};
use super::error::{Problem, ReadError};
use super::layout::{self, Layout, MOST_COLUMNS};
use super::limits::{LONGEST_TITLE, MOST_TITLES};
use super::source::{Source, TextLine};

pub(super) struct Head {
    pub(super) titles: Vec<TextLine<'static>>,
    pub(super) first_row: TextLine<'static>,
    pub(super) layout: Layout,
}

impl Head {
    pub(super) fn read(source: &mut Source<'_>, win_code: Option<&WinCode>) -> Result<Self, ReadError> {
        let mut titles: Vec<TextLine<'static>> = Vec::new();
        while titles.len() <= MOST_TITLES
            && let Some(line) = source.next_line()?
        {
            let Some(text) = cells::content(&line.text) else { continue };
            let line = TextLine { number: line.number, text }.into_owned();
            if line.text.len() > LONGEST_TITLE {
                return Err(without_rows(&[line], source));
            }
            let above: Vec<&str> = titles.iter().map(|title| &*title.text).collect();
            // Only the line after it tells whether this is a header.
            let may_be_header = titles.is_empty() && layout::is_pandas_header(&line.text);
            match Layout::detect(&line.text, &above, win_code) {
                Some(layout) if !may_be_header => return Ok(Self { titles, first_row: line, layout }),
                _ => titles.push(line),
            }
        }
        match titles.first().and_then(|first| Layout::detect(&first.text, &[], win_code)) {
            Some(layout) if titles.len() == 1 => Ok(Self { first_row: titles.remove(0), titles, layout }),
            _ => Err(without_rows(&titles, source)),
        }
    }
}

/// Explains a file in which no line is a row.
fn without_rows(lines: &[TextLine<'_>], source: &mut Source<'_>) -> ReadError {
    if lines.iter().any(|line| line.text.chars().any(|character| character < '\t')) {
        return Problem::Binary.into();
    }
    let is_last = |source: &mut Source<'_>| matches!(source.next_line(), Ok(None));
    let starts_with_digit =
        |line: &&TextLine<'_>| line.text.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let numeric = lines.iter().find_map(|line| Some((line, layout::numbers_in(&line.text)?)));
    match (numeric, lines.iter().find(starts_with_digit)) {
        (Some((line, 1)), _) => line.refuse(Problem::OneColumn),
        (Some((line, count)), _) if count <= MOST_COLUMNS => line.refuse(Problem::UnnamedColumns(count)),
        (Some((line, count)), _) if lines.len() == 1 && is_last(source) => {
            line.refuse(Problem::OneLine(count))
        }
        (Some((line, count)), _) => line.refuse(Problem::Transposed(count)),
        (None, Some(line)) if cells::is_undecodable(&line.text) => line.refuse(Problem::Undecodable),
        (None, Some(line)) => {
            let any_word = WinCode::Word(String::new());
            let read = Layout::detect(&line.text, &[], Some(&any_word))
                .map(|mut layout| layout.columns.read(&layout.splitter.split(&line.text), None));
            line.refuse(read.and_then(Result::err).unwrap_or(Problem::NotARow))
        }
        (None, None) if lines.iter().any(|line| line.text.len() > LONGEST_TITLE) => {
            lines[0].refuse(Problem::LongTitle)
        }
        (None, None) if lines.len() > MOST_TITLES => lines[0].refuse(Problem::ManyTitles),
        (None, None) => Problem::NoRows.into(),
    }
}
