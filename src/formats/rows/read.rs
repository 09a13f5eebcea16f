//! Goes through a table of rows from start to end, and then judges the whole of it.

use super::board::BoardTallies;
use super::column_check::ColumnCheck;
use super::columns::Columns;
use super::counted::CountedCheck;
use super::counts::FieldCounts;
use super::layout::{self, Layout};
use super::order::RowOrder;
use super::result_words::{Loss, ResultWords};
use super::suspects::{RowLikeness, Suspects};
use super::{fast_path, no_rows};
use crate::formats::table::{
    Asides, ColumnPair, Gap, Head, Header, Problem, ReadError, ReadOptions, TableReader,
    TableRecord, TextSource, Warning, cell_at, filled, values,
};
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

/// Reads a whole file of rows.
pub(crate) fn read_rows(source: TextSource<'_>, options: &ReadOptions) -> Result<Rows, ReadError> {
    let head = Head::read(source)?;
    let samples = head.samples(options.codes.have_blanks());
    let Some(layout) = Layout::best_for(&samples, options) else {
        return Err(no_rows::explain(samples, options));
    };

    let mut table = head.into_table(layout.dialect);
    let mut reader = Reader::new(layout, options);
    reader.read_to_end(&mut table)?;
    reader.finish()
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
    asides: Asides,
    suspects: Suspects,
    first_row: Option<TableRecord>,
    /// The first line with a numbered title whose rows were added to others of their field.
    joined_at: Option<u64>,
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
            asides: Asides::default(),
            suspects: Suspects::default(),
            first_row: None,
            joined_at: None,
        }
    }

    fn read_to_end(&mut self, table: &mut TableReader<'_>) -> Result<(), ReadError> {
        let dialect = self.layout.dialect;
        let may_be_plain = self.layout.columns == Columns::PLAIN && self.options.codes.are_plain();
        loop {
            if may_be_plain && self.asides.has_games() && self.asides.footer().is_none() {
                let order = self.order.as_mut();
                table.take_lines(|bytes, line| {
                    fast_path::count_plain_rows(bytes, line, dialect, &mut self.counts, order)
                })?;
            }
            let Some(record) = table.next_record()? else {
                return Ok(());
            };
            if record.is_comment {
                self.check_comment(record)?;
                continue;
            }
            let problem = match self.count_row(record) {
                Ok(field) => {
                    self.close_gap(field)?;
                    continue;
                }
                Err(problem) => problem,
            };
            let likeness = self.likeness_of(record);
            if likeness == RowLikeness::Certain {
                let damaged = record.clone();
                return Err(self.diagnose(&damaged, problem, table));
            }
            self.skip_text(record, likeness, problem)?;
        }
    }

    /// Refuses a comment that may as well be a row whose first cell begins with `#`.
    fn check_comment(&self, comment: &TableRecord) -> Result<(), ReadError> {
        let columns = self.layout.columns;
        let is_row = || {
            columns
                .read(&comment.cells(columns.count), &self.options.codes)
                .is_ok()
        };
        if self.layout.begins_with_text && is_row() {
            return Err(comment.error(Problem::GameInComment));
        }
        Ok(())
    }

    /// Counts a record as a row and returns its field, or the reason why it is no row.
    fn count_row(&mut self, record: &TableRecord) -> Result<usize, Problem> {
        if self.is_numbered_header(record) {
            return Err(Problem::NotARow);
        }
        let columns = self.layout.columns;
        let cells = record.cells(columns.count);
        let row = columns
            .read(&cells, &self.options.codes)
            .map_err(|problem| {
                if values::is_undecodable(&record.text) {
                    Problem::Undecodable
                } else {
                    problem
                }
            })?;
        let field = row.field;
        self.first_row.get_or_insert_with(|| record.clone());

        let row_number = columns.row_number.map(|column| cells[column]);
        self.column_check.note(row_number, row.result_value);
        self.counted_check.note(field, &cells);
        if let Some(order) = &mut self.order {
            order.note(field, row.outcome == Outcome::Win);
        }

        let line = record.line;
        if row.result_value.is_none() && row.outcome == Outcome::Loss {
            let word = cells[columns.result];
            let loss = Loss { field, line };
            self.result_words.count(word, loss, &mut self.counts);
        } else {
            self.counts.add_game(field, row.outcome, line);
        }
        Ok(field)
    }

    fn is_numbered_header(&self, record: &TableRecord) -> bool {
        self.layout.numbered_header.as_ref() == Some(&record.text)
    }

    fn likeness_of(&self, record: &TableRecord) -> RowLikeness {
        let is_above_header = !self.asides.has_games()
            && self
                .layout
                .header_line
                .is_some_and(|header_line| record.line <= header_line);
        if is_above_header || self.is_numbered_header(record) || self.asides.is_title(record) {
            RowLikeness::Text
        } else if self.layout.line_to_blame == Some(record.line) {
            RowLikeness::Certain
        } else {
            RowLikeness::of(record, self.layout.columns, &self.options.codes)
        }
    }

    fn skip_text(
        &mut self,
        record: &TableRecord,
        likeness: RowLikeness,
        problem: Problem,
    ) -> Result<(), ReadError> {
        if self.asides.has_games() && self.names_other_columns(record) {
            return Err(record.error(Problem::OtherHeader));
        }
        if !self.asides.has_games() {
            self.suspects
                .add_title(likeness, record.error(problem.clone()));
        } else if let RowLikeness::HasField(field) = likeness {
            self.suspects
                .add_with_field(field, record.error(problem.clone()));
        }
        self.asides.skip(record, problem)
    }

    /// Whether `record` is a header of another table than the one that is being read.
    fn names_other_columns(&self, record: &TableRecord) -> bool {
        let columns = self.layout.columns;
        let is_other = |header: Header| {
            header.names.len() == columns.count
                && !header.allows(ColumnPair {
                    field: columns.field,
                    result: columns.result,
                })
        };
        self.layout.header_line.is_some()
            && !self.asides.is_title(record)
            && Header::of(record, record.dialect)
                .is_some_and(|header| !header.may_be_prose && is_other(header))
    }

    /// Decides on the text above a row of `field` that has just been counted. A title may begin the
    /// rows of a new field. Anywhere else it may begin a table of something else, unless it merely
    /// has another number than a title at the top.
    fn close_gap(&mut self, field: usize) -> Result<(), ReadError> {
        let Some(gap) = self.asides.note_game() else {
            return Ok(());
        };
        let begins_field = self.counts.by_field()[field].games <= 1;
        if !begins_field {
            if !gap.has_only_numbered_titles {
                return Err(gap.error());
            }
            self.joined_at.get_or_insert(gap.first.line);
        }
        self.suspects.add_gap(gap.error());
        Ok(())
    }

    /// Makes the error for a damaged row. After a bad field or result it reads on, since one value
    /// alone may suggest the wrong remedy.
    fn diagnose(
        &mut self,
        damaged: &TableRecord,
        problem: Problem,
        table: &mut TableReader<'_>,
    ) -> ReadError {
        if !matches!(problem, Problem::OtherResult(_) | Problem::NotAField(_)) {
            return damaged.error(problem);
        }
        let columns = self.layout.columns;
        let mut highest_field = self.counts.highest_field();
        let mut note_values = |record: &TableRecord| {
            let cells = record.cells(columns.count);
            if let Some(field) = values::field_number(cell_at(&cells, columns.field)) {
                highest_field = highest_field.max(field);
            }
            let row_number = columns.row_number.and_then(|column| cells.get(column));
            let result_value = values::number_or_truth(cell_at(&cells, columns.result));
            self.column_check.note(row_number.copied(), result_value);
        };

        note_values(damaged);
        for _ in 0..LOOKAHEAD_LINES {
            match table.next_record() {
                Ok(Some(record)) if record.is_comment => {}
                Ok(Some(record)) => note_values(record),
                Ok(None) | Err(_) => break,
            }
        }
        let cause = self
            .column_check
            .cause_of(problem, &self.layout, highest_field);
        damaged.error(cause)
    }

    /// Makes the checks that need the whole file, and finds the board.
    fn finish(mut self) -> Result<Rows, ReadError> {
        let first_row = self.first_row.take().ok_or(Problem::NoRows)?;
        let mut footer_lines = self.result_words.settle(&mut self.counts);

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
        if counted.total_games() == 0 {
            return Err(Problem::NoRows.into());
        }

        let mut suspects = std::mem::take(&mut self.suspects);
        let footer = self.asides.footer();
        if let Some(footer) = footer {
            if footer.length as u64 > counted.total_games() {
                return Err(footer.error());
            }
            footer_lines.push(footer.first.line);
            suspects.add_gap(footer.error());
        }
        let states_its_games = footer.is_some_and(|footer| is_count_of_rows(footer, &counted));
        suspects.judge(&counted, states_its_games)?;
        self.check_results(&counted)?;

        let mut warnings = Vec::new();
        if self.has_pandas_header(&counted, &first_row) {
            counted.forget_first_game(self.options.codes.outcome_of_one());
            warnings.push(Warning::HeaderSkipped);
        }
        warnings.extend(self.warnings(&counted));
        if !states_its_games {
            warnings.extend(footer_lines.into_iter().min().map(Warning::Footer));
        }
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
        if let Some(line) = self.result_words.odd_line(&self.options.codes) {
            return Err(ReadError::at_line(line, "", Problem::OddResult));
        }
        let has_wins = counted.tallies.iter().any(|tally| tally.wins > 0);
        let has_draws = counted.tallies.iter().any(|tally| tally.draws > 0);
        let kinds = self.column_check.result_count() + self.result_words.repeated_count();
        let has_several_losses =
            kinds > 1 + usize::from(has_draws && self.options.codes.draws_by_number());
        if self.options.codes.win.is_some() && !has_wins && has_several_losses {
            return Err(Problem::UnusedWinCode.into());
        }
        Ok(())
    }

    /// Without row numbers, the header of pandas is `0,1`, which is also a row of field 0. Only
    /// the one game too many betrays it.
    fn has_pandas_header(&self, counted: &BoardTallies, first_row: &TableRecord) -> bool {
        first_row.line == 1
            && self.layout.columns == Columns::PLAIN
            && layout::are_pandas_names(filled(&first_row.cells(0)))
            && counted.first_field_has_extra_game()
    }

    fn warnings(&self, counted: &BoardTallies) -> Vec<Warning> {
        let mut warnings = counted.warnings();
        let has_wins = counted.tallies.iter().any(|tally| tally.wins > 0);
        if self.options.codes.win.is_some() && !has_wins {
            warnings.push(Warning::UnusedWinCode);
        }
        let has_draws = counted.tallies.iter().any(|tally| tally.draws > 0);
        if self.options.codes.draw.is_some() && !has_draws {
            warnings.push(Warning::UnusedDrawCode);
        }
        if self.column_check.has_many_results() {
            warnings.push(Warning::ManyResults);
        }
        warnings.extend(self.joined_at.map(Warning::Joined));
        warnings
    }
}

/// Whether a footer is the right count of the rows, as a database prints it: `(36 rows)`.
fn is_count_of_rows(footer: &Gap, counted: &BoardTallies) -> bool {
    let games = counted.total_games();
    let words: Vec<&str> = values::words(&footer.first.text).collect();
    footer.length == 1 && matches!(words[..], [count, "rows", ..] if count == games.to_string())
}
