//! Several files side by side: the labels that tell them apart, and how their rates differ.

use std::path::{Component, Path, PathBuf};

use super::caption;
use super::engine_names::EngineNames;
use super::format::{Part, View};
use super::row::{Row, estimate_cell, heading_of_classes};
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::analysis::Estimate;
use crate::experiment::{Comparison, Results};
use crate::formats::comparison;
use crate::text::{listed, percent, printable_path};

/// A label for each file. They are the first of these in which no two are the same: the settings
/// that differ, if all files state their settings; the shortest parts of their `paths`; their
/// numbers.
pub(crate) fn labels(files: &[Results], paths: &[PathBuf]) -> Vec<String> {
    let mut choices = Vec::new();
    if files.iter().all(|file| file.setup.is_complete()) {
        let settings = differing_settings(files);
        // Seeds mostly differ, and are worth naming only if nothing else does.
        choices.push(settings.iter().map(|parts| without_seed(parts)).collect());
        choices.push(settings.iter().map(|parts| parts.join("; ")).collect());
    }
    choices.extend(parts_of_paths(paths));
    if let Some(labels) = choices.into_iter().find(|labels| are_distinct(labels)) {
        return labels;
    }
    (1..=files.len())
        .map(|number| format!("file {number}"))
        .collect()
}

/// Each way to cut the same part out of all `paths`, counted from their ends. Short parts come
/// first, since the rest of a path may be private, and among those the ones nearer to the file.
fn parts_of_paths(paths: &[PathBuf]) -> Vec<Vec<String>> {
    let depths = paths.iter().map(|path| path.components().count());
    let depth = depths.max().unwrap_or(0);
    let mut choices = Vec::new();
    for length in 1..=depth {
        for skipped in 0..=depth - length {
            let part_of = |path: &PathBuf| part_of_path(path, skipped, length);
            choices.push(paths.iter().map(part_of).collect());
        }
    }
    choices
}

/// At most `length` names of a path, before its last `skipped` ones. A path that has none there
/// gives the name of its file.
fn part_of_path(path: &Path, skipped: usize, length: usize) -> String {
    let names: Vec<Component<'_>> = path
        .components()
        .filter(|name| matches!(name, Component::Normal(_) | Component::ParentDir))
        .collect();
    let end = match names.len().saturating_sub(skipped) {
        0 => names.len(),
        end => end,
    };
    let part: PathBuf = names[end.saturating_sub(length)..end].iter().collect();
    printable_path(&part)
}

/// For each file, the parts of its caption that not all files have, in a short form.
fn differing_settings(files: &[Results]) -> Vec<Vec<String>> {
    let common = common_caption_parts(files);
    let mut settings = Vec::new();
    for parts in caption_parts(files) {
        let own = parts
            .iter()
            .filter(|part| !common.contains(part))
            .map(|part| shortened(part))
            .collect();
        settings.push(own);
    }
    settings
}

/// The parts of each file's caption, in which different engines have different names.
fn caption_parts(files: &[Results]) -> Vec<Vec<String>> {
    let names = EngineNames::of_files(files);
    files
        .iter()
        .map(|file| caption::parts(file, &names))
        .collect()
}

/// The parts that the captions of all files have.
fn common_caption_parts(files: &[Results]) -> Vec<String> {
    let mut captions = caption_parts(files).into_iter();
    let mut common = captions.next().unwrap_or_default();
    for parts in captions {
        common.retain(|part| parts.contains(part));
    }
    common
}

/// Turns `hard (X) against easy (O)` into `hard v easy`, and leaves other parts as they are.
fn shortened(part: &str) -> String {
    part.replace(" (X) against ", " v ").replace(" (O)", "")
}

/// Joins all parts of a caption but its seed.
fn without_seed(parts: &[String]) -> String {
    let mut parts = parts.to_vec();
    parts.retain(|part| !part.starts_with("seed"));
    parts.join("; ")
}

/// Whether each label says something, and something else than the others.
fn are_distinct(labels: &[String]) -> bool {
    !labels.contains(&String::new())
        && (1..labels.len()).all(|index| !labels[..index].contains(&labels[index]))
}

