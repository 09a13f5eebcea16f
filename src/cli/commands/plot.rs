//! `plot`: shows the table and chart of one file, or of several side by side.

use std::path::{Path, PathBuf};

use super::{input, moves};
use crate::analysis::{Analysis, Metric};
use crate::chart::Subject;
use crate::cli::args::Plot;
use crate::cli::failure::Failure;
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::experiment::{Comparison, Results};
use crate::folder::ChartFile;
use crate::formats::input::Content;
use crate::formats::odds_reader::StoredOdds;
use crate::formats::rows::ReadOptions;
use crate::render::format::View;
use crate::render::{caption, comparison};
use crate::text::{counted, joined, printable, printable_path};

pub(in crate::cli) fn plot(arguments: &Plot, signals: &Signals) -> Result<(), Failure> {
    let chart = arguments.chart.file()?;
    validate(arguments)?;
    let plotter = Plotter {
        arguments,
        chart,
        default_chart_path: default_chart_path(&arguments.files),
        signals,
    };
    plotter.check_chart_path()?;

    let options = ReadOptions {
        from: arguments.position.moves().to_vec(),
        ..input::options(&arguments.input, arguments.board.size)?
    };
    let [path] = arguments.files.as_slice() else {
        return plotter.show_comparison(load_comparable(arguments, &options)?);
    };
    if arguments.moves {
        let results = moves::load_results(path, arguments)?;
        return plotter.show_games(&results.by_metric(arguments.view.metric)?);
    }
    match input::load_any(path, &options)? {
        Content::Games(input) => {
            let results = input.results.by_metric(arguments.view.metric)?;
            plotter.show_games(&results)
        }
        Content::ExactOdds(odds) => plotter.show_odds(&odds),
    }
}

/// Refuses arguments that do not go together.
fn validate(arguments: &Plot) -> Result<(), Failure> {
    let file_count = arguments.files.len();
    if file_count > Comparison::MAX_FILES && !arguments.no_chart {
        let cause = format!("{file_count} files are more than a chart can compare");
        let remedy = format!(
            "Give at most {}, or pass --no-chart to compare them all in a table.",
            Comparison::MAX_FILES
        );
        return Err(Failure::usage(cause).remedy(remedy));
    }
    let label_count = arguments.label.len();
    if label_count != 0 && label_count != file_count {
        let labels = counted(label_count as u64, "label");
        let files = counted(file_count as u64, "file");
        return Err(Failure::usage(format!("{labels} cannot name {files}"))
            .remedy("Give --label once per file, or not at all."));
    }
    let from_stdin = arguments.files.iter().filter(|path| input::is_stdin(path));
    if from_stdin.count() > 1 {
        return Err(Failure::usage("standard input can be read only once").remedy("Give - once."));
    }
    Ok(())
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

/// Reads the games of all files, which must be of one position, and judges them by one metric.
fn load_comparable(arguments: &Plot, options: &ReadOptions) -> Result<Vec<Results>, Failure> {
    let mut files = Vec::new();
    for path in &arguments.files {
        let results = if arguments.moves {
            moves::load_results(path, arguments)?
        } else {
            input::load(path, options)?.results
        };
        files.push(results);
    }
    check_same_position(&files, &arguments.files)?;
    check_common_field(&files, &arguments.files)?;
    by_one_metric(files, arguments.view.metric)
}

fn check_same_position(files: &[Results], paths: &[PathBuf]) -> Result<(), Failure> {
    let Some(other) = Comparison::misfit(files) else {
        return Ok(());
    };
    let describe = |index: usize| {
        let name = printable_path(&paths[index]);
        let openings = &files[index].setup.openings;
        match openings.move_numbers().as_slice() {
            [] => format!("{name} is of {}", openings.board()),
            moves => format!("{name} is of {} after {}", openings.board(), joined(moves)),
        }
    };
    let cause = format!("{}, but {}", describe(0), describe(other));
    Err(Failure::new(cause).remedy(
        "Compare files of one board and position. Rows and logs get theirs from --size and --from.",
    ))
}

fn check_common_field(files: &[Results], paths: &[PathBuf]) -> Result<(), Failure> {
    let Some(other) = Comparison::without_common_field(files) else {
        return Ok(());
    };
    let first = printable_path(&paths[0]);
    let other = printable_path(&paths[other]);
    Err(Failure::new(format!(
        "{first} and {other} have games on no start field in common"
    ))
    .remedy("Compare files whose start fields overlap."))
}

/// Judges all files by one metric: the one that was asked for, else the one that they share,
/// else wins.
fn by_one_metric(files: Vec<Results>, asked_for: Option<Metric>) -> Result<Vec<Results>, Failure> {
    let share_a_metric = files.iter().all(|file| file.metric() == files[0].metric());
    let metric = match asked_for {
        None if !share_a_metric => Some(Metric::Wins),
        _ => asked_for,
    };
    files
        .into_iter()
        .map(|file| file.by_metric(metric).map_err(Failure::from))
        .collect()
}

/// Draws the chart and prints the table, as the arguments ask.
struct Plotter<'a> {
    arguments: &'a Plot,
    chart: ChartFile,
    default_chart_path: PathBuf,
    signals: &'a Signals,
}

