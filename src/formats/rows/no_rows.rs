//! Explains why the head of a table has no layout, so that the user learns what to mend.

use super::layout::{headers_among, number_count, top_of};
use crate::formats::table::{
    ColumnPreview, Header, MAX_TITLE_BYTES, MAX_TITLES, Problem, ReadError, ReadOptions, SplitHead,
    TableRecord, values,
};

/// A line with more values than this is a whole column laid on its side, unless the file has at
/// least as many lines.
const MAX_COLUMNS: usize = 8;

/// Explains a head by the one of its `samples` in which most cells are numbers.
pub(super) fn explain(samples: Vec<SplitHead>, options: &ReadOptions) -> ReadError {
    let rank = |sample: &SplitHead| {
        let numbers: usize = sample.content().map(number_count).sum();
        (numbers, sample.flaw.is_some())
    };
    // Of equal ones `max_by_key` takes the last, and the likeliest dialect is the first.
    let best = samples.into_iter().rev().max_by_key(rank);
    let mut sample = best.expect("any text may be separated by blanks");
    // Further down, it may be the end of the head that has cut off a quote.
    let is_flaw_at_top = sample.content().count() <= MAX_TITLES;
    if let Some(flaw) = sample.flaw.take_if(|_| is_flaw_at_top) {
        return flaw;
    }
    if let Some(comment) = sample.comment_like_a_game() {
        return comment.error(Problem::GameInComment);
    }
    if let Some(record) = typical_record(&sample) {
        return record.error(problem_of(record, &sample, options));
    }
    match sample.content().next() {
        Some(first) if first.text.len() > MAX_TITLE_BYTES => first.error(Problem::LongTitle),
        Some(first) if sample.content().count() > MAX_TITLES => first.error(Problem::ManyTitles),
        _ => Problem::NoRows.into(),
    }
}

/// If any record is meant as a row, the middle one of those with digits is. This is the first that
/// has the same shape.
fn typical_record(sample: &SplitHead) -> Option<&TableRecord> {
    let shape_of = |record: &TableRecord| (number_count(record), record.all_cells().len());
    let with_digits = sample.with_digits();
    let typical = shape_of(with_digits.get(with_digits.len() / 2)?);
    with_digits
        .into_iter()
        .find(|record| shape_of(record) == typical)
}

fn problem_of(record: &TableRecord, sample: &SplitHead, options: &ReadOptions) -> Problem {
    let cells = record.all_cells();
    let numbers = number_count(record);
    let line_count = sample.content().count();
    if record.text.trim_start().starts_with('{') {
        return Problem::Braces;
    }
    if numbers > MAX_COLUMNS.max(line_count) {
        return if line_count == 1 {
            Problem::OneLine(numbers)
        } else {
            Problem::Transposed(numbers)
        };
    }
    if record.text.len() > MAX_TITLE_BYTES {
        return Problem::LongTitle;
    }
    if values::is_undecodable(&record.text) {
        return Problem::Undecodable;
    }
    if numbers == 1 && cells.len() == 1 {
        return Problem::OneColumn;
    }

    let choice = options.columns.as_ref();
    let mut header = Header::best_of(&headers_among(top_of(sample)), cells.len(), choice);
    let is_table = header.line > 0 && !header.may_be_prose;
    if numbers > 1 || (numbers == 1 && (is_table || options.codes.are_text())) {
        header.widen(cells.len());
        let preview = ColumnPreview::new(&header.names, &cells);
        return match choice {
            Some(_) => Problem::NoSuchColumns(preview),
            None => Problem::WhichColumns(preview),
        };
    }
    let with_digits = sample.with_digits().len();
    if line_count > MAX_TITLES && 2 * with_digits < line_count {
        Problem::ManyTitles
    } else {
        Problem::NotARow
    }
}
