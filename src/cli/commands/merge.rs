//! `merge`: adds up the shards of a run.

use std::sync::Arc;

use crate::answer::Answer;
use crate::cli::apart::{self, Role};
use crate::cli::args::MergeArguments;
use crate::cli::signals::Signals;
use crate::cli::{notes, output};
use crate::diagnostic::Diagnostic;
use crate::experiment::Outputs;
use crate::folder::{self, Folder};

pub(in crate::cli) fn merge(
    arguments: &MergeArguments,
    signals: &Signals,
) -> Result<(), Diagnostic> {
    let mut folder = Folder::new(&arguments.out_dir);
    folder.notify = Arc::new(notes::print);
    folder.outputs = Outputs {
        has_rows: false,
        has_chart: !arguments.no_chart,
        chart: arguments.chart.file()?,
        moves: None,
    };
    let results = folder::merge(&arguments.shards, arguments.view.metric)?;
    apart::check(&folder.possible_files(None), &arguments.shards, Role::Input)?;
    if let Some(warning) = notes::repeats_warning(&results.counts) {
        output::warning(warning);
    }
    let written = signals.guard(|| folder.save(&results, &signals.cancellation()))?;
    let answer = Answer::new(results.counts);
    output::print(&arguments.view.format.render(&answer, &written))
}
