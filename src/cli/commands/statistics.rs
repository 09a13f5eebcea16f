//! `run`, `plot`, `exact` and `merge`: the commands that end in a table and a chart.

use std::fs;
use std::path::Path;

use crate::bot::Pairing;
use crate::chart::{self, ImageFormat};
use crate::cli::args::{Exact, Format, Merge, Plot, Run};
use crate::cli::failure::Failure;
use crate::cli::job::Job;
use crate::cli::publish::{Drafts, Wanted};
use crate::cli::signals::Signals;
use crate::cli::values::{self, ChartFile};
use crate::cli::{input, output, ownership, present};
use crate::report::{ExactReport, Merger, Report, Settings, Standing};
use crate::solve::ExactError;
use crate::storage::Draft;
use crate::text::printable_path;

pub(in crate::cli) fn run(arguments: &Run, signals: &Signals) -> Result<(), Failure> {
    let (rules, pairing) = (arguments.board.rules()?, arguments.pairing.or(Pairing::HARD));
    let seed = values::seed_or_fresh(arguments.seed)?;
    let job = Job {
        settings: Settings { rules, pairing, seed },
        games: arguments.games,
        metric: arguments.view.metric.unwrap_or_default(),
        format: arguments.view.format,
        threads: arguments.threads,
        folder: &arguments.out_dir,
        wanted: Wanted { rows: !arguments.no_rows, chart: !arguments.no_chart },
    };
    let text = match arguments.shard {
        Some(shard) => job.run_shard(shard, signals)?,
        None => job.run(signals)?,
    };
    if job.format == Format::Csv {
        output::note(format!("the seed is {}", seed.0));
    }
    output::print(&text)
}

pub(in crate::cli) fn plot(arguments: &Plot, signals: &Signals) -> Result<(), Failure> {
    // A pipe has no place to put a chart beside, and no name worth printing.
    let file = Some(arguments.input.file.as_path()).filter(|path| !input::is_stdin(path) && path.is_file());
    let chart = (!arguments.no_chart).then(|| chart_for(file, arguments.output.as_ref())).transpose()?;
    let summary = input::load(&arguments.input, arguments.size)?;
    let report = Report::new(summary.sample, arguments.view.metric.unwrap_or(summary.metric))?;
    let source = file.and_then(Path::file_name).filter(|_| report.sample.settings.is_none());
    let source = source.map(|name| printable_path(name.as_ref()));
    let files = write_chart(chart.as_ref(), &report.standing, source.as_deref(), signals)?;
    output::print(&present::sampled(&report, &files, arguments.view.format))
}

fn chart_for(input: Option<&Path>, asked_for: Option<&ChartFile>) -> Result<ChartFile, Failure> {
    let chart = asked_for.cloned().unwrap_or_else(|| ChartFile {
        path: input.unwrap_or("statistics".as_ref()).with_extension("png"),
        format: ImageFormat::Png,
        named: false,
    });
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
    let (rules, pairing) = (arguments.board.rules()?, arguments.pairing.or(Pairing::HARD));
    let report = match ExactReport::new(rules, pairing, arguments.view.metric.unwrap_or_default()) {
        Err(ExactError::TooLarge) => {
            let remedy =
                "Estimate them with `ttt-stats run --games 1e5 --no-rows` and the same board and bots.";
            return Err(Failure::usage(format!("exact odds exist only up to 4x4\n  {remedy}")));
        }
        other => other?,
    };
    let files = write_chart(arguments.output.as_ref(), &report.standing, None, signals)?;
    output::print(&present::exact(&report, &files, arguments.view.format))
}

pub(in crate::cli) fn merge(arguments: &Merge, signals: &Signals) -> Result<(), Failure> {
    let (first, others) = arguments.shards.split_first().expect("clap requires a shard");
    let mut merger = Merger::new(printable_path(first), input::load_summary(first)?)?;
    for path in others {
        merger.add(printable_path(path), input::load_summary(path)?)?;
    }
    let summary = merger.finish()?;
    let report = Report::new(summary.sample, arguments.view.metric.unwrap_or(summary.metric))?;
    let wanted = Wanted { rows: false, chart: !arguments.no_chart };
    let files = signals.guard(|| Drafts::begin(&arguments.out_dir, wanted)?.publish(&report, signals))?;
    output::print(&present::sampled(&report, &files, arguments.view.format))
}

/// Returns the printable names of what was written.
fn write_chart(
    file: Option<&ChartFile>,
    standing: &Standing,
    source: Option<&str>,
    signals: &Signals,
) -> Result<Vec<String>, Failure> {
    let Some(file) = file else { return Ok(Vec::new()) };
    let bytes = chart::draw(standing, source, file.format)?;
    signals.guard(|| -> Result<(), Failure> {
        let mut draft = Draft::begin(&file.path)?;
        draft.fill(&bytes)?;
        if !file.named && !ownership::is_our_chart(&file.path) {
            ownership::keep_foreign(&draft)?;
        }
        Ok(draft.publish()?)
    })?;
    Ok(vec![printable_path(&file.path)])
}
