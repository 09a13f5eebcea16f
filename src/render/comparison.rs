//! Several answers side by side: their own rates and values, and how they differ.

use super::caption::{self, CaptionPart};
use super::format::{Part, View};
use super::labels::common_caption_parts;
use super::odds;
use super::row::{TableRow, estimate_cell, heading_of_classes, remark_on_total};
use super::table::Align::{Left, Right};
use super::table::Table;
use super::verdict::Advice;
use crate::analysis::Estimate;
use crate::answer::{Answer, Comparison};
use crate::formats::comparison;
use crate::rules::FieldSet;
use crate::text::{listed, percent};

impl Comparison {
    /// Says what the files have in common, which is at least the board.
    pub(crate) fn caption(&self) -> String {
        let mut parts = common_caption_parts(&self.files);
        if !matches!(parts.first(), Some(CaptionPart::Board(_))) {
            let board = self.base().openings().board();
            parts.insert(0, CaptionPart::Board(board.to_string()));
        }
        caption::line(&parts)
    }

    /// Says how the rates differ, and how the proven values do. A file that is alone of its sort
    /// speaks for itself.
    pub(crate) fn sentence(&self) -> String {
        let mut sentences: Vec<String> = Vec::new();
        match self.with_rates()[..] {
            [] => {}
            [only] => sentences.push(self.files[only].sentence(Advice::Without)),
            [base, ..] => {
                sentences.push(self.sentence_on_rates(base));
                sentences.extend(self.remark_on_repeats());
            }
        }
        match self.with_values()[..] {
            [] => {}
            [only] => {
                let values = self.files[only].sentence(Advice::Without);
                sentences.push(format!("Perfect play: {values}"));
            }
            _ => sentences.push(self.sentence_on_values()),
        }
        sentences.join(" ")
    }

    fn sentence_on_rates(&self, base: usize) -> String {
        let numbers: Vec<usize> = self.differing().iter().map(|index| index + 1).collect();
        let are_exact = self.files.iter().all(|file| file.counts().is_none());
        let how = if are_exact {
            "in the exact odds"
        } else {
            "by more than chance"
        };
        let base = match base {
            0 => "the first".to_owned(),
            index => format!("file {}", index + 1),
        };
        match numbers[..] {
            [] if are_exact => "The exact odds are the same.".to_owned(),
            [] => "The files differ by no more than chance.".to_owned(),
            _ if self.files.len() == 2 => format!("The two files differ {how}."),
            [number] => format!("File {number} differs from {base} {how}."),
            _ => format!("Files {} differ from {base} {how}.", listed(numbers)),
        }
    }

    /// Names the files whose games are worth less than it seems.
    fn remark_on_repeats(&self) -> Option<String> {
        let repeating: Vec<usize> = (1..=self.files.len())
            .filter(|number| self.files[number - 1].analysis().repeats.is_some())
            .collect();
        let noun = match repeating.len() {
            0 => return None,
            1 => "file",
            _ => "files",
        };
        let numbers = listed(repeating);
        Some(format!(
            "In {noun} {numbers} the same games are repeated, and each counts once."
        ))
    }

    fn sentence_on_values(&self) -> String {
        let fields = self.fields_with_other_values();
        if fields.is_empty() {
            "The values agree as far as they are proven.".to_owned()
        } else {
            let fields = self.base().openings().board().in_words(fields);
            format!("The proven values differ on {fields}.")
        }
    }
}

impl View for Comparison {
    fn json(&self) -> String {
        comparison::to_json(self)
    }

    fn csv(&self) -> String {
        comparison::to_csv(self)
    }

    fn page(&self) -> Vec<Part> {
        let mut settings = self.caption();
        if self.with_rates().len() > 1 {
            settings += "; differences in percentage points";
        }
        let mut page = vec![
            Part::Answer {
                settings,
                verdict: self.sentence(),
            },
            Part::Table(table_of_labels(self)),
        ];
        let columns = SideBySide::of(self);
        let own = columns.with_values(columns.with_rates(columns.names()));
        // The differences of more files would make one table too wide for a terminal.
        if self.with_rates().len() > 2 {
            page.push(Part::Table(own));
            page.push(Part::Table(columns.with_differences(columns.names())));
        } else {
            page.push(Part::Table(columns.with_differences(own)));
        }
        if columns.total.is_some() {
            page.extend(remark_on_total(self.base()).map(Part::Text));
        }
        page
    }
}

