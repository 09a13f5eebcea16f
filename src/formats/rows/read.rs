//! Goes through a file of rows from start to end, and decides for each line whether to count it,
//! skip it or refuse the file.

use std::io::Read;

use super::board::BoardTallies;
use super::cells::{Splitter, cell_at};
use super::column_check::ColumnCheck;
use super::columns::Columns;
use super::content::{self, content_of};
use super::counted::CountedCheck;
use super::counts::FieldCounts;
use super::error::{Problem, ReadError};
use super::first_row::FirstRow;
use super::gap::{self, Gap};
use super::layout::Layout;
use super::lines::{Line, LineReader};
use super::options::ReadOptions;
use super::order::RowOrder;
use super::result_words::{Loss, ResultWords};
use super::row_likeness::RowLikeness;
use super::warning::Warning;
use super::{fast_path, header, values};
use crate::order;
use crate::rules::{Board, Outcome};
use crate::sim::Tally;

/// How far to read past a bad field or result, to learn what the columns hold.
const LOOKAHEAD_LINES: usize = 200_000;

/// What a file of rows says.
pub(crate) struct Rows {
    pub(crate) board: Board,
    /// The index of the run among those of the options whose counts the file has.
    pub(crate) run: Option<usize>,
    /// A tally for each field of the board.
    pub(crate) tallies: Vec<Tally>,
    pub(crate) warnings: Vec<Warning>,
    /// A note on which columns were read, where there are more than two.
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
    counted_check: CountedCheck,
    result_words: ResultWords,
    skipped: Vec<SkippedLine>,
    /// The text below the latest row, if there is any.
    gap: Option<Gap>,
    /// The numbers of lines that were skipped as text below the rows.
    footer_lines: Vec<u64>,
    /// The first line with a numbered title whose rows were added to others of their field.
    joined_at: Option<u64>,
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
            counted_check: CountedCheck::new(layout.columns),
            layout,
            options,
            counts: FieldCounts::new(),
            order: options.with_order.then(RowOrder::new),
            column_check: ColumnCheck::default(),
            result_words: ResultWords::default(),
            skipped: Vec::new(),
            gap: None,
            footer_lines: Vec::new(),
            joined_at: None,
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
            let likeness = RowLikeness::of(&title.text, &mut self.layout, self.options);
            if likeness == RowLikeness::Certain {
                return Err(self.diagnose(title, problem, lines));
            }
            let error = title.error(problem);
            self.skipped.push(SkippedLine { likeness, error });
        }
        // A damaged row stands below the true titles, so the lowest line is the first to suspect.
        self.skipped.reverse();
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
            if may_have_plain_rows && self.gap.is_none() {
                let order = self.order.as_mut();
                fast_path::count_plain_rows(lines, separator, &mut self.counts, order)?;
            }
            let Some(line) = lines.next_line()? else {
                return Ok(());
            };
            let Some(content) = content_of(&line.text) else {
                continue;
            };
            let outcome = match self.count_row(line.number, &content) {
                Ok(field) => self.close_gap(field),
                Err(problem) => self.read_text(&line, &content, problem, titles),
            };
            if let Err(bad) = outcome {
                return Err(self.diagnose(&bad.first, bad.problem, lines));
            }
        }
    }

    /// Adds a line that is no row to the gap. If it cannot be a title or a footer, it fails with
    /// the text to blame.
    fn read_text(
        &mut self,
        line: &Line<'_>,
        content: &str,
        problem: Problem,
        titles: &[Line<'_>],
    ) -> Result<(), Box<Gap>> {
        // Files that were joined repeat their titles. One with a field may be a damaged row.
        let likeness = RowLikeness::of(content, &mut self.layout, self.options);
        let repeats_title = titles.iter().any(|title| title.text == content);
        if repeats_title && !matches!(likeness, RowLikeness::HasField(_)) {
            return Ok(());
        }

        let alone = Gap::new(Line::owned(line.number, &line.text), problem);
        let may_be_text = match likeness {
            RowLikeness::Text | RowLikeness::Strong => true,
            RowLikeness::Faint => gap::is_numbered_title(content, titles),
            RowLikeness::HasField(_) | RowLikeness::Certain => false,
        };
        if !may_be_text {
            // Unexpected text above this line may be where the trouble begins.
            let unexpected = self.gap.take_if(|gap| !gap.has_only_numbered_titles);
            return Err(unexpected.unwrap_or(alone).into());
        }
        self.gap.get_or_insert(alone).add_line(content, titles);
        match self.gap.take_if(|gap| gap.is_too_long()) {
            Some(gap) => Err(gap.into()),
            None => Ok(()),
        }
    }

    /// Decides on the text above a row of `field` that has just been counted. A title may begin the
    /// rows of a new field. Anywhere else it may begin a table of something else, unless it merely
    /// has another number than a title at the top.
    fn close_gap(&mut self, field: usize) -> Result<(), Box<Gap>> {
        let Some(gap) = self.gap.take() else {
            return Ok(());
        };
        let begins_field = self.counts.by_field()[field].games <= 1;
        if !begins_field {
            if !gap.has_only_numbered_titles {
                return Err(gap.into());
            }
            if self.joined_at.is_some() {
                // One such title is enough to blame, and a file may have millions.
                return Ok(());
            }
            self.joined_at = Some(gap.first.number);
        }
        self.skip(gap);
        Ok(())
    }

    fn skip(&mut self, gap: Gap) {
        // Text below a row may have taken the place of rows, so any missing game makes it suspect.
        self.skipped.push(SkippedLine {
            likeness: RowLikeness::Strong,
            error: gap.first.error(gap.problem),
        });
    }

    /// Counts a line as a row and returns its field, or the reason why it is no row.
    fn count_row(&mut self, line: u64, text: &str) -> Result<usize, Problem> {
        if content::is_undecodable(text) {
            return Err(Problem::Undecodable);
        }
        let columns = self.layout.columns;
        let cells = self.layout.splitter.split(text);
        let row = columns.read(&cells, self.options)?;
        let field = row.field;

        let row_number = columns.row_number.map(|column| cells[column]);
        self.column_check.note(row_number, row.result_value);
        self.counted_check.note(field, &cells);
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
        Ok(field)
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

    /// Makes the checks that need the whole file, and finds the board.
    fn finish(mut self, first_row: &Line<'_>) -> Result<Rows, ReadError> {
        if let Some(footer) = self.gap.take() {
            self.footer_lines.push(footer.first.number);
            self.skip(footer);
        }
        let more_footer_lines = self.result_words.settle(&mut self.counts);
        self.footer_lines.extend(more_footer_lines);

        // Wrong columns are reported first, since they would also explain a field off the board.
        let mut runs = self.options.runs.iter();
        let run = runs.position(|run| self.counts.agree_with(run.tallies()));
        let counted = self.on_board(run);
        let fills_board = counted
            .as_ref()
            .is_ok_and(BoardTallies::every_field_has_games);
        let highest_field = self.counts.highest_field();
        let column_problem = self
            .column_check
            .problem_of_whole_file(&self.layout, highest_field, fills_board)
            .or_else(|| self.counted_check.problem(&self.layout));
        if let Some(problem) = column_problem {
            return Err(first_row.error(problem));
        }
        let mut counted = counted?;

        // A header such as `a b` is the last to be blamed.
        order::sort_by_key(&mut self.skipped, |skipped| {
            skipped.likeness == RowLikeness::Faint
        });
        for skipped in self.skipped.drain(..) {
            if skipped.likeness.is_damaged_row(&counted) {
                return Err(skipped.error);
            }
        }

        self.check_results(&counted)?;

        let mut warnings = Vec::new();
        if self.has_pandas_header(&counted, first_row) {
            counted.forget_first_game(self.options.outcome_of_one());
            warnings.push(Warning::HeaderSkipped);
        }
        warnings.extend(self.warnings(&counted));
        Ok(Rows {
            board: counted.board,
            run,
            tallies: counted.tallies,
            warnings,
            choice: self.layout.choice,
            order: self.order,
        })
    }

    /// Puts the counts on the board of their `run`, else on the one that is stated or inferred.
    fn on_board(&self, run: Option<usize>) -> Result<BoardTallies, ReadError> {
        let board_of_run = run.map(|index| self.options.runs[index].setup.board());
        let known = board_of_run.or(self.options.board);
        let counted = BoardTallies::new(&self.counts, known)?;
        let smallest = self.options.smallest_board.filter(|smallest| {
            known.is_none() && counted.board.field_count() < smallest.field_count()
        });
        match smallest {
            Some(_) => BoardTallies::new(&self.counts, smallest),
            None => Ok(counted),
        }
    }

    /// Refuses results among which wins seem to have been counted as losses.
    fn check_results(&self, counted: &BoardTallies) -> Result<(), ReadError> {
        if let Some(line) = self.result_words.odd_line(self.options) {
            return Err(ReadError::at_line(line, "", Problem::OddResult));
        }
        let has_wins = counted.tallies.iter().any(|tally| tally.wins > 0);
        let has_draws = counted.tallies.iter().any(|tally| tally.draws > 0);
        let kinds = self.column_check.result_count() + self.result_words.repeated_count();
        let has_several_losses =
            kinds > 1 + usize::from(has_draws && self.options.draws_by_number());
        if self.options.win_code.is_some() && !has_wins && has_several_losses {
            return Err(Problem::UnusedWinCode.into());
        }
        Ok(())
    }

    /// Without row numbers, the header of pandas is `0,1`, which is also a row of field 0. Only
    /// the one game too many betrays it.
    fn has_pandas_header(&self, counted: &BoardTallies, first_row: &Line<'_>) -> bool {
        let mut splitter = Splitter::new(self.layout.splitter.separator());
        first_row.number == 1
            && self.layout.columns == Columns::PLAIN
            && header::are_pandas_names(&splitter.split(&first_row.text))
            && counted.first_field_has_extra_game()
    }

    fn warnings(&self, counted: &BoardTallies) -> Vec<Warning> {
        let mut warnings = counted.warnings();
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
        warnings.extend(self.joined_at.map(Warning::Joined));
        if let Some(&first_line) = self.footer_lines.iter().min() {
            warnings.push(Warning::Footer(first_line));
        }
        warnings
    }
}
