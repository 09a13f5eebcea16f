//! The forms in which a result is printed.

use std::path::PathBuf;

use super::table::Table;
use crate::text::{listed, printable_path};

/// A result that can be printed in every format.
pub(crate) trait View {
    fn json(&self) -> String;
    fn csv(&self) -> String;
    /// For people.
    fn page(&self) -> Vec<Part>;
}

/// Blank lines stand between the parts of a page.
pub(crate) enum Part {
    Text(String),
    Table(Table),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Table,
    Json,
    Csv,
    Markdown,
}

impl Format {
    /// Only a table closes with the files that were `written`; the others hold the result alone.
    pub(crate) fn render(self, view: &dyn View, written: &[PathBuf]) -> String {
        let page = |layout: fn(&Table) -> String, closing: Option<Part>| {
            let parts = view
                .page()
                .into_iter()
                .chain(closing)
                .map(|part| match part {
                    Part::Text(text) => text + "\n",
                    Part::Table(table) => layout(&table),
                });
            parts.collect::<Vec<String>>().join("\n")
        };
        let names = listed(written.iter().map(|path| printable_path(path)));
        match self {
            Self::Table => page(
                Table::plain,
                (!written.is_empty()).then(|| Part::Text(format!("Wrote {names}."))),
            ),
            Self::Markdown => page(Table::markdown, None),
            Self::Json => view.json(),
            Self::Csv => view.csv(),
        }
    }
}
