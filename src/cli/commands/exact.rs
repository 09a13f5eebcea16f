//! `exact`: works out the odds of two bots.

use std::path::{Path, PathBuf};

use crate::answer::{Answer, ExactOdds};
use crate::chart::Subject;
use crate::cli::args::ExactArguments;
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::diagnostic::Diagnostic;

pub(in crate::cli) fn exact(
    arguments: &ExactArguments,
    signals: &Signals,
) -> Result<(), Diagnostic> {
    let chart = arguments.chart.named_file()?;
    let question = arguments.question.question()?;
    let metric = arguments.view.metric.unwrap_or_default();
    let pairing = arguments.pairing.pairing()?;
    let answer = Answer::new(ExactOdds::work_out(question, pairing, metric)?);

    let mut written: Vec<PathBuf> = Vec::new();
    if let Some(chart) = chart {
        // `exact` draws only into a file that the user names, so it has no usual path.
        written.push(folder_jobs::write_chart(
            &chart,
            Path::new(""),
            &Subject::of(&answer),
            signals,
        )?);
    }
    output::print(&arguments.view.format.render(&answer, &written))
}
