//! Tables that stay aligned, as plain text or Markdown.

use unicode_width::UnicodeWidthStr;

/// These characters would be read as markup in a Markdown cell.
const MARKDOWN_SPECIALS: &str = "\\|*_<[`&~$";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Right,
}

impl Align {
    /// Fills `cell` with blanks until it takes `width` columns of a terminal.
    fn padded(self, cell: &str, width: usize) -> String {
        let padding = " ".repeat(width - cell.width());
        match self {
            Self::Left => format!("{cell}{padding}"),
            Self::Right => format!("{padding}{cell}"),
        }
    }

    /// What stands under a heading in Markdown.
    fn markdown_delimiter(self) -> &'static str {
        match self {
            Self::Left => "---",
            Self::Right => "--:",
        }
    }
}

/// A table that is built column by column. All columns must have the same number of cells.
#[derive(Default)]
pub(crate) struct Table {
    columns: Vec<Column>,
}

struct Column {
    align: Align,
    /// The heading comes first, and all are padded to the same width.
    cells: Vec<String>,
}

impl Table {
    /// Adds a column on the right, unless it has cells and all of them are empty.
    pub(crate) fn column(
        self,
        heading: &str,
        align: Align,
        cells: impl IntoIterator<Item = String>,
    ) -> Self {
        self.with_cells(heading, align, cells.into_iter().collect())
    }

    /// The part of [`Self::column`] that need not be compiled for each caller.
    fn with_cells(mut self, heading: &str, align: Align, mut cells: Vec<String>) -> Self {
        if !cells.is_empty() && cells.iter().all(String::is_empty) {
            return self;
        }
        cells.insert(0, heading.to_owned());
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        let cells = cells.iter().map(|cell| align.padded(cell, width)).collect();
        self.columns.push(Column { align, cells });
        self
    }

    /// Takes `text` out of every cell that has it.
    pub(super) fn remove_from_cells(&mut self, text: &str) {
        for Column { align, cells } in std::mem::take(&mut self.columns) {
            let mut cells = cells.iter().map(|cell| cell.trim().replace(text, ""));
            let heading = cells.next().unwrap_or_default();
            *self = std::mem::take(self).column(&heading, align, cells);
        }
    }

    pub(crate) fn plain(&self) -> String {
        let mut text = String::new();
        for row in 0..self.row_count() {
            let cells: Vec<&str> = self.row(row).collect();
            text.push_str(cells.join("  ").trim_end());
            text.push('\n');
        }
        text
    }

    pub(crate) fn markdown(&self) -> String {
        let delimiters = self
            .columns
            .iter()
            .map(|column| column.align.markdown_delimiter());
        let mut text = markdown_row(self.row(0));
        text += &markdown_row(delimiters);
        for row in 1..self.row_count() {
            text += &markdown_row(self.row(row));
        }
        text
    }

    /// The headings count as a row.
    fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// The cells of a row, from left to right. Row 0 has the headings.
    fn row(&self, index: usize) -> impl Iterator<Item = &str> {
        self.columns
            .iter()
            .map(move |column| column.cells[index].as_str())
    }
}

fn markdown_row<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let cells: Vec<String> = cells.map(escaped_for_markdown).collect();
    format!("| {} |\n", cells.join(" | "))
}

pub(super) fn escaped_for_markdown(cell: &str) -> String {
    let mut escaped = String::new();
    for character in cell.chars() {
        if MARKDOWN_SPECIALS.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
