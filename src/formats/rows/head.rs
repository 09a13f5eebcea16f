//! Finds the first row, or explains why there is none.

use super::cells::{self, ResultCode};
use super::error::{Problem, ReadError};
use super::header::Spellings;
use super::index::RowNumbers;
use super::layout::{self, Layout, Unplaced};
use super::limits::{LONGEST_TITLE, MAX_TITLES};
use super::options::ReadOptions;
use super::source::{Source, TextLine};

/// A line with more values than this, in a file of few lines, is a whole column.
const MAX_COLUMNS: usize = 8;

/// The titles, and the comments, nearest to the first row that may be its header. A line of units
/// or a remark may stand in between.
const NEAREST: usize = 3;

#[derive(Default)]
struct Above {
    titles: Vec<TextLine<'static>>,
    /// One for each title.
    spellings: Vec<Spellings>,
    comments: Vec<String>,
}

impl Above {
    /// The lines that may be the header of the line after `titles` titles, likeliest first.
    fn headers<'a>(&'a self, titles: usize, comments: &'a [Spellings]) -> Vec<&'a Spellings> {
        self.spellings[..titles]
            .iter()
            .rev()
            .take(NEAREST)
            .chain(comments)
            .collect()
    }

    fn comments(&self) -> Vec<Spellings> {
        self.comments
            .iter()
            .rev()
            .map(|comment| Spellings::of(comment))
            .collect()
    }

    fn note_title(&mut self, line: TextLine<'static>) {
        self.spellings.push(Spellings::of(&line.text));
        self.titles.push(line);
    }

    fn note_comment(&mut self, line: &str) {
        let text = line.trim_start().trim_start_matches(['#', '%', '/']);
        if text.len() <= LONGEST_TITLE && text.contains(char::is_alphabetic) {
            self.comments
                .drain(..self.comments.len().saturating_sub(NEAREST - 1));
            self.comments.push(text.to_owned());
        }
    }
}

pub(super) struct Head {
    pub(super) titles: Vec<TextLine<'static>>,
    pub(super) first_row: TextLine<'static>,
    pub(super) layout: Layout,
}

impl Head {
    pub(super) fn read(source: &mut Source<'_>, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut above = Above::default();
        // The latest line that is a row unless a more certain one follows.
        let mut doubtful: Option<(usize, Layout)> = None;
        while above.titles.len() <= MAX_TITLES
            && let Some(line) = source.next_line()?
        {
            let Some(text) = cells::content(&line.text) else {
                above.note_comment(&line.text);
                continue;
            };
            let line = TextLine {
                number: line.number,
                text,
            }
            .into_owned();
            if line.text.len() > LONGEST_TITLE {
                return Err(without_rows(
                    &Above {
                        titles: vec![line],
                        ..Above::default()
                    },
                    source,
                    options,
                ));
            }
            let comments = above.comments();
            let headers = above.headers(above.titles.len(), &comments);
            match Layout::detect(&line.text, &headers, options) {
                Some(mut layout) => {
                    if !may_be_title(&line.text, &mut layout, &above.titles, options) {
                        return Ok(Self {
                            titles: above.titles,
                            first_row: line,
                            layout,
                        });
                    }
                    doubtful = Some((above.titles.len(), layout));
                }
                None => {
                    let unplaced = Unplaced::new(&line.text, &headers, options);
                    if unplaced.has_header
                        && unplaced.values > 1
                        && 2 * unplaced.values > unplaced.cells
                    {
                        return Err(line.refuse(unplaced.problem(options)));
                    }
                }
            }
            above.note_title(line);
        }
        match doubtful {
            Some((place, layout)) if place + 1 == above.titles.len() => Ok(Self {
                first_row: above.titles.remove(place),
                titles: above.titles,
                layout,
            }),
            _ => Err(without_rows(&above, source, options)),
        }
    }
}

