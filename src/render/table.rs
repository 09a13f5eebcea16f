//! Tables that stay aligned, as plain text or Markdown.

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Built column by column. A column without any content is left out.
#[derive(Default)]
pub(crate) struct Table {
    columns: Vec<(Align, Vec<String>)>,
}

impl Table {
    pub(crate) fn column(
        mut self,
        heading: &str,
        align: Align,
        cells: impl IntoIterator<Item = String>,
    ) -> Self {
        let cells: Vec<String> = std::iter::once(heading.to_owned()).chain(cells).collect();
        if cells.len() == 1 || cells[1..].iter().any(|cell| !cell.is_empty()) {
            let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
            let padded = cells
                .iter()
                .map(|cell| match (align, " ".repeat(width - cell.width())) {
                    (Align::Left, padding) => format!("{cell}{padding}"),
                    (Align::Right, padding) => format!("{padding}{cell}"),
                });
            self.columns.push((align, padded.collect()));
        }
        self
    }

    pub(crate) fn plain(&self) -> String {
        self.rows()
            .map(|cells| cells.join("  ").trim_end().to_owned() + "\n")
            .collect()
    }

    pub(crate) fn markdown(&self) -> String {
        let rule = self
            .columns
            .iter()
            .map(|(align, _)| if *align == Align::Left { "---" } else { "--:" });
        let escaped = |cell: &str| {
            "\\|*_<[`&~$".chars().fold(cell.to_owned(), |cell, sign| {
                cell.replace(sign, &format!("\\{sign}"))
            })
        };
        let mut rows: Vec<Vec<String>> = self
            .rows()
            .map(|cells| cells.into_iter().map(escaped).collect())
            .collect();
        rows.insert(1, rule.map(String::from).collect());
        rows.iter()
            .map(|cells| format!("| {} |\n", cells.join(" | ")))
            .collect()
    }

    fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        let count = self.columns.first().map_or(0, |(_, cells)| cells.len());
        (0..count).map(|row| {
            self.columns
                .iter()
                .map(|(_, cells)| cells[row].as_str())
                .collect()
        })
    }
}
