//! Decides from the head of a table how its rows are written. Each dialect and each width gives at
//! most one layout, and the one by which most records are rows is taken.

use super::columns::Columns;
use super::row_numbers::RowNumbers;
use crate::formats::table::{
    ColumnPreview, Dialect, Header, MAX_TITLES, ReadOptions, ResultCodes, SplitHead, TableRecord,
    cell_at, column_label, filled, values,
};

/// The layouts are those of this many records that consist mostly of numbers, and of all above them.
/// The first of them may be titles or damaged rows.
const FIRST_ROWS: usize = 5;

/// Reading a line as a header is slow, so among many titles only so many at either end are tried.
const HEADER_REACH: usize = 8;

/// How the rows of one file are written.
pub(super) struct Layout {
    pub(super) dialect: Dialect,
    pub(super) columns: Columns,
    /// A name for each column. It is empty where a column has none.
    pub(super) names: Vec<String>,
    /// A note on which columns are read, where there are more than two.
    pub(super) choice: Option<String>,
    /// Whether we, and not the user, chose among more than two columns.
    pub(super) is_guessed: bool,
    /// All columns, to be shown if the guess turns out to be doubtful.
    pub(super) preview: ColumnPreview,
    /// The line of a header that has named the field and the result. All above it is titles.
    pub(super) header_line: Option<u64>,
    /// The text of a header such as `,0,1`, which would read as a row.
    pub(super) numbered_header: Option<String>,
    /// Whether the first column holds text, which may begin as a comment does.
    pub(super) begins_with_text: bool,
    /// If no record of the head is a row, the line of one that is meant as a row.
    pub(super) line_to_blame: Option<u64>,
}

/// How many records of a head suit a layout. Each count includes the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Suitability {
    rows: usize,
    /// These have numbers in both columns, such as `4 2`.
    with_numbers: usize,
    /// These have a field and something in the column of results, such as `4 draw`.
    with_field: usize,
}

impl Layout {
    /// The layout that suits most records of the `samples`, if it suits enough of them.
    pub(super) fn best_for(samples: &[SplitHead], options: &ReadOptions) -> Option<Self> {
        let mut best: Option<(Suitability, Self, &SplitHead)> = None;
        for sample in samples {
            for layout in Self::all_for(sample, options) {
                let suitability = layout.suitability(sample, &options.codes);
                if best.as_ref().is_none_or(|(most, ..)| suitability > *most) {
                    best = Some((suitability, layout, sample));
                }
            }
        }

        let (suitability, mut layout, sample) = best?;
        // Titles have digits too. But a few rows among much else are an accident of a wrong dialect.
        if 3 * suitability.with_field <= sample.with_digits().len() {
            return None;
        }
        if suitability.rows == 0 {
            layout.line_to_blame = layout.likeliest_row(sample);
        }
        let mut rows = sample
            .content()
            .map(|record| record.cells(layout.columns.count));
        layout.begins_with_text = rows.any(|cells| {
            let is_row = layout.columns.read(&cells, &options.codes).is_ok();
            is_row && values::number(cells[0]).is_none()
        });
        layout.numbered_header =
            numbered_header_in(sample).filter(|_| layout.header_line.is_none());
        if layout.numbered_header.is_some() {
            // That header vouches for the row numbers.
            layout.columns.row_number = None;
        }
        Some(layout)
    }

    fn all_for(sample: &SplitHead, options: &ReadOptions) -> Vec<Self> {
        let top = top_of(sample);
        let headers = headers_among(top);
        let mut layouts: Vec<Self> = Vec::new();
        let mut tried: Vec<(usize, usize)> = Vec::new();
        for record in top.iter().filter(|record| number_count(record) > 0) {
            for width in record.widths() {
                let shape = (width, filled(&record.cells(width)).len());
                if tried.contains(&shape) {
                    continue;
                }
                let header = Header::best_of(&headers, width, options.columns.as_ref());
                if let Some(layout) = Self::of(record, width, header, sample, options) {
                    tried.push(shape);
                    layouts.push(layout);
                }
            }
        }
        layouts
    }

