//! The report on many checked files or on a course, which has one line for each file or submission.

use std::path::Path;

use serde::Serialize;

use super::audit::fault_ids;
use super::feedback::feedback;
use super::format::{Part, View};
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::check::moves::Grade;
use crate::check::{Batch, Diagnosis, Entry, EntryOutcome, Judgement, Sought, Status, Unit};
use crate::formats::move_log::Function;
use crate::formats::{inert, to_csv};
use crate::rules::Field;
use crate::text::{counted, first_line, grouped, listed, printable, printable_path};

/// The names of the fields of [`FileRow`], in their order.
const FILE_HEADER: [&str; 5] = ["file", "games", "status", "cause", "same_rows"];

/// The names of the fields of [`SubmissionRow`], in their order, up to those of the functions.
const SUBMISSION_HEADER: [&str; 9] = [
    "name",
    "file",
    "games",
    "status",
    "cause",
    "same_rows",
    "note",
    "feedback",
    "best_field",
];

/// The line of one file in the CSV.
#[derive(Serialize)]
struct FileRow {
    file: String,
    games: Option<u64>,
    status: Status,
    cause: String,
    /// Files with the same rows get the same number, counted from 1.
    same_rows: Option<usize>,
}

/// The line of one submission in the CSV.
#[derive(Serialize)]
struct SubmissionRow {
    name: String,
    file: String,
    games: Option<u64>,
    status: Status,
    cause: String,
    same_rows: Option<usize>,
    note: String,
    feedback: String,
    best_field: String,
    functions: Vec<Grade>,
}

impl View for Batch {
    fn json(&self) -> String {
        self.to_json()
    }

    fn csv(&self) -> String {
        let rows = self.entries.iter().zip(group_numbers(self));
        match self.unit {
            Unit::File => {
                let rows = rows.map(|(entry, same_rows)| FileRow {
                    file: inert(&name(entry)),
                    games: entry.judgement().map(Judgement::games),
                    status: entry.status(),
                    cause: inert(&short_cause(entry)),
                    same_rows,
                });
                to_csv(&FILE_HEADER, rows)
            }
            Unit::Submission => {
                let functions: &[Function] = match self.sought {
                    Sought::Rows => &[],
                    Sought::Moves => &Function::ALL,
                };
                let rows = rows.map(|(entry, same_rows)| SubmissionRow {
                    name: inert(&name(entry)),
                    file: inert(&chosen_file(entry)),
                    games: entry.judgement().map(Judgement::games),
                    status: entry.status(),
                    cause: inert(&short_cause(entry)),
                    same_rows,
                    note: inert(entry.note.as_deref().unwrap_or_default()),
                    feedback: inert(&feedback(entry, self.sought)),
                    best_field: best_field(entry),
                    functions: functions
                        .iter()
                        .map(|&function| grade(entry, function))
                        .collect(),
                });
                let of_functions = functions.iter().map(|function| function.id());
                let header: Vec<&str> = SUBMISSION_HEADER.into_iter().chain(of_functions).collect();
                to_csv(&header, rows)
            }
        }
    }

    fn page(&self) -> Vec<Part> {
        page_with(verdict_table(self), self)
    }

    fn wide_page(&self) -> Vec<Part> {
        let mut table = verdict_table(self);
        if self.unit == Unit::Submission {
            let sentences = self
                .entries
                .iter()
                .map(|entry| feedback(entry, self.sought));
            table = table.column("feedback", Left, sentences);
        }
        let mut page = page_with(table, self);
        // Markdown goes into a report, whose readers need not learn where the files lay.
        if let Some(folder) = common_folder(self) {
            for part in &mut page {
                if let Part::Table(table) = part {
                    table.remove_from_cells(&folder);
                }
            }
        }
        page
    }
}

/// The folder that all files of a batch are in, with its last separator, if their paths are absolute.
fn common_folder(batch: &Batch) -> Option<String> {
    let paths = || batch.entries.iter().map(|entry| Path::new(&entry.name));
    let first = paths().next().filter(|path| path.is_absolute())?;
    let mut folders = first.ancestors().skip(1);
    let common = folders.find(|folder| paths().all(|path| path.starts_with(folder)))?;
    // The root alone is a separator, which all paths need.
    common.parent()?;
    Some(printable_path(&common.join("")))
}

/// For each entry, the number of its group of equal rows, counted from 1.
fn group_numbers(batch: &Batch) -> Vec<Option<usize>> {
    let mut numbers = vec![None; batch.entries.len()];
    for (number, group) in (1..).zip(batch.groups_with_same_rows()) {
        for index in group {
            numbers[index] = Some(number);
        }
    }
    numbers
}

