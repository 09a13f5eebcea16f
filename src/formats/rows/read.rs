//! Goes through a file of rows from start to end, and decides for each line whether to count it,
//! skip it or refuse the file.

use std::io::Read;

use super::board::BoardTallies;
use super::cells::{Splitter, cell_at};
use super::column_check::ColumnCheck;
use super::columns::Columns;
use super::content::{self, content_of};
use super::counts::FieldCounts;
use super::error::{Problem, ReadError};
use super::first_row::FirstRow;
use super::layout::Layout;
use super::limits::MAX_TITLES;
use super::lines::{Line, LineReader};
use super::options::ReadOptions;
use super::order::RowOrder;
use super::result_words::{Loss, ResultWords};
use super::row_likeness::RowLikeness;
use super::warning::Warning;
use super::{fast_path, header, values};
use crate::rules::{Board, Outcome};
use crate::sim::Tally;

/// How far to read past a bad field or result, to learn what the columns hold.
const LOOKAHEAD_LINES: usize = 200_000;

/// A footer may be as long as the text above the rows.
const MAX_FOOTER_LINES: usize = MAX_TITLES;

/// What a file of rows says.
pub(crate) struct Rows {
    pub(crate) board: Board,
    /// A tally for each field of the board.
    pub(crate) tallies: Vec<Tally>,
    pub(crate) warnings: Vec<Warning>,
    /// A note that tells which columns were read, where there are more than two.
    pub(crate) choice: Option<String>,
    /// The order of the rows, if the options ask for it.
    pub(crate) order: Option<RowOrder>,
}

/// Reads a whole file of rows. `text` must be valid UTF-8.
pub(crate) fn read_rows(text: impl Read, options: &ReadOptions) -> Result<Rows, ReadError> {
    let mut lines = LineReader::new(text);
    let FirstRow {
        titles,
        line: first_row,
        layout,
    } = FirstRow::find(&mut lines, options)?;

    let mut reader = Reader::new(layout, options);
    reader.read_titles(&titles, &first_row, &mut lines)?;
    if let Err(problem) = reader.count_row(first_row.number, &first_row.text) {
        return Err(reader.diagnose(&first_row, problem, &mut lines));
    }
    reader.read_to_end(&titles, &mut lines)?;
    reader.finish(&first_row)
}

/// All that is known about a file while it is read.
struct Reader<'a> {
    layout: Layout,
    options: &'a ReadOptions,
    counts: FieldCounts,
    order: Option<RowOrder>,
    column_check: ColumnCheck,
    result_words: ResultWords,
    skipped: Vec<SkippedLine>,
    /// The numbers of lines that were skipped as text below the rows.
    footer_lines: Vec<u64>,
}

/// A line that was taken for a title or a footer, but may turn out to be a damaged row.
struct SkippedLine {
    likeness: RowLikeness,
    /// The error to report in that case.
    error: ReadError,
}

impl<'a> Reader<'a> {
    fn new(layout: Layout, options: &'a ReadOptions) -> Self {
        Self {
            layout,
            options,
            counts: FieldCounts::new(),
            order: options.with_order.then(RowOrder::new),
            column_check: ColumnCheck::default(),
            result_words: ResultWords::default(),
            skipped: Vec::new(),
            footer_lines: Vec::new(),
        }
    }

