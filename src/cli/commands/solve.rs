//! `solve`: proves who wins, and what each start field is worth.

use std::path::{Path, PathBuf};

use crate::answer::{Answer, Evidence};
use crate::chart::Subject;
use crate::chart_options::{ChartError, ChartFile, ChartFlaw};
use crate::cli::apart::{self, Role};
use crate::cli::args::SolveArguments;
use crate::cli::progress_display::ProofDisplay;
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::diagnostic::Diagnostic;
use crate::formats::document::{self, Document};
use crate::prove::{Limits, ProofGoal, Proofs, Refuted, solve_on};
use crate::render::caption;
use crate::rules::FieldSet;
use crate::storage::Draft;
use crate::text::printable_path;

pub(in crate::cli) fn solve(
    arguments: &SolveArguments,
    signals: &Signals,
) -> Result<(), Diagnostic> {
    let goal = ProofGoal::new(arguments.best);
    let earlier = match &arguments.resume {
        Some(path) => Proofs {
            goal,
            ..stored_proofs(path, arguments)?
        },
        None => Proofs::none(arguments.question.question()?, goal),
    };
    let chart = chart_file(arguments)?;
    // Ctrl-C ends the search, and ends the program only once what is proven has been written.
    signals.guard(|| {
        let answer = Answer::new(prove(earlier, arguments, signals)?);
        if signals.have_come() {
            output::note("the search was stopped, and this is what it had proven");
        }
        let mut written: Vec<PathBuf> = Vec::new();
        let mut outcome = Ok(());
        if let Some(chart) = &chart {
            // `solve` draws only into a file that the user names, so it has no usual path. The
            // signal that has ended the search must not cancel the chart.
            let subject = Subject::of(&answer);
            let drawn =
                folder_jobs::write_chart(chart, Path::new(""), &subject, &Signals::default());
            outcome = drawn.map(|path| written.push(path));
        }
        let printed = output::print(&arguments.format.render(&answer, &written));
        outcome.and(printed)
    })
}

/// The proofs in the file at `path`. Flags may repeat its question, but not change it.
fn stored_proofs(path: &Path, arguments: &SolveArguments) -> Result<Proofs, Diagnostic> {
    const WHAT_TO_GIVE: &str = "Give a file that `ttt-stats solve --format json` wrote.";
    let name = printable_path(path);
    let json = document::json_in(path)?;
    if json.is_empty() {
        let remedy = "A shell empties the file after > before the program starts, so send the new \
            JSON to another name than that of --resume.";
        return Err(Diagnostic::new(format!("{name} is empty")).remedy(remedy));
    }
    let no_proofs = || Diagnostic::new(format!("{name} holds no proofs")).remedy(WHAT_TO_GIVE);
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(no_proofs());
    }
    let answers = match document::parse(&json).map_err(|damage| damage.in_file(path))? {
        Document::Answers(answers) => answers,
        Document::Run(_) | Document::Other => return Err(no_proofs()),
    };
    let Ok([Evidence::Proofs(proofs)]) = <[Evidence; 1]>::try_from(answers) else {
        return Err(no_proofs());
    };
    if arguments.question.question_or(Some(proofs.question))? != proofs.question {
        let question = caption::of_question(&proofs.question);
        let cause = format!("the flags ask another question than {name}, which is on {question}");
        let remedy = "Leave out --size, --win, --at-least, --from and --fields, or --resume.";
        return Err(Diagnostic::usage(cause).remedy(remedy));
    }
    Ok(*proofs)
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
        apart::check(&[path], arguments.resume.as_slice(), Role::Input)?;
        Draft::begin(path)?;
    }
    Ok(Some(chart))
}

fn prove(
    earlier: Proofs,
    arguments: &SolveArguments,
    signals: &Signals,
) -> Result<Proofs, Diagnostic> {
    let mut limits = Limits::default()
        .time(arguments.time)
        .memory(arguments.memory);
    if let Some(threads) = arguments.threads {
        limits = limits.threads(threads);
    }
    let display = ProofDisplay::new(earlier.question.fields().len(), arguments.time);
    let report = |settled: FieldSet| display.show(settled.len());
    solve_on(earlier, limits, &signals.cancellation(), &report).map_err(|Refuted| {
        Diagnostic::new("the search contradicts a value or a reply in the file of --resume")
            .remedy("Give the file as `solve` wrote it, or leave out --resume.")
    })
}