/// Whether a line that reads as a row may be something else: the header that pandas writes, or
/// `100 games` where results are words.
fn may_be_title(
    line: &str,
    layout: &mut Layout,
    titles: &[TextLine<'_>],
    options: &ReadOptions,
) -> bool {
    let mut result = |line: &str| {
        layout
            .splitter
            .split(line)
            .get(layout.columns.result)
            .map(|cell| cell.to_lowercase())
    };
    let is_new_word = match (&options.win_code, result(line)) {
        (Some(ResultCode::Word(code)), Some(word))
            if word != *code && cells::is_word(&word) && !options.is_draw(&word, None) =>
        {
            titles
                .iter()
                .all(|title| result(&title.text).as_ref() != Some(&word))
        }
        _ => false,
    };
    is_new_word || (titles.is_empty() && layout::is_pandas_header(line))
}

/// Explains a file in which no line is a row.
fn without_rows(above: &Above, source: &mut Source<'_>, options: &ReadOptions) -> ReadError {
    let (lines, comments) = (&above.titles, above.comments());
    if lines
        .iter()
        .any(|line| line.text.chars().any(|character| character < '\t'))
    {
        return Problem::Binary.into();
    }
    // The middle one of the lines with digits is meant as a row if any is; the first of its shape is the one to show.
    let cut = |place: usize| {
        Unplaced::new(
            &lines[place].text,
            &above.headers(place, &comments),
            options,
        )
    };
    let with_digits = || {
        (0..lines.len()).filter(|&place| {
            lines[place]
                .text
                .contains(|digit: char| digit.is_ascii_digit())
        })
    };
    let shape = |place: usize| {
        let cut = cut(place);
        (cut.values, cut.cells)
    };
    let typical = with_digits().nth(with_digits().count() / 2).map(shape);
    let Some(place) = with_digits().find(|&place| Some(shape(place)) == typical) else {
        return match lines.as_slice() {
            [line] if line.text.len() > LONGEST_TITLE => line.refuse(Problem::LongTitle),
            [first, ..] if lines.len() > MAX_TITLES => first.refuse(Problem::ManyTitles),
            _ => Problem::NoRows.into(),
        };
    };
    let (line, unplaced) = (&lines[place], cut(place));
    let with_any_word = ReadOptions {
        win_code: Some(ResultCode::Word(String::new())),
        ..options.clone()
    };
    line.refuse(match unplaced.values {
        _ if line.text.trim_start().starts_with('{') => Problem::Braces,
        count if count > MAX_COLUMNS.max(lines.len()) => {
            let is_only_line = lines.len() == 1 && matches!(source.next_line(), Ok(None));
            if is_only_line {
                Problem::OneLine(count)
            } else {
                Problem::Transposed(count)
            }
        }
        _ if line.text.len() > LONGEST_TITLE => Problem::LongTitle,
        _ if cells::is_undecodable(&line.text) => Problem::Undecodable,
        1 if unplaced.cells == 1 => Problem::OneColumn,
        _ if let Some(mut layout) =
            Layout::detect(&line.text, &above.headers(place, &comments), &with_any_word)
            && numbers_the_rows(&mut layout, &lines[place..]) =>
        {
            layout
                .columns
                .read(&layout.splitter.split(&line.text), options)
                .err()
                .unwrap_or(Problem::NotARow)
        }
        2.. => unplaced.problem(options),
        _ if lines.len() > MAX_TITLES && with_digits().count() < MAX_TITLES / 2 => {
            Problem::ManyTitles
        }
        _ => Problem::NotARow,
    })
}

/// Whether the column that the layout takes for row numbers, if any, may be that.
fn numbers_the_rows(layout: &mut Layout, rows: &[TextLine<'_>]) -> bool {
    let (mut numbers, Some(index)) = (RowNumbers::default(), layout.columns.index) else {
        return true;
    };
    rows.iter()
        .for_each(|row| numbers.note(layout.splitter.split(&row.text).get(index).unwrap_or(&"")));
    numbers.are_certain(rows.len() > MAX_TITLES / 4)
}
