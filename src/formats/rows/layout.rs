//! Which cell of a row is the field and which the result.

use super::cells::{self, ResultCode, Separator, Splitter};
use super::error::Problem;
use super::header::{Header, Spellings};
use super::limits::HIGHEST_FIELD;
use super::options::ReadOptions;
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Row {
    pub(super) field: usize,
    pub(super) won: bool,
    pub(super) drawn: bool,
    /// The result as written, where that is a number.
    pub(super) value: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) count: usize,
    pub(super) field: usize,
    pub(super) result: usize,
    /// The choice is right only if this column numbers the rows, which the whole file must show.
    pub(super) index: Option<usize>,
}

impl Columns {
    pub(super) const PLAIN: Self = Self {
        count: 2,
        field: 0,
        result: 1,
        index: None,
    };

    /// By the user's word, else by the names, else by place. None where that leaves a doubt.
    fn choose(cells: &[&str], header: &Header, options: &ReadOptions) -> Option<Self> {
        let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
        let last_two = [cells.len().checked_sub(2)?, cells.len() - 1];
        let ([field, result], index) =
            match (&options.columns, header.named(), cells.len() - margin) {
                (Some(choice), ..) => (choice.find(&header.names)?, None),
                (None, Some(places), _) => (
                    places,
                    header.was_short.then_some(0).filter(|_| margin == 0),
                ),
                (None, None, _) if !header.allows(last_two) => return None,
                (None, None, 2) => (last_two, None),
                (None, None, 3) if cells::number(cells[margin]).is_some() => {
                    (last_two, Some(margin))
                }
                (None, None, _) => return None,
            };
        Some(Self {
            count: header.names.len(),
            field,
            result,
            index,
        })
    }

    pub(super) fn read(self, cells: &[&str], options: &ReadOptions) -> Result<Row, Problem> {
        let cell = |column: usize, what: &'static str| {
            cells
                .get(column)
                .copied()
                .filter(|cell| !cell.is_empty())
                .ok_or(Problem::Missing(what))
        };
        if cells.len() > self.count {
            return Err(Problem::ExtraValues {
                found: cells.len(),
                expected: self.count,
            });
        }
        let field = cell(self.field, "field")?;
        let field = field_number(field).ok_or_else(|| Problem::NotAField(excerpt(field)))?;
        let result = cell(self.result, "result")?;
        let value = cells::result(result);
        let drawn = options.is_draw(result, value);
        let won = match (&options.win_code, value) {
            _ if drawn => false,
            (None, Some(value)) if value == 0.0 || value == 1.0 => value == 1.0,
            (None, Some(value)) => return Err(Problem::OtherResult(value)),
            (Some(ResultCode::Number(code)), Some(value)) => value == *code,
            (Some(ResultCode::Word(code)), _) if value.is_some() || cells::is_word(result) => {
                result.to_lowercase() == *code
            }
            (None, None) if cells::is_word(result) => {
                return Err(Problem::WordResult(excerpt(result)));
            }
            _ => return Err(Problem::NotAResult(excerpt(result))),
        };
        Ok(Row {
            field,
            won,
            drawn,
            value,
        })
    }
}

pub(super) fn field_number(cell: &str) -> Option<usize> {
    let number = cells::number(cell).filter(|number| number.fract() == 0.0)?;
    (0.0..=HIGHEST_FIELD as f64)
        .contains(&number)
        .then_some(number as usize)
}

/// How the rows of one file are written. It is decided once, at the first row.
pub(super) struct Layout {
    pub(super) separator: Separator,
    pub(super) splitter: Splitter,
    pub(super) columns: Columns,
    /// Which columns are used, where there are more than two.
    pub(super) choice: Option<String>,
    /// All columns, in case the choice turns out to be doubtful.
    pub(super) shown: String,
}

