//! Which cells of a record are its moves and which is its result, and how it is read by that.

use super::game::{LoggedGame, StatedResult};
use super::margins::{MoveMargins, SHORTEST_GAME, SideColumn, numbers_in};
use super::spelling::{self, is_our_word, result_in_column};
use crate::formats::table::{
    Dialect, GamePart, Problem, ResultCodes, SplitHead, TableRecord, values,
};

/// With more numbers than this in columns without a name, some of them may well be moves.
const MAX_UNNAMED_NUMBERS: usize = 2;

/// How the games of one log are written.
pub(super) struct LogLayout {
    pub(super) dialect: Dialect,
    pub(super) margins: MoveMargins,
    /// The columns that may be X's result. Without one, a word among the moves may be.
    pub(super) results: Vec<SideColumn>,
    /// The columns that are known to hold numbers that are no moves.
    pub(super) with_numbers: Vec<SideColumn>,
    /// How many names the header has, if it tells the margins.
    pub(super) named_columns: Option<usize>,
    /// Whether words of the header call the cells moves, so that no number among them is anything else.
    pub(super) are_moves_named: bool,
    /// Whether the head has whole games, among which one number beside a word is a total or a title.
    pub(super) has_whole_games: bool,
    /// The text of a header that numbers its columns, which would read as a game.
    pub(super) numbered_header: Option<String>,
}

impl LogLayout {
    /// The layout of `run --moves`, which has nothing beside the moves but perhaps a word for the result.
    pub(super) fn plain(dialect: Dialect) -> Self {
        Self {
            dialect,
            margins: MoveMargins::default(),
            results: Vec::new(),
            with_numbers: Vec::new(),
            named_columns: None,
            are_moves_named: false,
            has_whole_games: false,
            numbered_header: None,
        }
    }

    pub(super) fn has_margins(&self) -> bool {
        self.margins != MoveMargins::default()
    }

    /// Whether a record is nothing but its moves, and perhaps a word for the result.
    pub(super) fn is_plain(&self) -> bool {
        !self.has_margins() && self.results.is_empty() && self.numbered_header.is_none()
    }

    /// Whether the first column is one that is passed over, and so may begin as a comment does.
    pub(super) fn begins_with_remark(&self) -> bool {
        self.margins.front > 0 && !self.results.contains(&SideColumn::Front(0))
    }

    /// Whether each result in `sample` is written as `run --moves` writes it.
    pub(super) fn has_plain_results(&self, sample: &SplitHead, codes: &ResultCodes) -> bool {
        sample.content().all(|record| {
            let claim = self.read(record, codes).ok().and_then(|game| game.result);
            claim.is_none_or(|claim| {
                record
                    .words()
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(claim.name()))
            })
        })
    }

    /// Reads a record as a game.
    pub(super) fn read(
        &self,
        record: &TableRecord,
        codes: &ResultCodes,
    ) -> Result<LoggedGame, Problem> {
        let MoveMargins { front, back } = self.margins;
        let cells = record.cells(self.width_of(record));
        let end = cells.len().saturating_sub(back);
        let move_cells = cells
            .get(front..end)
            .ok_or(Problem::Missing(GamePart::Move))?;
        let moves = spelling::moves_in(move_cells, codes)?;
        self.check_margins(&cells, move_cells)?;
        let is_lone_number = moves.numbers.len() == 1 && self.has_whole_games;
        if is_lone_number && record.words().len() > 1 {
            return Err(Problem::DoubtfulCell(record.text.clone()));
        }

        let column = self.results.first().and_then(|side| side.cell(&cells));
        let result = match (column, moves.result) {
            (Some(_), Some(_)) => return Err(Problem::DoubtfulCell(move_cells.join(" "))),
            (Some(cell), None) => result_in_column(cell, codes)?,
            (None, word) => word.map(StatedResult::Outcome),
        };
        let mut before_moves = (0..front)
            .rev()
            .filter(|&index| !self.results.contains(&SideColumn::Front(index)));
        Ok(LoggedGame {
            line: record.line,
            result,
            numbers: moves.numbers,
            number_before: before_moves.find_map(|index| values::whole_number(cells[index])),
        })
    }

    /// The column from which on `record` may have a comment. Columns behind the moves are counted
    /// from the end, so there it may stand only in the last.
    fn width_of(&self, record: &TableRecord) -> usize {
        if self.margins.back > 0 && !self.dialect.is_blanks() {
            return record.written_width();
        }
        self.named_columns.unwrap_or(self.margins.front + 1)
    }

    /// Makes sure that no move is taken for a remark, and no remark for moves.
    fn check_margins(&self, cells: &[&str], move_cells: &[&str]) -> Result<(), Problem> {
        if self.named_columns == Some(cells.len()) {
            // Two lists may be the moves of X and those of O.
            let mut lists = move_cells
                .iter()
                .filter(|cell| values::number(cell).is_none() && numbers_in(cell).count() > 1);
            return lists.nth(1).map_or(Ok(()), |_| Err(Problem::WhichMoves));
        }
        let beside_moves = self
            .margins
            .sides()
            .filter(|side| !self.with_numbers.contains(side));
        let numbers = beside_moves
            .filter_map(|side| side.cell(cells))
            .flat_map(numbers_in);
        if self.named_columns.is_none() && numbers.count() > MAX_UNNAMED_NUMBERS {
            return Err(Problem::WhichMoves);
        }
        for side in self
            .margins
            .innermost()
            .filter(|side| !self.with_numbers.contains(side))
        {
            let cell = side.cell(cells).unwrap_or_default();
            let next_to_moves = match side {
                SideColumn::Front(_) => values::words(cell).next_back(),
                SideColumn::Back(_) => values::words(cell).next(),
            };
            let is_result = self.results.contains(&side) && values::number(cell).is_none();
            if next_to_moves.and_then(values::whole_number).is_some() && !is_result {
                return Err(Problem::DoubtfulCell(cell.to_owned()));
            }
        }
        Ok(())
    }
}

/// Whether a record has so many numbers that it is a game, if perhaps a damaged one.
pub(super) fn is_like_game(record: &TableRecord) -> bool {
    let words = record.words();
    let numbers = words
        .iter()
        .filter(|word| values::number(word).is_some())
        .count();
    let is_cut_off = matches!(words[..], [only] if is_our_word(only));
    numbers >= SHORTEST_GAME || 2 * numbers > words.len() || is_cut_off
}
