//! `plot`: the table and chart of one file, or of several side by side.

use std::path::{Path, PathBuf};

use super::input;
use crate::analysis::Metric;
use crate::chart::Subject;
use crate::cli::args::Plot;
use crate::cli::failure::Failure;
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::experiment::{Comparison, Results};
use crate::render::comparison;
use crate::render::format::View;
use crate::text::{counted, printable, printable_path};

pub(in crate::cli) fn plot(arguments: &Plot, signals: &Signals) -> Result<(), Failure> {
    let (paths, chart) = (&arguments.files, arguments.chart.file()?);
    validate(arguments)?;
    // A pipe has no place to put a chart beside, and no name worth printing.
    let file = Some(paths[0].as_path()).filter(|path| !input::is_stdin(path) && path.is_file());
    let usual = if paths.len() > 1 {
        Path::new("comparison")
    } else {
        file.unwrap_or("statistics".as_ref())
    }
    .with_extension("png");
    if !arguments.no_chart {
        input::check_apart(chart.path.as_ref().unwrap_or(&usual), paths)?;
    }
    let show = |view: &dyn View, subject: &Subject<'_>| {
        let written = (!arguments.no_chart)
            .then(|| folder_jobs::write_chart(&chart, &usual, subject, signals))
            .transpose()?;
        output::print(&arguments.view.format.render(view, written.as_slice()))
    };
    let files = load(arguments)?;
    if let [results] = &files[..] {
        let name = file
            .and_then(Path::file_name)
            .filter(|_| !results.setup.is_complete())
            .map(|name| printable_path(name.as_ref()));
        let mut subject = Subject::of_games(results);
        subject.footnote.extend(
            arguments
                .label
                .first()
                .map(|label| printable(label))
                .or(name)
                .map(|name| format!("; from {name}")),
        );
        return show(results, &subject);
    }
    let names = |name: fn(&PathBuf) -> &Path| {
        paths
            .iter()
            .map(|path| printable_path(name(path)))
            .collect()
    };
    let labels = match &arguments.label[..] {
        [] => comparison::labels(
            &files,
            [
                names(|path| path.file_name().map_or(path, Path::new)),
                names(|path| path),
            ],
        ),
        given => given.iter().map(|label| printable(label)).collect(),
    };
    let comparison = Comparison { files, labels };
    let series = comparison
        .labels
        .iter()
        .map(String::as_str)
        .zip(&comparison.files);
    show(
        &comparison,
        &Subject::side_by_side(series, comparison.verdict(), comparison.caption()),
    )
}

fn validate(Plot { files, label, .. }: &Plot) -> Result<(), Failure> {
    if files.len() > Comparison::MAX_FILES {
        Err(Failure::usage(format!(
            "{} files are more than a chart can compare",
            files.len()
        ))
        .remedy(format!("Give at most {}.", Comparison::MAX_FILES)))
    } else if !label.is_empty() && label.len() != files.len() {
        let [labels, files] = [(label.len(), "label"), (files.len(), "file")]
            .map(|(count, noun)| counted(count as u64, noun));
        Err(Failure::usage(format!("{labels} cannot name {files}"))
            .remedy("Give --label once per file, or not at all."))
    } else if files.iter().filter(|path| input::is_stdin(path)).count() > 1 {
        Err(Failure::usage("standard input can be read only once").remedy("Give - once."))
    } else {
        Ok(())
    }
}

/// The files by the metric that was asked for, else by the one that they share, else by wins.
fn load(arguments: &Plot) -> Result<Vec<Results>, Failure> {
    let options = input::options(&arguments.input, arguments.size)?;
    let files = arguments
        .files
        .iter()
        .map(|path| input::load(path, &options, |print| print()).map(|input| input.results));
    let files: Vec<Results> = files.collect::<Result<_, _>>()?;
    if let Some(place) = Comparison::misfit(&files) {
        let [first, other] = [0, place].map(|place| {
            format!(
                "{} is of {}",
                printable_path(&arguments.files[place]),
                files[place].setup.board
            )
        });
        return Err(
            Failure::new(format!("{first}, but {other}")).remedy("Compare files of one board.")
        );
    }
    let are_mixed = files.iter().any(|file| file.metric() != files[0].metric());
    let metric = arguments.view.metric.or(are_mixed.then_some(Metric::Wins));
    Ok(files
        .into_iter()
        .map(|file| file.by_metric(metric))
        .collect::<Result<_, _>>()?)
}
