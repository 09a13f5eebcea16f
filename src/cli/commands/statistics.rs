//! `exact` and `merge`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::Analysis;
use crate::chart::Subject;
use crate::cli::apart::{self, Role};
use crate::cli::args::{Exact, Merge};
use crate::cli::failure::Failure;
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, notes, output};
use crate::experiment::Outputs;
use crate::folder::{self, Folder};
use crate::odds::Solution;
use crate::render::caption;

pub(in crate::cli) fn exact(arguments: &Exact, signals: &Signals) -> Result<(), Failure> {
    let chart = arguments.chart.named_file()?;
    let solution = Solution::new(arguments.question.question()?, arguments.pairing.pairing()?)?;
    let metric = arguments.view.metric.unwrap_or_default();
    let analysis = Analysis::of_odds(solution.question.openings(), &solution.odds, metric);

    let mut written: Vec<PathBuf> = Vec::new();
    if let Some(chart) = chart {
        let footnote = caption::of_odds(&solution.question, solution.pairing);
        let subject = Subject::of_odds(&solution.odds, &analysis, footnote);
        // `exact` draws only into a file that the user names, so it has no usual path.
        let usual_path = Path::new("");
        written.push(folder_jobs::write_chart(
            &chart, usual_path, &subject, signals,
        )?);
    }
    let format = arguments.view.format;
    output::print(&format.render(&(&solution, &analysis), &written))
}

pub(in crate::cli) fn merge(arguments: &Merge, signals: &Signals) -> Result<(), Failure> {
    let mut folder = Folder::new(&arguments.out_dir);
    folder.notify = Arc::new(notes::print);
    folder.outputs = Outputs {
        has_rows: false,
        has_chart: !arguments.no_chart,
        chart: arguments.chart.file()?,
        moves: None,
    };
    let merged = folder::merge(&arguments.shards)?;
    apart::check(&folder.possible_files(None), &arguments.shards, Role::Input)?;
    let results = merged.by_metric(arguments.view.metric)?;
    if let Some(warning) = notes::repeats_warning(&results) {
        output::warning(warning);
    }
    let written = signals.guard(|| folder.save(&results, &signals.cancellation()))?;
    output::print(&arguments.view.format.render(&results, &written))
}
