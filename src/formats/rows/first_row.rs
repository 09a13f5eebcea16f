//! Reads past the titles and comments at the top of a file, up to its first row.

use super::content::content_of;
use super::error::ReadError;
use super::header;
use super::layout::Layout;
use super::limits::{MAX_TITLE_BYTES, MAX_TITLES};
use super::lines::{Line, LineReader};
use super::no_rows::{self, LineShape};
use super::options::ReadOptions;
use super::preamble::Preamble;
use super::values;

/// The first row of a file, with the titles above it and the layout that it sets.
pub(super) struct FirstRow {
    pub(super) titles: Vec<Line<'static>>,
    pub(super) line: Line<'static>,
    pub(super) layout: Layout,
}

/// What a line with content is, while no row has been found.
enum LineKind {
    Row(Layout),
    /// It reads as a row, but is taken for a title if more lines follow.
    RowOrTitle(Layout),
    Title,
}

impl FirstRow {
    /// Reads up to and including the first row. If there is none, the error explains why.
    pub(super) fn find(
        lines: &mut LineReader<'_>,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let mut preamble = Preamble::default();
        let mut layout_of_last_title = None;
        while preamble.title_count() <= MAX_TITLES
            && let Some(line) = lines.next_line()?
        {
            let Some(content) = content_of(&line.text) else {
                preamble.add_comment(&line);
                continue;
            };
            let line = Line::owned(line.number, &content);
            if line.text.len() > MAX_TITLE_BYTES {
                return Err(no_rows::explain_long_line(line, lines, options));
            }
            match classify(&line, &preamble, options)? {
                LineKind::Row(layout) => {
                    return Ok(Self {
                        titles: preamble.into_titles(),
                        line,
                        layout,
                    });
                }
                LineKind::RowOrTitle(layout) => layout_of_last_title = Some(layout),
                LineKind::Title => layout_of_last_title = None,
            }
            preamble.add_title(line);
        }

        // No certain row has come, so the last title is the first row if it can be read as one.
        let Some(layout) = layout_of_last_title else {
            return Err(no_rows::explain(&preamble, lines, options));
        };
        let mut titles = preamble.into_titles();
        let line = titles.pop().expect("the layout is that of a title");
        Ok(Self {
            titles,
            line,
            layout,
        })
    }
}

/// Tells a row from a title. It fails on a line that is clearly meant as a row, but in which the
/// field and the result cannot be found.
fn classify(
    line: &Line<'_>,
    preamble: &Preamble,
    options: &ReadOptions,
) -> Result<LineKind, ReadError> {
    let headers = preamble.headers_after(preamble.title_count());
    let Some(mut layout) = Layout::detect(&line.text, &headers, options) else {
        let shape = LineShape::of(&line.text, &headers, options);
        if shape.is_meant_as_row() {
            return Err(line.error(shape.into_column_problem(options)));
        }
        return Ok(LineKind::Title);
    };

    let may_be_header = preamble.title_count() == 0 && header::is_pandas_header(&line.text);
    if may_be_header || has_new_result_word(line, &mut layout, preamble, options) {
        Ok(LineKind::RowOrTitle(layout))
    } else {
        Ok(LineKind::Row(layout))
    }
}

/// Whether the result in a line is text that neither the user nor a line above has used. Where
/// results are text, such a line may be a title like `100 games`.
fn has_new_result_word(
    line: &Line<'_>,
    layout: &mut Layout,
    preamble: &Preamble,
    options: &ReadOptions,
) -> bool {
    let Some(word) = lowercase_result(line, layout) else {
        return false;
    };
    if !options.results_are_text() || !values::is_text(&word) || options.is_text_code(&word) {
        return false;
    }
    preamble
        .titles()
        .filter_map(|title| lowercase_result(title, layout))
        .all(|earlier_word| earlier_word != word)
}

fn lowercase_result(line: &Line<'_>, layout: &mut Layout) -> Option<String> {
    let cells = layout.splitter.split(&line.text);
    let result = cells.get(layout.columns.result)?;
    Some(result.to_lowercase())
}