    /// The layout in which `record` has `width` cells below `header`.
    fn of(
        record: &TableRecord,
        width: usize,
        mut header: Header,
        sample: &SplitHead,
        options: &ReadOptions,
    ) -> Option<Self> {
        let is_one_short = header.is_one_short(width);
        let is_shifted = is_one_short && lacks_first_name(&header, width, sample);
        if is_shifted {
            header.skip_first_column();
        }
        let cells = record.cells(width);
        let cells = filled(&cells);
        // Empty cells at the end are columns only if a header or the user tells what the others are.
        let is_told = header.line > 0 || options.columns.is_some();
        header.widen(if is_told { width } else { cells.len() });
        let columns = Columns::choose(cells, &header, is_shifted, options)?;

        let is_named = match &options.columns {
            Some(choice) => header.has_names_of(choice),
            None => header.find_by_meaning().is_some(),
        };
        if is_one_short && !is_shifted && is_named && reads_when_shifted(columns, sample, options) {
            return None;
        }
        let in_use = cells.iter().skip_while(|cell| cell.is_empty()).count();
        let has_spare_columns = in_use > 2 || filled_names(&header) > cells.len();
        Some(Self {
            dialect: sample.dialect,
            columns,
            choice: has_spare_columns.then(|| describe_choice(columns, &header)),
            is_guessed: has_spare_columns && options.columns.is_none(),
            preview: ColumnPreview::new(&header.names, cells),
            header_line: is_named.then_some(header.line),
            names: header.names,
            numbered_header: None,
            begins_with_text: false,
            line_to_blame: None,
        })
    }

    fn suitability(&self, sample: &SplitHead, codes: &ResultCodes) -> Suitability {
        let mut suitability = Suitability::default();
        for record in sample.content() {
            let cells = record.cells(self.columns.count);
            if self.is_meant_as_row(&cells) {
                let is_number = |column| values::number_or_truth(cell_at(&cells, column)).is_some();
                let is_row = self.columns.read(&cells, codes).is_ok();
                let has_numbers = is_number(self.columns.field) && is_number(self.columns.result);
                suitability.rows += usize::from(is_row);
                suitability.with_numbers += usize::from(is_row || has_numbers);
                suitability.with_field += 1;
            }
        }
        suitability
    }

    fn is_meant_as_row(&self, cells: &[&str]) -> bool {
        let field = cell_at(cells, self.columns.field);
        // A truth value passes for a field here, so that swapped columns are reported as such.
        let has_field = values::number_or_truth(field).is_some() || values::is_pair(field);
        let has_result = !cell_at(cells, self.columns.result).is_empty();
        has_field && has_result && filled(cells).len() <= self.columns.count
    }

    /// The first line with the lowest field, which is hardly a title such as `100 games`.
    fn likeliest_row(&self, sample: &SplitHead) -> Option<u64> {
        let field_and_line = |record: &TableRecord| {
            let cells = record.cells(self.columns.count);
            let field = values::field_number(cell_at(&cells, self.columns.field));
            self.is_meant_as_row(&cells)
                .then_some((field.unwrap_or(usize::MAX), record.line))
        };
        let (_, line) = sample.content().filter_map(field_and_line).min()?;
        Some(line)
    }
}

/// The records of a head down to its first rows.
pub(super) fn top_of(sample: &SplitHead) -> &[TableRecord] {
    let content = sample
        .records
        .iter()
        .enumerate()
        .filter(|(_, record)| !record.is_comment);
    let mut end = 0;
    let mut rows = 0;
    for (index, record) in content.take(MAX_TITLES + FIRST_ROWS) {
        if number_count(record) > 0 {
            end = index + 1;
        }
        rows += usize::from(is_mostly_numbers(record));
        if rows == FIRST_ROWS {
            break;
        }
    }
    &sample.records[..end]
}

