//! Which cell of a row is the field and which the result.

use super::cells::{self, Separator, Splitter, WinCode};
use super::error::Problem;
use super::limits::HIGHEST_FIELD;
use crate::text::excerpt;

/// A line with more values than this is not a row, but a whole column or file.
pub(super) const MOST_COLUMNS: usize = 8;

const FIELD_WORDS: [&str; 8] = ["field", "feld", "first", "start", "open", "cell", "square", "position"];
const RESULT_WORDS: [&str; 6] = ["result", "ergebnis", "outcome", "win", "won", "sieg"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Row {
    pub(super) field: usize,
    pub(super) won: bool,
    /// The result as written, where that is a number.
    pub(super) value: Option<f64>,
    pub(super) index: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) count: usize,
    pub(super) field: usize,
    pub(super) result: usize,
    /// The first of three unnamed columns, which is taken to number the rows.
    pub(super) indexed: bool,
}

impl Columns {
    pub(super) const PLAIN: Self = Self { count: 2, field: 0, result: 1, indexed: false };

    /// The columns of a table whose first row has these cells. None if they cannot be a row.
    fn of(cells: &[&str], header: &[&str], win_code: Option<&WinCode>) -> Option<Self> {
        let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
        let last_two = |indexed: bool| Self {
            count: cells.len(),
            field: cells.len() - 2,
            result: cells.len() - 1,
            indexed,
        };
        let columns = match cells.len() - margin {
            0 | 1 => return None,
            width => match Self::named(header).filter(|named| named.count == cells.len()) {
                Some(named) => named,
                None if width == 2 => last_two(false),
                None if width == 3 && cells::number(cells[margin]).is_some() => last_two(true),
                None => return None,
            },
        };
        let result = cells[columns.result];
        let is_result = match win_code {
            Some(WinCode::Word(_)) if cells::is_word(result) => true,
            _ => cells::result(result).is_some(),
        };
        // A truth value in the place of the field is a row too, so that swapped columns are named.
        (is_result && cells::result(cells[columns.field]).is_some()).then_some(columns)
    }

    /// Where a header leaves no doubt which two of its columns are meant.
    fn named(header: &[&str]) -> Option<Self> {
        let only_one = |words: &[&str]| {
            let names_it =
                |&column: &usize| words.iter().any(|word| header[column].to_lowercase().contains(word));
            let mut matches = (0..header.len()).filter(names_it);
            matches.next().filter(|_| matches.next().is_none())
        };
        let (field, result) = (only_one(&FIELD_WORDS)?, only_one(&RESULT_WORDS)?);
        (field != result).then_some(Self { count: header.len(), field, result, indexed: false })
    }

    pub(super) fn read(self, cells: &[&str], win_code: Option<&WinCode>) -> Result<Row, Problem> {
        let cell = |column: usize, what: &'static str| {
            cells.get(column).copied().filter(|cell| !cell.is_empty()).ok_or(Problem::Missing(what))
        };
        if cells.len() > self.count {
            return Err(Problem::ExtraValues { found: cells.len(), expected: self.count });
        }
        let field = cell(self.field, "field")?;
        let field = field_number(field).ok_or_else(|| Problem::NotAField(excerpt(field)))?;
        let result = cell(self.result, "result")?;
        let value = cells::result(result);
        let won = match (win_code, value) {
            (None, Some(value)) if value == 0.0 || value == 1.0 => value == 1.0,
            (None, Some(value)) if value.fract() == 0.0 => return Err(Problem::OtherResult(value)),
            (Some(WinCode::Number(code)), Some(value)) => value == *code,
            (Some(WinCode::Word(code)), _) if value.is_some() || cells::is_word(result) => {
                result.to_lowercase() == *code
            }
            (None, None) if cells::is_word(result) => return Err(Problem::WordResult(excerpt(result))),
            _ => return Err(Problem::NotAResult(excerpt(result))),
        };
        let index =
            self.indexed.then(|| cells::number(cells[self.field - 1]).ok_or(Problem::Missing("row number")));
        Ok(Row { field, won, value, index: index.transpose()? })
    }
}

pub(super) fn field_number(cell: &str) -> Option<usize> {
    let number = cells::number(cell).filter(|number| number.fract() == 0.0)?;
    (0.0..=HIGHEST_FIELD as f64).contains(&number).then_some(number as usize)
}

/// How the rows of one file are written. It is decided once, at the first row.
pub(super) struct Layout {
    pub(super) separator: Separator,
    pub(super) splitter: Splitter,
    pub(super) columns: Columns,
}

impl Layout {
    /// None if `line` is no row. `above` are the lines before it, among which may be a header.
    pub(super) fn detect(line: &str, above: &[&str], win_code: Option<&WinCode>) -> Option<Self> {
        Separator::ALL.into_iter().find_map(|separator| {
            let (mut splitter, mut header_splitter) = (Splitter::new(separator), Splitter::new(separator));
            let cells = splitter.split(line);
            // A line of units may stand between the header and the rows.
            let header = above
                .iter()
                .rev()
                .take(2)
                .find(|text| Columns::named(&header_splitter.split(text)).is_some());
            let columns = Columns::of(&cells, &header_splitter.split(header.unwrap_or(&"")), win_code)?;
            Some(Self { separator, splitter, columns })
        })
    }
}

/// What pandas writes above an index and two unnamed columns: nothing, 0 and 1.
pub(super) fn is_pandas_header(line: &str) -> bool {
    line.replace('"', "").replace([';', '\t', ' '], ",") == ",0,1"
}

/// The most cells that any separator gives the line, if they are all numbers.
pub(super) fn numbers_in(line: &str) -> Option<usize> {
    let count_with = |separator: Separator| {
        let mut splitter = Splitter::new(separator);
        let cells = splitter.split(line);
        cells.iter().all(|cell| cells::result(cell).is_some()).then_some(cells.len())
    };
    Separator::ALL.into_iter().filter_map(count_with).max()
}
