//! `solve`: proves what each start field is worth.

use std::path::{Path, PathBuf};

use crate::answer::Answer;
use crate::chart::Subject;
use crate::chart_options::{ChartError, ChartFile, ChartFlaw};
use crate::cli::args::SolveArguments;
use crate::cli::progress_display::ProofDisplay;
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::diagnostic::Diagnostic;
use crate::prove::{Limits, Proofs, solve_until};
use crate::rules::{FieldSet, Question};
use crate::storage::Draft;

pub(in crate::cli) fn solve(
    arguments: &SolveArguments,
    signals: &Signals,
) -> Result<(), Diagnostic> {
    let question = arguments.question.question()?;
    let chart = chart_file(arguments)?;
    // Ctrl-C ends the search, and ends the program only once what is proven has been printed.
    signals.guard(|| {
        let answer = Answer::new(prove(question, arguments, signals));
        if signals.have_come() {
            output::note("the search was stopped, and this is what it had proven");
        }
        let mut written: Vec<PathBuf> = Vec::new();
        let mut outcome = Ok(());
        if let Some(chart) = &chart
            && !signals.have_come()
        {
            // `solve` draws only into a file that the user names, so it has no usual path.
            let drawn =
                folder_jobs::write_chart(chart, Path::new(""), &Subject::of(&answer), signals);
            outcome = drawn.map(|path| written.push(path));
        }
        let printed = output::print(&arguments.format.render(&answer, &written));
        outcome.and(printed)
    })
}

/// The chart that is asked for. A path that cannot be written is refused before the search.
fn chart_file(arguments: &SolveArguments) -> Result<Option<ChartFile>, Diagnostic> {
    let Some(chart) = arguments.chart.named_file()? else {
        return Ok(None);
    };
    if chart.options.kind.is_some() {
        return Err(ChartError(ChartFlaw::NeedsRates).into());
    }
    if let Some(path) = &chart.path {
        Draft::begin(path)?;
    }
    Ok(Some(chart))
}

fn prove(question: Question, arguments: &SolveArguments, signals: &Signals) -> Proofs {
    let mut limits = Limits::default()
        .time(arguments.time)
        .memory(arguments.memory);
    if let Some(threads) = arguments.threads {
        limits = limits.threads(threads);
    }
    let display = ProofDisplay::new(question.fields().len(), arguments.time);
    let report = |settled: FieldSet| display.show(settled.len());
    Proofs {
        question,
        per_field: solve_until(question, limits, &signals.cancellation(), &report),
    }
}
