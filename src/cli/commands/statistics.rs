//! `plot`, `exact` and `merge`: the commands that end in a table and a chart.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input;
use crate::analysis::Analysis;
use crate::cli::args::{Exact, Merge, Plot};
use crate::cli::failure::Failure;
use crate::cli::signals::Signals;
use crate::cli::{output, watched};
use crate::folder::{self, ChartFile, Folder, Publisher};
use crate::render::caption;
use crate::solve::Solution;
use crate::text::printable_path;

pub(in crate::cli) fn plot(arguments: &Plot, signals: &Signals) -> Result<(), Failure> {
    // A pipe has no place to put a chart beside, and no name worth printing.
    let file = Some(arguments.input.file.as_path()).filter(|path| !input::is_stdin(path) && path.is_file());
    let chart = (!arguments.no_chart).then(|| chart_for(file, arguments.output.as_ref())).transpose()?;
    let results = input::load(&arguments.input, arguments.size)?.by_metric(arguments.view.metric)?;
    let source = file.and_then(Path::file_name).filter(|_| !results.setup.is_complete());
    let source = source.map(|name| format!("; from {}", printable_path(name.as_ref()))).unwrap_or_default();
    let written = write_chart(chart, results.analysis(), &(caption::of_games(&results) + &source), signals)?;
    output::print(&arguments.view.format.render(&results, written.as_slice()))
}

fn chart_for(input: Option<&Path>, asked_for: Option<&ChartFile>) -> Result<ChartFile, Failure> {
    let chart = asked_for
        .cloned()
        .unwrap_or_else(|| ChartFile::png(input.unwrap_or("statistics".as_ref()).with_extension("png")));
    if let Ok(target) = fs::canonicalize(&chart.path)
        && fs::canonicalize(input.unwrap_or("/dev/stdin".as_ref())).is_ok_and(|input| input == target)
    {
        let name = printable_path(&chart.path);
        return Err(Failure::usage(format!(
            "the chart {name} would replace the input\n  Name another file with -o."
        )));
    }
    Ok(chart)
}

pub(in crate::cli) fn exact(arguments: &Exact, signals: &Signals) -> Result<(), Failure> {
    let solution = Solution::new(arguments.board.rules()?, arguments.pairing.pairing())?;
    let analysis =
        Analysis::of_odds(solution.rules.board(), &solution.odds, arguments.view.metric.unwrap_or_default());
    let written = write_chart(
        arguments.output.clone(),
        &analysis,
        &caption::of_odds(solution.rules, solution.pairing),
        signals,
    )?;
    output::print(&arguments.view.format.render(&(&solution, &analysis), written.as_slice()))
}

pub(in crate::cli) fn merge(arguments: &Merge, signals: &Signals) -> Result<(), Failure> {
    let results = folder::merge(&arguments.shards)?.by_metric(arguments.view.metric)?;
    let mut folder = Folder::new(&arguments.out_dir).rows(false);
    (folder.chart, folder.tell) = (!arguments.no_chart, Arc::new(watched::tell));
    signals.guard(|| folder.save(&results, &|| signals.have_come()))?;
    output::print(&arguments.view.format.render(&results, &folder.files(None)))
}

/// Returns the path of what was written.
fn write_chart(
    file: Option<ChartFile>,
    analysis: &Analysis,
    footnote: &str,
    signals: &Signals,
) -> Result<Option<PathBuf>, Failure> {
    let Some(file) = file else { return Ok(None) };
    signals.guard(|| {
        file.write(analysis, footnote, Publisher { tell: &watched::tell, stop: &|| signals.have_come() })
    })?;
    Ok(Some(file.path))
}