/// Gives each file the number by which the other tables and the sentence call it.
fn table_of_labels(comparison: &Comparison) -> Table {
    let numbers = (1..=comparison.files.len()).map(|number| number.to_string());
    let labels = comparison.labels.iter().cloned();
    Table::default()
        .column("file", Right, numbers)
        .column("label", Left, labels)
}

/// The rows of a comparison, from which its columns are made.
struct SideBySide<'a> {
    comparison: &'a Comparison,
    heading: &'static str,
    openings: Vec<TableRow>,
    total: Option<TableRow>,
    decimals: usize,
}

impl<'a> SideBySide<'a> {
    fn of(comparison: &'a Comparison) -> Self {
        let files = &comparison.files;
        let base = comparison.base();
        let board = base.openings().board();
        let is_large = !board.is_small();
        let has_same_classes =
            |file: &Answer| file.analysis().classes.is_ok() && file.covered() == base.covered();
        let (heading, openings) = if is_large && files.iter().all(has_same_classes) {
            (
                heading_of_classes(base.openings()),
                TableRow::per_class(base),
            )
        } else {
            (
                "field",
                TableRow::per_field(board, comparison.start_fields()),
            )
        };
        let has_total = base.has_rates() && comparison.can_pool_fields();
        // The least precise file decides.
        let with_games = files.iter().filter(|file| file.counts().is_some());
        let decimals = with_games.map(|file| file.analysis().decimals()).min();
        Self {
            comparison,
            heading,
            openings,
            total: has_total.then(|| TableRow::total("total", base)),
            decimals: decimals.unwrap_or(odds::DECIMALS),
        }
    }

    fn rows(&self) -> impl Iterator<Item = &TableRow> {
        self.openings.iter().chain(&self.total)
    }

    fn names(&self) -> Table {
        Table::default().column(self.heading, Left, self.rows().map(|row| row.name.clone()))
    }

    /// Adds a column for each file with rates. Only the first heading names the rate.
    fn with_rates(&self, mut table: Table) -> Table {
        for (place, index) in self.comparison.with_rates().into_iter().enumerate() {
            let file = &self.comparison.files[index];
            let heading = match place {
                0 => format!("{} of {}", file.analysis().metric.rate_name(), index + 1),
                _ => format!("of {}", index + 1),
            };
            let write = |estimate: Estimate| percent(estimate.rate, self.decimals);
            let rates = self
                .rows()
                .map(|row| estimate_cell(file.estimate(row.fields), write));
            table = table.column(&heading, Right, rates);
        }
        table
    }

    /// Adds a column for each file with proofs.
    fn with_values(&self, mut table: Table) -> Table {
        for index in self.comparison.with_values() {
            let file = &self.comparison.files[index];
            let values = self.openings.iter().map(|row| value_cell(file, row.fields));
            let cells = values.chain(self.total.iter().map(|_| String::new()));
            table = table.column(&format!("value in {}", index + 1), Left, cells);
        }
        table
    }

    /// Adds the differences of each further file with rates, and their intervals unless they are exact.
    fn with_differences(&self, mut table: Table) -> Table {
        let with_rates = self.comparison.with_rates();
        let Some((base, others)) = with_rates.split_first() else {
            return table;
        };
        let decimals = self.decimals;
        let points = |share: f64| format!("{:+.decimals$}", 100.0 * share);
        let write_rate = |estimate: Estimate| points(estimate.rate);
        let write_interval =
            |estimate: Estimate| format!("{} to {}", points(estimate.low), points(estimate.high));
        for &index in others {
            let differences = || {
                self.rows()
                    .map(|row| self.comparison.difference(index, row.fields))
            };
            let rates = differences().map(|difference| estimate_cell(difference, write_rate));
            table = table.column(&format!("{} minus {}", index + 1, base + 1), Right, rates);
            if !self.comparison.is_difference_exact(index) {
                let intervals =
                    differences().map(|difference| estimate_cell(difference, write_interval));
                table = table.column("95% interval", Right, intervals);
            }
        }
        table
    }
}

/// The value of a field or a class, or a dash if `file` does not speak for it.
fn value_cell(file: &Answer, fields: FieldSet) -> String {
    match fields.iter().find_map(|field| file.value(field)) {
        Some(value) => value.meaning(),
        None => "-".to_owned(),
    }
}