/// All ways to read one of the `records` as a header. Once one has named a field and a result, the
/// next row ends the search, since any further header belongs to another table.
pub(super) fn headers_among(records: &[TableRecord]) -> Vec<Header> {
    let mut headers: Vec<Header> = Vec::new();
    let mut titles_left = records
        .iter()
        .filter(|record| number_count(record) == 0)
        .count();
    for (index, record) in records.iter().enumerate() {
        let numbers = number_count(record);
        let is_among_last_titles = numbers == 0 && titles_left <= HEADER_REACH;
        titles_left -= usize::from(numbers == 0);
        if is_among_last_titles || (index < HEADER_REACH && numbers < 2) {
            headers.extend(Header::readings_of(record));
        } else if is_mostly_numbers(record)
            && headers.iter().any(|header| header.names_a_row(usize::MAX))
        {
            break;
        }
    }
    headers
}

fn is_mostly_numbers(record: &TableRecord) -> bool {
    let numbers = number_count(record);
    numbers > 1 && 2 * numbers > record.all_cells().len()
}

/// How many cells of a record are numbers or truth values. A comment has none.
pub(super) fn number_count(record: &TableRecord) -> usize {
    if record.is_comment {
        return 0;
    }
    let cells = record.all_cells();
    let is_value = |cell: &&&str| values::number_or_truth(cell).is_some() || values::is_pair(cell);
    cells.iter().filter(is_value).count()
}

fn filled_names(header: &Header) -> usize {
    let last = header.names.iter().rposition(|name| !name.is_empty());
    last.map_or(0, |last| last + 1)
}

/// Whether the name that `header` lacks is that of the first of `width` columns. It is if that column
/// numbers the rows, or is an empty margin.
fn lacks_first_name(header: &Header, width: usize, sample: &SplitHead) -> bool {
    let mut row_numbers = RowNumbers::default();
    let mut is_margin = true;
    for record in sample.content().filter(|record| record.line > header.line) {
        let cells = record.cells(width);
        let first = cell_at(&cells, 0);
        if cells.len() == width && (first.is_empty() || values::number(first).is_some()) {
            row_numbers.note(first);
        }
        is_margin &= first.is_empty() || cells.len() != width;
    }
    let fields_look_right = true;
    is_margin || (row_numbers.has_any() && row_numbers.are_confirmed(fields_look_right))
}

/// Whether the columns one further to the right hold fields and results too. A header may then lack
/// its first name as well as its last.
fn reads_when_shifted(columns: Columns, sample: &SplitHead, options: &ReadOptions) -> bool {
    const HIGHEST_RESULT: usize = 2;
    let shifted = Columns {
        field: columns.field + 1,
        result: columns.result + 1,
        ..columns
    };
    let read = |record: &TableRecord| {
        shifted
            .read(&record.cells(columns.count), &options.codes)
            .ok()
    };
    let fields: Vec<usize> = sample
        .content()
        .filter_map(read)
        .map(|row| row.field)
        .collect();
    2 * fields.len() > sample.content().count()
        && fields.iter().any(|&field| field > HIGHEST_RESULT)
}

/// Finds what pandas writes above row numbers and unnamed columns, such as `,0,1`.
fn numbered_header_in(sample: &SplitHead) -> Option<String> {
    let mut with_numbers = sample.content().filter(|record| number_count(record) > 1);
    let header = with_numbers.next()?;
    let rows: Vec<&TableRecord> = with_numbers.collect();
    let width = rows.first()?.all_cells().len();
    let is_numbered = match header.cells(width).as_slice() {
        ["", names @ ..] => names.len() > 1 && are_pandas_names(names),
        _ => false,
    };
    // Above anything but row numbers, it is a row whose first cell is empty.
    let has_row_number =
        |row: &&&TableRecord| values::number(cell_at(&row.cells(width), 0)).is_some();
    let has_row_numbers = 2 * rows.iter().filter(has_row_number).count() > rows.len();
    (is_numbered && has_row_numbers).then(|| header.text.clone())
}

/// Whether the cells are 0, 1, 2 and so on, as pandas calls columns that have no names.
pub(super) fn are_pandas_names(cells: &[&str]) -> bool {
    (0..)
        .zip(cells)
        .all(|(column, cell): (u32, _)| *cell == column.to_string())
}

fn describe_choice(columns: Columns, header: &Header) -> String {
    let field = column_label(columns.field, &header.names[columns.field]);
    let result = column_label(columns.result, &header.names[columns.result]);
    format!("the start field is read from column {field}, and the result from column {result}")
}
