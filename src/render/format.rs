//! The forms in which a result is printed.

use std::path::PathBuf;

use super::table::{Table, escaped_for_markdown};
use crate::text::{listed, printable_path};

/// A result that can be printed in every format.
pub(crate) trait View {
    fn json(&self) -> String;
    fn csv(&self) -> String;
    /// The result for people to read, which is printed as plain text or as Markdown.
    fn page(&self) -> Vec<Part>;
    /// The page as Markdown, whose tables may be wider than a terminal.
    fn wide_page(&self) -> Vec<Part> {
        self.page()
    }
}

/// A paragraph or a table of a page.
pub(crate) enum Part {
    /// What a page begins with: the line of settings, and the verdict straight below it.
    Answer {
        settings: String,
        verdict: String,
    },
    Text(String),
    Table(Table),
    /// Whole lines whose blanks matter, such as a board.
    Drawing(String),
}

impl Part {
    fn plain(&self) -> String {
        match self {
            Self::Answer { settings, verdict } => format!("{settings}\n{verdict}\n"),
            Self::Text(text) => format!("{text}\n"),
            Self::Table(table) => table.plain(),
            Self::Drawing(lines) => lines.clone(),
        }
    }

    fn markdown(&self) -> String {
        match self {
            // The settings may hold the name of a user's program. Without a blank line, Markdown
            // would run the two into one line.
            Self::Answer { settings, verdict } => {
                format!("{}\n\n{verdict}\n", escaped_for_markdown(settings))
            }
            Self::Text(text) => format!("{text}\n"),
            Self::Table(table) => table.markdown(),
            Self::Drawing(lines) => format!("```text\n{lines}```\n"),
        }
    }
}

// A doc comment on a variant would show in the help of `--format`.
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
        match self {
            Self::Table => {
                let mut page = view.page();
                if !written.is_empty() {
                    let names = listed(written.iter().map(|path| printable_path(path)));
                    page.push(Part::Text(format!("Wrote {names}.")));
                }
                render_page(&page, Part::plain)
            }
            Self::Markdown => render_page(&view.wide_page(), Part::markdown),
            Self::Json => view.json(),
            Self::Csv => view.csv(),
        }
    }
}

/// Joins the parts of a page, with a blank line between each two.
fn render_page(page: &[Part], render_part: fn(&Part) -> String) -> String {
    let parts: Vec<String> = page.iter().map(render_part).collect();
    parts.join("\n")
}