impl Layout {
    /// None if `line` is no row. `above` are the lines that may be a header, likeliest first.
    pub(super) fn detect(line: &str, above: &[&Spellings], options: &ReadOptions) -> Option<Self> {
        let mut tries = [false, true]
            .into_iter()
            .flat_map(|may_be_damaged| Separator::ALL.map(|separator| (separator, may_be_damaged)));
        tries.find_map(|(separator, may_be_damaged)| {
            let mut splitter = Splitter::new(separator);
            let cells = splitter.split(line);
            let header = Header::find(above, cells.len(), separator.width(line, cells.len()));
            let columns = Columns::choose(&cells, &header, options)?;
            let [field, result] =
                [columns.field, columns.result].map(|place| cells.get(place).copied().unwrap_or(""));
            let is_wide =
                cells.iter().skip_while(|cell| cell.is_empty()).count() > 2 || columns.count > cells.len();
            let is_result = match options.win_code {
                // `12:30` is a time.
                _ if separator == Separator::Character(b':')
                    && result.len() == 2
                    && result.parse::<u8>().is_ok() =>
                {
                    false
                }
                Some(ResultCode::Word(_)) if cells::is_word(result) => true,
                _ => cells::result(result).is_some() || options.is_draw(result, None),
            };
            // A truth value in the place of the field is a row too, so that swapped columns are named.
            let is_field = cells::result(field).is_some();
            // Below a clear header, half a row is a damaged one.
            let is_row = (is_result && is_field)
                || (may_be_damaged
                    && (is_result || is_field)
                    && columns.count > 2
                    && header.named().is_some());
            let shown = is_row.then(|| header.shown(&cells))?;
            let [field, result] = [columns.field, columns.result].map(|place| header.label(place));
            let choice = is_wide.then(|| {
                format!("the start field is read from column {field}, and X's result from column {result}")
            });
            Some(Self { separator, splitter, columns, choice, shown })
        })
    }
}

/// A line that has values but is no row, cut by the separator that finds the most of them.
pub(super) struct Unplaced {
    pub(super) values: usize,
    pub(super) cells: usize,
    pub(super) has_header: bool,
    pub(super) shown: String,
}

impl Unplaced {
    pub(super) fn new(line: &str, above: &[&Spellings], options: &ReadOptions) -> Self {
        let cut = |separator: Separator| {
            let mut splitter = Splitter::new(separator);
            let cells = splitter.split(line);
            let header = Header::find(above, cells.len(), separator.width(line, cells.len()));
            let has_word = matches!(options.win_code, Some(ResultCode::Word(_)))
                && cells.iter().any(|cell| cells::is_word(cell));
            let values = cells
                .iter()
                .filter(|cell| cells::result(cell).is_some())
                .count()
                + usize::from(has_word);
            Self {
                values,
                cells: cells.len(),
                has_header: header.says_something,
                shown: header.shown(&cells),
            }
        };
        let cuts = Separator::ALL.into_iter().rev().map(cut);
        cuts.max_by_key(|cut| (cut.values, cut.has_header))
            .expect("there are separators")
    }

    pub(super) fn problem(self, options: &ReadOptions) -> Problem {
        if options.columns.is_some() {
            Problem::NoSuchColumns(self.shown)
        } else {
            Problem::WhichColumns(self.shown)
        }
    }
}

/// What pandas writes above an index and unnamed columns: nothing, 0, 1 and so on.
pub(super) fn is_pandas_header(line: &str) -> bool {
    let line = line.replace('"', "");
    let mut cells = line.split([',', ';', '\t', ' ']);
    cells.next() == Some("")
        && cells.clone().count() > 1
        && cells
            .enumerate()
            .all(|(place, cell)| cell == place.to_string())
}

/// Whether some separator cuts the line into several numbers and nothing else.
pub(super) fn has_only_numbers(line: &str) -> bool {
    // With colons, a time would do.
    Separator::ALL
        .into_iter()
        .filter(|&separator| separator != Separator::Character(b':'))
        .any(|separator| {
            let mut splitter = Splitter::new(separator);
            let cells = splitter.split(line);
            cells.len() > 1 && cells.iter().all(|cell| cells::result(cell).is_some())
        })
}
