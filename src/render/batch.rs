//! The report on many checked files, which has one line for each.

use serde::Serialize;

use super::format::{Part, View};
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::check::{Batch, CheckedFile, Diagnosis, Status};
use crate::formats::{inert, to_csv};
use crate::text::{counted, grouped, listed, printable_path};

/// The names of the fields of [`CsvRow`], in their order.
const CSV_HEADER: [&str; 5] = ["file", "games", "status", "cause", "same_rows"];

/// The line of one file in the CSV.
#[derive(Serialize)]
struct CsvRow {
    file: String,
    games: Option<u64>,
    status: Status,
    cause: String,
    /// Files with the same rows get the same number, counted from 1.
    same_rows: Option<usize>,
}

impl View for Batch {
    fn json(&self) -> String {
        self.to_json()
    }

    fn csv(&self) -> String {
        let groups = self.groups_with_same_rows();
        let rows = self.files.iter().enumerate().map(|(index, file)| {
            let group_index = groups.iter().position(|group| group.contains(&index));
            CsvRow {
                file: inert(&name(file)),
                games: total_games(file),
                status: file.status(),
                cause: inert(&short_cause(file)),
                same_rows: group_index.map(|index| index + 1),
            }
        });
        to_csv(&CSV_HEADER, rows)
    }

    fn page(&self) -> Vec<Part> {
        let mut page = vec![
            Part::Table(verdict_table(&self.files)),
            Part::Text(totals(self)),
        ];
        let groups = self.groups_with_same_rows();
        if !groups.is_empty() {
            let caveat = "That is no proof of copying: \
                          two programs that never seed their generator agree too.";
            page.push(Part::Table(same_rows_table(&self.files, &groups)));
            page.push(Part::Text(caveat.to_owned()));
        }
        page
    }
}

fn verdict_table(files: &[CheckedFile]) -> Table {
    let games = files.iter().map(|file| match total_games(file) {
        Some(games) => grouped(games),
        None => "-".to_owned(),
    });
    let verdicts = files.iter().map(|file| verdict(file.status()).to_owned());
    Table::default()
        .column("file", Left, files.iter().map(name))
        .column("games", Right, games)
        .column("verdict", Left, verdicts)
        .column("likeliest cause", Left, files.iter().map(short_cause))
}

/// A sentence that counts the files with each verdict.
fn totals(batch: &Batch) -> String {
    format!(
        "Of {}: {} fit, {} do not fit, {} cannot be read.",
        counted(batch.files.len() as u64, "file"),
        batch.count(Status::Fits),
        batch.count(Status::DoesNotFit),
        batch.count(Status::Unreadable)
    )
}

/// A table with a line of names for each of the `groups`, which hold indices into `files`.
fn same_rows_table(files: &[CheckedFile], groups: &[Vec<usize>]) -> Table {
    let lines = groups.iter().map(|group| {
        let names = group.iter().map(|&index| name(&files[index]));
        listed(names)
    });
    Table::default().column("the same results in the same order", Left, lines)
}

fn name(file: &CheckedFile) -> String {
    printable_path(&file.path)
}

/// The games of all fields together, if the file could be read.
fn total_games(file: &CheckedFile) -> Option<u64> {
    let fit = file.fit.as_ref().ok()?;
    Some(fit.observed.iter().map(|tally| tally.games()).sum())
}

fn verdict(status: Status) -> &'static str {
    match status {
        Status::Fits => "fits",
        Status::DoesNotFit => "does not fit",
        Status::Unreadable => "unreadable",
    }
}

/// Says what is wrong with a file, briefly enough for its line. It is empty if the file fits.
fn short_cause(file: &CheckedFile) -> String {
    match &file.fit {
        Ok(fit) if fit.fits() => String::new(),
        Ok(fit) => short_diagnosis(&fit.diagnosis),
        // The further lines of a message hold the remedy.
        Err(message) => message.lines().next().unwrap_or_default().to_owned(),
    }
}

/// Gives the id of the likeliest cause, and in case of doubt that of the next one.
fn short_diagnosis(diagnosis: &Diagnosis) -> String {
    match &diagnosis.causes[..] {
        [] => "unknown".to_owned(),
        [first, ..] if diagnosis.is_clear => first.id.to_owned(),
        [first, second, ..] if first.id != second.id => format!("{} or {}", first.id, second.id),
        [first, ..] => format!("perhaps {}", first.id),
    }
}
