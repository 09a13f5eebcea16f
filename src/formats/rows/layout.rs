//! Works out from one line how the rows of a file are written: the separator and the columns.

use super::cells::{self, Separator, Splitter, cell_at};
use super::column_preview::{ColumnPreview, column_label};
use super::columns::Columns;
use super::header::Header;
use super::options::ReadOptions;
use super::values;

/// How the rows of one file are written. It is decided once, at the first row.
pub(super) struct Layout {
    pub(super) splitter: Splitter,
    pub(super) columns: Columns,
    /// A name for each column. It is empty where a column has none.
    pub(super) names: Vec<String>,
    /// A note on which columns are read, where there are more than two.
    pub(super) choice: Option<String>,
    /// Whether we, and not the user, chose among more than two columns.
    pub(super) is_guessed: bool,
    /// All columns, to be shown if the guess turns out to be doubtful.
    pub(super) preview: ColumnPreview,
}

/// How much a line must have to be taken for a row.
#[derive(Clone, Copy)]
enum Strictness {
    /// It needs both a field and a result.
    WholeRow,
    /// One of the two is enough below a clear header of more than two columns. Such a line is a
    /// damaged row, which should be reported and not skipped as a title.
    HalfRow,
}

impl Layout {
    /// Finds the layout by which `line` is a row, if there is one. `headers` are the ways to read
    /// the lines above it as a header, likeliest first.
    pub(super) fn detect(line: &str, headers: &[&Header], options: &ReadOptions) -> Option<Self> {
        for strictness in [Strictness::WholeRow, Strictness::HalfRow] {
            for separator in options.separators() {
                let layout = Self::with_separator(line, separator, strictness, headers, options);
                if layout.is_some() {
                    return layout;
                }
            }
        }
        None
    }

    /// The layout by which `line` is a row if it is split at this `separator`.
    fn with_separator(
        line: &str,
        separator: Separator,
        strictness: Strictness,
        headers: &[&Header],
        options: &ReadOptions,
    ) -> Option<Self> {
        let mut splitter = Splitter::new(separator);
        let cells = splitter.split(line);
        let header = Header::best_fit(headers, cells.len(), separator.empty_cells_at_end(line));
        let columns = Columns::choose(&cells, &header, options)?;

        // A truth value passes for a field here, so that swapped columns are reported as such.
        let has_field = values::number_or_truth(cell_at(&cells, columns.field)).is_some();
        let has_result = could_be_result(cell_at(&cells, columns.result), separator, options);
        let is_row = match strictness {
            Strictness::WholeRow => has_field && has_result,
            Strictness::HalfRow => {
                (has_field || has_result) && columns.count > 2 && header.find_by_meaning().is_some()
            }
        };
        if !is_row {
            return None;
        }

        let cells_in_use = cells.len() - cells::empty_cells_at_start(&cells);
        let has_spare_columns = cells_in_use > 2 || columns.count > cells.len();
        let preview = ColumnPreview::new(&header.names, &cells);
        Some(Self {
            splitter,
            columns,
            choice: has_spare_columns.then(|| describe_choice(columns, &header)),
            is_guessed: has_spare_columns && options.columns.is_none(),
            preview,
            names: header.names,
        })
    }
}

/// Whether the cell has the form of a result. Its value is checked when the row is read.
fn could_be_result(cell: &str, separator: Separator, options: &ReadOptions) -> bool {
    // `12:30` is a time, and not the field 12 with the result 30.
    let is_minutes = separator == Separator::COLON && cell.len() == 2 && cell.parse::<u8>().is_ok();
    if is_minutes {
        return false;
    }
    values::number_or_truth(cell).is_some()
        || options.is_text_code(cell)
        || (options.results_are_text() && values::is_text(cell))
}

fn describe_choice(columns: Columns, header: &Header) -> String {
    let field = column_label(columns.field, &header.names[columns.field]);
    let result = column_label(columns.result, &header.names[columns.result]);
    format!("the start field is read from column {field}, and the result from column {result}")
}
