//! `plot`: shows the table and chart of one file, or of several side by side.

use std::path::{Path, PathBuf};

use super::{input, moves};
use crate::analysis::Metric;
use crate::answer::{Answer, Comparison, Evidence};
use crate::chart::Subject;
use crate::chart_options::ChartFile;
use crate::cli::args::PlotArguments;
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::diagnostic::Diagnostic;
use crate::formats::table::ReadOptions;
use crate::render::format::View;
use crate::render::labels;
use crate::text::{counted, printable, printable_path};

pub(in crate::cli) fn plot(arguments: &PlotArguments, signals: &Signals) -> Result<(), Diagnostic> {
    let chart = arguments.chart.file()?;
    check_room_in_chart(arguments, arguments.files.len())?;
    let from_stdin = arguments.files.iter().filter(|path| input::is_stdin(path));
    if from_stdin.count() > 1 {
        return Err(
            Diagnostic::usage("standard input can be read only once").remedy("Give - once.")
        );
    }
    let plotter = Plotter {
        arguments,
        chart,
        default_chart_path: default_chart_path(&arguments.files),
        signals,
    };
    plotter.check_chart_path()?;

    let (evidence, paths) = load(arguments)?;
    // The JSON of a comparison counts as the files in it.
    check_room_in_chart(arguments, evidence.len())?;
    check_labels(arguments, evidence.len())?;
    let files = by_one_metric(evidence, arguments.view.metric)?;
    if let [answer] = files.as_slice() {
        return plotter.show_answer(answer);
    }
    check_same_position(&files, &paths)?;
    check_common_field(&files, &paths)?;
    let labels = match arguments.label.as_slice() {
        [] => labels::labels(&files, &paths),
        given => given.iter().map(|label| printable(label)).collect(),
    };
    let comparison = Comparison { files, labels };
    plotter.show(&comparison, || Subject::side_by_side(&comparison))
}

fn check_room_in_chart(arguments: &PlotArguments, file_count: usize) -> Result<(), Diagnostic> {
    if file_count <= Comparison::MAX_FILES || arguments.no_chart {
        return Ok(());
    }
    let cause = format!("{file_count} files are more than a chart can compare");
    Err(Diagnostic::usage(cause).remedy(format!(
        "Give at most {}, or pass --no-chart to compare them all in a table.",
        Comparison::MAX_FILES
    )))
}

fn check_labels(arguments: &PlotArguments, file_count: usize) -> Result<(), Diagnostic> {
    let label_count = arguments.label.len();
    if label_count == 0 || label_count == file_count {
        return Ok(());
    }
    let labels = counted(label_count as u64, "label");
    let files = counted(file_count as u64, "file");
    Err(Diagnostic::usage(format!("{labels} cannot name {files}"))
        .remedy("Give --label once per file, or not at all."))
}

/// Where the chart goes without `-o`.
fn default_chart_path(inputs: &[PathBuf]) -> PathBuf {
    match inputs {
        [only] if input::is_regular_file(only) => only.with_extension("png"),
        // A pipe has no place that a chart could be put beside.
        [_] => PathBuf::from("statistics.png"),
        _ => PathBuf::from("comparison.png"),
    }
}

/// Reads all answers in the files, with the path that each has come from.
fn load(arguments: &PlotArguments) -> Result<(Vec<Evidence>, Vec<PathBuf>), Diagnostic> {
    let options = ReadOptions {
        from: arguments.position.moves().to_vec(),
        ..input::options(&arguments.input, arguments.board.size)?
    };
    let mut evidence: Vec<Evidence> = Vec::new();
    let mut paths: Vec<PathBuf> = Vec::new();
    for path in &arguments.files {
        if arguments.moves {
            evidence.push(moves::load(path, arguments)?.into());
        } else {
            evidence.extend(input::load(path, &options)?);
        }
        paths.resize(evidence.len(), path.clone());
    }
    Ok((evidence, paths))
}

fn check_same_position(files: &[Answer], paths: &[PathBuf]) -> Result<(), Diagnostic> {
    let Some(other) = Comparison::misfit(files) else {
        return Ok(());
    };
    let describe = |index: usize| {
        let name = printable_path(&paths[index]);
        let openings = files[index].openings();
        let board = openings.board();
        match openings.moves() {
            [] => format!("{name} is of {board}"),
            moves => format!("{name} is of {board} after {}", board.joined_labels(moves)),
        }
    };
    let cause = format!("{}, but {}", describe(0), describe(other));
    Err(Diagnostic::new(cause).remedy(
        "Compare files of one board and position. Rows and logs get theirs from --size and --from.",
    ))
}

fn check_common_field(files: &[Answer], paths: &[PathBuf]) -> Result<(), Diagnostic> {
    let Some((first, other)) = Comparison::without_common_field(files) else {
        return Ok(());
    };
    let first = printable_path(&paths[first]);
    let other = printable_path(&paths[other]);
    Err(
        Diagnostic::new(format!("{first} and {other} have no start field in common"))
            .remedy("Compare files whose start fields overlap."),
    )
}

/// Judges all files by one metric: the one that was asked for, else the one that they share,
/// else wins.
fn by_one_metric(
    files: Vec<Evidence>,
    asked_for: Option<Metric>,
) -> Result<Vec<Answer>, Diagnostic> {
    let metrics: Vec<Metric> = files.iter().filter_map(Evidence::metric).collect();
    let share_a_metric = metrics.iter().all(|&metric| metric == metrics[0]);
    let metric = match asked_for {
        None if !share_a_metric => Some(Metric::Wins),
        _ => asked_for,
    };
    files
        .into_iter()
        .map(|file| file.by_metric(metric).map(Answer::new))
        .collect()
}

/// Draws the chart and prints the table, as the arguments ask.
struct Plotter<'a> {
    arguments: &'a PlotArguments,
    chart: ChartFile,
    default_chart_path: PathBuf,
    signals: &'a Signals,
}

impl Plotter<'_> {
    /// Refuses a chart that would overwrite an input.
    fn check_chart_path(&self) -> Result<(), Diagnostic> {
        if self.arguments.no_chart {
            return Ok(());
        }
        let path = self.chart.path.as_ref().unwrap_or(&self.default_chart_path);
        input::check_apart(path, &self.arguments.files)
    }

    fn show_answer(&self, answer: &Answer) -> Result<(), Diagnostic> {
        self.show(answer, || match self.source_in_footnote(answer) {
            Some(source) => Subject::of(answer).read_from(&source),
            None => Subject::of(answer),
        })
    }

    /// What the footnote calls a single file: its label, or else its name if it does not state its
    /// settings.
    fn source_in_footnote(&self, answer: &Answer) -> Option<String> {
        if let Some(label) = self.arguments.label.first() {
            return Some(printable(label));
        }
        let path = &self.arguments.files[0];
        (!answer.states_its_settings() && input::is_regular_file(path)).then(|| file_name(path))
    }

    fn show<'a>(
        &self,
        view: &dyn View,
        subject: impl FnOnce() -> Subject<'a>,
    ) -> Result<(), Diagnostic> {
        let mut written = Vec::new();
        if !self.arguments.no_chart {
            let default_path = &self.default_chart_path;
            written.push(folder_jobs::write_chart(
                &self.chart,
                default_path,
                &subject(),
                self.signals,
            )?);
        }
        output::print(&self.arguments.view.format.render(view, &written))
    }
}

/// The last part of a path, fit for printing.
fn file_name(path: &Path) -> String {
    printable_path(path.file_name().map_or(path, Path::new))
}