impl Plotter<'_> {
    /// Refuses a chart that would overwrite an input.
    fn check_chart_path(&self) -> Result<(), Failure> {
        if self.arguments.no_chart {
            return Ok(());
        }
        let path = self.chart.path.as_ref().unwrap_or(&self.default_chart_path);
        input::check_apart(path, &self.arguments.files)
    }

    fn show_games(&self, results: &Results) -> Result<(), Failure> {
        let mut subject = Subject::of_games(results);
        if let Some(source) = self.source_in_footnote(results) {
            subject.footnote += &format!("; from {source}");
        }
        self.show(results, &subject)
    }

    /// What the footnote calls a single file of games: its label, or else its name if the file
    /// does not state the settings of its games.
    fn source_in_footnote(&self, results: &Results) -> Option<String> {
        if let Some(label) = self.arguments.label.first() {
            return Some(printable(label));
        }
        let path = &self.arguments.files[0];
        if results.setup.is_complete() || !input::is_regular_file(path) {
            return None;
        }
        Some(file_name(path))
    }

    /// Shows what `exact` showed when it wrote the file.
    fn show_odds(&self, stored: &StoredOdds) -> Result<(), Failure> {
        if self.arguments.input.any_is_given() {
            let name = printable_path(input::name_in_messages(&self.arguments.files[0]));
            output::warning(format!(
                "{name}: it holds exact odds, so the options for rows have no effect"
            ));
        }
        let solution = &stored.solution;
        let metric = self.arguments.view.metric.unwrap_or(stored.metric);
        let analysis = Analysis::of_odds(solution.question.openings(), &solution.odds, metric);
        let mut footnote = caption::of_odds(&solution.question, solution.pairing);
        if let Some(label) = self.arguments.label.first() {
            footnote += &format!("; from {}", printable(label));
        }
        let subject = Subject::of_odds(&solution.odds, &analysis, footnote);
        self.show(&(solution, &analysis), &subject)
    }

    fn show_comparison(&self, files: Vec<Results>) -> Result<(), Failure> {
        let labels = self.labels(&files);
        let comparison = Comparison { files, labels };
        let labels = comparison.labels.iter().map(String::as_str);
        let series = labels.zip(&comparison.files);
        let subject = Subject::side_by_side(series, comparison.verdict(), comparison.caption());
        self.show(&comparison, &subject)
    }

    /// A label for each file: those of `--label`, or else whatever tells the files apart.
    fn labels(&self, files: &[Results]) -> Vec<String> {
        let given = &self.arguments.label;
        if !given.is_empty() {
            return given.iter().map(|label| printable(label)).collect();
        }
        comparison::labels(files, &self.arguments.files)
    }

    fn show(&self, view: &dyn View, subject: &Subject<'_>) -> Result<(), Failure> {
        let mut written = Vec::new();
        if !self.arguments.no_chart {
            let default_path = &self.default_chart_path;
            let path = folder_jobs::write_chart(&self.chart, default_path, subject, self.signals)?;
            written.push(path);
        }
        output::print(&self.arguments.view.format.render(view, &written))
    }
}

/// The last part of a path, fit for printing.
fn file_name(path: &Path) -> String {
    printable_path(path.file_name().map_or(path, Path::new))
}