fn page_with(verdicts: Table, batch: &Batch) -> Vec<Part> {
    let mut page = vec![Part::Table(verdicts), Part::Text(totals(batch))];
    if batch.count(Status::DoesNotFit) > 0 {
        let remark = match batch.sought {
            Sought::Rows => {
                "Counts cannot show a slip in a function. `ttt-stats harness` writes a test that does."
            }
            Sought::Moves => {
                "`ttt-stats check --moves FILE` on one log draws the board of each fault."
            }
        };
        page.push(Part::Text(remark.to_owned()));
    }
    let groups = batch.groups_with_same_rows();
    if !groups.is_empty() {
        let caveat = "That is no proof of copying: \
                      two programs that never seed their generator agree too.";
        page.push(Part::Table(same_rows_table(batch, &groups)));
        page.push(Part::Text(caveat.to_owned()));
    }
    page
}

fn verdict_table(batch: &Batch) -> Table {
    let entries = &batch.entries;
    let games = entries.iter().map(|entry| match entry.judgement() {
        Some(judgement) => grouped(judgement.games()),
        None => "-".to_owned(),
    });
    let verdicts = entries
        .iter()
        .map(|entry| verdict(entry.status()).to_owned());
    let cause_heading = match batch.sought {
        Sought::Rows => "cause",
        Sought::Moves => "faults",
    };
    let mut table = Table::default()
        .column(noun(batch.unit), Left, entries.iter().map(name))
        .column("file", Left, entries.iter().map(chosen_file))
        .column("games", Right, games)
        .column("verdict", Left, verdicts);
    if batch.unit == Unit::Submission {
        table = table.column("best field", Left, entries.iter().map(best_labels));
    }
    let is_tried = |entry: &Entry| grade(entry, Function::CheckWin) != Grade::NotTried;
    if entries.iter().any(is_tried) {
        for function in Function::ALL {
            let grades = entries
                .iter()
                .map(|entry| grade(entry, function).name().to_owned());
            table = table.column(function.name(), Left, grades);
        }
    }
    table.column(cause_heading, Left, entries.iter().map(cause_and_note))
}

fn grade(entry: &Entry, function: Function) -> Grade {
    match entry.judgement() {
        Some(Judgement::Moves(audit)) => audit.grade(function),
        _ => Grade::NotTried,
    }
}

/// Fields that tie are separated by blanks, since a spreadsheet may take `0,2` for one number.
fn best_field(entry: &Entry) -> String {
    let numbers: Vec<String> = entry.best_fields().iter().map(usize::to_string).collect();
    numbers.join(" ")
}

/// The same fields as the table shows them.
fn best_labels(entry: &Entry) -> String {
    let Some(board) = entry.judgement().and_then(Judgement::board) else {
        return String::new();
    };
    let fields = entry.best_fields().into_iter().map(Field::with_index);
    let labels: Vec<String> = fields.map(|field| board.label(field)).collect();
    labels.join(" ")
}

/// A sentence that counts the entries with each verdict.
fn totals(batch: &Batch) -> String {
    let missing = match batch.count(Status::Missing) {
        0 => String::new(),
        count => format!(", {count} missing"),
    };
    format!(
        "Of {}: {} fit, {} do not fit, {} cannot be read{missing}.",
        counted(batch.entries.len() as u64, noun(batch.unit)),
        batch.count(Status::Fits),
        batch.count(Status::DoesNotFit),
        batch.count(Status::Unreadable)
    )
}

/// A table with a line of names for each of the `groups`, which hold indices into the entries.
fn same_rows_table(batch: &Batch, groups: &[Vec<usize>]) -> Table {
    let heading = match batch.sought {
        Sought::Rows => "the same results in the same order",
        Sought::Moves => "the same games in the same order",
    };
    let lines = groups.iter().map(|group| {
        let names = group.iter().map(|&index| name(&batch.entries[index]));
        listed(names)
    });
    Table::default().column(heading, Left, lines)
}

fn noun(unit: Unit) -> &'static str {
    match unit {
        Unit::File => "file",
        Unit::Submission => "submission",
    }
}

fn name(entry: &Entry) -> String {
    printable(&entry.name)
}

fn chosen_file(entry: &Entry) -> String {
    match &entry.file {
        Some(file) => printable(&file.within_submission),
        None => String::new(),
    }
}

fn verdict(status: Status) -> &'static str {
    match status {
        Status::Fits => "fits",
        Status::DoesNotFit => "does not fit",
        Status::Unreadable => "unreadable",
        Status::Missing => "missing",
    }
}

fn cause_and_note(entry: &Entry) -> String {
    let cause = short_cause(entry);
    match &entry.note {
        Some(note) => format!("{cause} ({note})").trim_start().to_owned(),
        None => cause,
    }
}

/// Says what is wrong, briefly enough for a line. It is empty if the file fits.
fn short_cause(entry: &Entry) -> String {
    match &entry.outcome {
        EntryOutcome::Judged(judgement) => match judgement {
            Judgement::Rows { fit, .. } if fit.fits() => String::new(),
            Judgement::Rows { fit, .. } => short_diagnosis(&fit.diagnosis),
            Judgement::Moves(audit) => fault_ids(&audit.faults),
            Judgement::OtherBoard { cause, .. } => cause.id.to_owned(),
        },
        EntryOutcome::Unreadable(message) | EntryOutcome::Missing(message) => {
            first_line(message).to_owned()
        }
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
