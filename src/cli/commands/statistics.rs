//! `exact` and `merge`.

use std::path::Path;
use std::sync::Arc;

use crate::analysis::Analysis;
use crate::chart::Subject;
use crate::cli::args::{Exact, Merge};
use crate::cli::failure::Failure;
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::folder::{self, Folder};
use crate::render::caption;
use crate::solve::Solution;

pub(in crate::cli) fn exact(arguments: &Exact, signals: &Signals) -> Result<(), Failure> {
    let chart = arguments.chart.named_file()?;
    let solution = Solution::new(arguments.board.rules()?, arguments.pairing.pairing()?)?;
    let analysis = Analysis::of_odds(
        solution.rules.board(),
        &solution.odds,
        arguments.view.metric.unwrap_or_default(),
    );
    let subject = Subject::of_odds(
        &solution.odds,
        &analysis,
        caption::of_odds(solution.rules, solution.pairing),
    );
    let written = chart
        .map(|chart| folder_jobs::write_chart(&chart, Path::new(""), &subject, signals))
        .transpose()?;
    output::print(
        &arguments
            .view
            .format
            .render(&(&solution, &analysis), written.as_slice()),
    )
}

pub(in crate::cli) fn merge(arguments: &Merge, signals: &Signals) -> Result<(), Failure> {
    let mut folder = Folder::new(&arguments.out_dir).rows(false);
    (folder.chart, folder.chart_file, folder.tell) = (
        !arguments.no_chart,
        arguments.chart.file()?,
        Arc::new(folder_jobs::tell),
    );
    let results = folder::merge(&arguments.shards)?.by_metric(arguments.view.metric)?;
    signals.guard(|| folder.save(&results, &signals.cancellation()))?;
    output::print(&arguments.view.format.render(&results, &folder.files(None)))
}