impl Comparison {
    /// Says what the files have in common, which is at least the board.
    pub(crate) fn caption(&self) -> String {
        let mut parts = common_caption_parts(&self.files);
        let board = self.openings().board().to_string();
        if !parts.iter().any(|part| part.starts_with(&board)) {
            parts.insert(0, board);
        }
        parts.join("; ")
    }

    /// Says which files differ from the first, and in which the games are worth less than it seems.
    pub(crate) fn verdict(&self) -> String {
        let mut verdict = self.sentence_on_differences();
        let repeating: Vec<usize> = (1..=self.files.len())
            .filter(|number| self.files[number - 1].repeats().is_some())
            .collect();
        if !repeating.is_empty() {
            let noun = if repeating.len() == 1 {
                "file"
            } else {
                "files"
            };
            let numbers = listed(repeating);
            verdict +=
                &format!(" In {noun} {numbers} the same games are repeated, and each counts once.");
        }
        verdict
    }

    fn sentence_on_differences(&self) -> String {
        let numbers: Vec<usize> = self.differing().iter().map(|index| index + 1).collect();
        if numbers.is_empty() {
            "The files differ by no more than chance.".to_owned()
        } else if self.files.len() == 2 {
            "The two files differ by more than chance.".to_owned()
        } else if let [number] = numbers[..] {
            format!("File {number} differs from the first by more than chance.")
        } else {
            let numbers = listed(numbers);
            format!("Files {numbers} differ from the first by more than chance.")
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
        vec![
            Part::Answer {
                settings: format!("{}; differences in percentage points", self.caption()),
                verdict: self.verdict(),
            },
            Part::Table(table_of_labels(self)),
            Part::Table(table_of_differences(self)),
        ]
    }
}

/// Gives each file the number by which the other table and the verdict call it.
fn table_of_labels(comparison: &Comparison) -> Table {
    let numbers = (1..=comparison.files.len()).map(|number| number.to_string());
    let labels = comparison.labels.iter().cloned();
    Table::default()
        .column("file", Right, numbers)
        .column("label", Left, labels)
}

/// Shows the rates of the first file, and how far those of each other file are from them.
fn table_of_differences(comparison: &Comparison) -> Table {
    let files = &comparison.files;
    let first = files[0].analysis();
    let is_large = !comparison.openings().board().is_small();
    let all_have_classes = files.iter().all(|file| file.classes().is_some());
    let (name_heading, mut rows) = if is_large && all_have_classes {
        (
            heading_of_classes(comparison.openings()),
            Row::per_class(first),
        )
    } else {
        ("field", Row::per_field(first))
    };
    if comparison.can_pool_fields() {
        rows.push(Row::total("total", &files[0]));
    }
    // The least precise file decides.
    let decimals = files
        .iter()
        .map(|file| file.analysis().decimals())
        .min()
        .unwrap_or(1);

    let names = rows.iter().map(|row| row.name.clone());
    let mut table = Table::default().column(name_heading, Left, names);

    let rate_heading = format!("{} of 1", first.metric.rate_name());
    let rates = rows
        .iter()
        .map(|row| estimate_cell(row.estimate, |estimate| percent(estimate.rate, decimals)));
    table = table.column(&rate_heading, Right, rates);

    for index in 1..files.len() {
        let differences: Vec<Option<Estimate>> = rows
            .iter()
            .map(|row| comparison.difference(index, row.fields))
            .collect();
        table = with_differences(table, index + 1, &differences, decimals);
    }
    table
}

/// Adds the two columns of the file with this `number`: its differences, and their intervals.
fn with_differences(
    table: Table,
    number: usize,
    differences: &[Option<Estimate>],
    decimals: usize,
) -> Table {
    let points = |share: f64| format!("{:+.decimals$}", 100.0 * share);
    let write_rate = |estimate: Estimate| points(estimate.rate);
    let write_interval =
        |estimate: Estimate| format!("{} to {}", points(estimate.low), points(estimate.high));

    let rates = differences
        .iter()
        .map(|&difference| estimate_cell(difference, write_rate));
    let intervals = differences
        .iter()
        .map(|&difference| estimate_cell(difference, write_interval));
    table
        .column(&format!("{number} minus 1"), Right, rates)
        .column("95% interval", Right, intervals)
}