    /// Goes over the titles again with the layout known, since some may be rows after all.
    fn read_titles(
        &mut self,
        titles: &[Line<'_>],
        first_row: &Line<'_>,
        lines: &mut LineReader<'_>,
    ) -> Result<(), ReadError> {
        // Where the rows begin with a separator too, `,0,1` is one of them and not a header.
        let rows_are_indented = first_row.text.starts_with([' ', '\t', ',', ';']);
        let is_pandas_header =
            |title: &Line<'_>| !rows_are_indented && header::is_pandas_header(&title.text);
        if titles.iter().any(is_pandas_header) {
            // That header vouches for the row numbers, so they need no check.
            self.layout.columns.row_number = None;
        }

        for title in titles {
            if is_pandas_header(title) {
                continue;
            }
            let Err(problem) = self.count_row(title.number, &title.text) else {
                continue;
            };
            let likeness = RowLikeness::of(&title.text, &mut self.layout);
            if likeness == RowLikeness::Certain {
                return Err(self.diagnose(title, problem, lines));
            }
            let error = title.error(problem);
            self.skipped.push(SkippedLine { likeness, error });
        }
        Ok(())
    }

    /// Reads all lines below the first row.
    fn read_to_end(
        &mut self,
        titles: &[Line<'_>],
        lines: &mut LineReader<'_>,
    ) -> Result<(), ReadError> {
        let separator = self.layout.splitter.separator();
        let may_have_plain_rows =
            self.layout.columns == Columns::PLAIN && self.options.has_plain_codes();
        loop {
            if may_have_plain_rows {
                let order = self.order.as_mut();
                fast_path::count_plain_rows(lines, separator, &mut self.counts, order)?;
            }
            let Some(line) = lines.next_line()? else {
                return Ok(());
            };
            let Some(content) = content_of(&line.text) else {
                continue;
            };
            let Err(problem) = self.count_row(line.number, &content) else {
                continue;
            };

            // Files that were joined repeat their titles. One with a field may be a damaged row.
            let likeness = RowLikeness::of(&content, &mut self.layout);
            let repeats_title = titles.iter().any(|title| title.text == content);
            if repeats_title && !matches!(likeness, RowLikeness::HasField(_)) {
                continue;
            }

            let line = Line::owned(line.number, &line.text);
            if likeness != RowLikeness::Text {
                return Err(self.diagnose(&line, problem, lines));
            }
            self.read_footer(&line, problem, lines)?;
        }
    }

    /// Counts a line as a row, or tells why it is none.
    fn count_row(&mut self, line: u64, text: &str) -> Result<(), Problem> {
        if content::is_undecodable(text) {
            return Err(Problem::Undecodable);
        }
        let columns = self.layout.columns;
        let cells = self.layout.splitter.split(text);
        let row = columns.read(&cells, self.options)?;
        let field = row.field;

        let row_number = columns.row_number.map(|column| cells[column]);
        self.column_check.note(row_number, row.result_value);
        if let Some(order) = &mut self.order {
            order.note(field, row.outcome == Outcome::Win);
        }

        if row.result_value.is_none() && row.outcome == Outcome::Loss {
            let word = cells[columns.result];
            let loss = Loss { field, line };
            self.result_words.count(word, loss, &mut self.counts);
        } else {
            self.counts.add_game(field, row.outcome, line);
        }
        Ok(())
    }

    /// Skips the rest of the file as a footer that begins with the line `first`. If more than text
    /// follows, that line stands among the rows and is refused for its `problem`.
    fn read_footer(
        &mut self,
        first: &Line<'_>,
        problem: Problem,
        lines: &mut LineReader<'_>,
    ) -> Result<(), ReadError> {
        for _ in 0..MAX_FOOTER_LINES {
            let Some(line) = lines.next_line()? else {
                self.footer_lines.push(first.number);
                // Text is not expected below the rows, so any missing game makes it suspect.
                self.skipped.push(SkippedLine {
                    likeness: RowLikeness::Strong,
                    error: first.error(problem),
                });
                return Ok(());
            };
            if let Some(content) = content_of(&line.text)
                && RowLikeness::of(&content, &mut self.layout) != RowLikeness::Text
            {
                break;
            }
        }
        Err(self.diagnose(first, problem, lines))
    }

    /// Makes the error for a line that is no row. After a bad field or result it reads on, since
    /// one value alone may suggest the wrong remedy.
    fn diagnose(
        &mut self,
        bad_line: &Line<'_>,
        problem: Problem,
        lines: &mut LineReader<'_>,
    ) -> ReadError {
        if !matches!(problem, Problem::OtherResult(_) | Problem::NotAField(_)) {
            return bad_line.error(problem);
        }
        let columns = self.layout.columns;
        let mut highest_field = self.counts.highest_field();
        let mut note_values = |line: &Line<'_>| {
            let cells = self.layout.splitter.split(&line.text);
            if let Some(field) = values::field_number(cell_at(&cells, columns.field)) {
                highest_field = highest_field.max(field);
            }
            let row_number = columns.row_number.and_then(|column| cells.get(column));
            let result_value = values::number_or_truth(cell_at(&cells, columns.result));
            self.column_check.note(row_number.copied(), result_value);
        };

        note_values(bad_line);
        for _ in 0..LOOKAHEAD_LINES {
            let Ok(Some(line)) = lines.next_line() else {
                break;
            };
            note_values(&line);
        }
        let cause = self
            .column_check
            .cause_of(problem, &self.layout, highest_field);
        bad_line.error(cause)
    }

    /// Decides what only the whole file can tell.
    fn finish(mut self, first_row: &Line<'_>) -> Result<Rows, ReadError> {
        let more_footer_lines = self.result_words.settle(&mut self.counts);
        self.footer_lines.extend(more_footer_lines);

        // Wrong columns are reported first, since they would also explain a field off the board.
        let counted = BoardTallies::new(&self.counts, self.options.board);
        let fills_board = counted
            .as_ref()
            .is_ok_and(BoardTallies::every_field_has_games);
        let highest_field = self.counts.highest_field();
        let column_problem =
            self.column_check
                .problem_of_whole_file(&self.layout, highest_field, fills_board);
        if let Some(problem) = column_problem {
            return Err(first_row.error(problem));
        }
        let counted = counted?;

        for skipped in self.skipped.drain(..) {
            if skipped.likeness.is_damaged_row(&counted) {
                return Err(skipped.error);
            }
        }

        let warnings = self.warnings(&counted, first_row);
        Ok(Rows {
            board: counted.board,
            tallies: counted.tallies,
            warnings,
            choice: self.layout.choice,
            order: self.order,
        })
    }

    fn warnings(&self, counted: &BoardTallies, first_row: &Line<'_>) -> Vec<Warning> {
        let mut warnings = counted.warnings();

        // Without row numbers, the header of pandas is `0,1`, which is also a win on field 0.
        let mut splitter = Splitter::new(self.layout.splitter.separator());
        let may_be_header =
            first_row.number == 1 && header::are_pandas_names(&splitter.split(&first_row.text));
        if may_be_header && counted.first_field_has_extra_game() {
            warnings.push(Warning::HeaderCounted);
        }

        let has_wins = counted.tallies.iter().any(|tally| tally.wins > 0);
        if self.options.win_code.is_some() && !has_wins {
            warnings.push(Warning::UnusedWinCode);
        }
        let has_draws = counted.tallies.iter().any(|tally| tally.draws > 0);
        if self.options.draw_code.is_some() && !has_draws {
            warnings.push(Warning::UnusedDrawCode);
        }
        if self.column_check.has_many_results() {
            warnings.push(Warning::ManyResults);
        }
        if let Some(&first_line) = self.footer_lines.iter().min() {
            warnings.push(Warning::Footer(first_line));
        }
        warnings
    }
}
