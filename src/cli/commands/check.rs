//! The command `check`, which tests whether files can have come from a correct program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::input;
use crate::analysis::{Analysis, Metric};
use crate::bots::{BotKind, Pairing};
use crate::chart::Subject;
use crate::check::{Batch, Checker, Expectation, Fit, Status, Submissions, on_likeliest_board};
use crate::cli::args::Check;
use crate::cli::failure::{DOES_NOT_FIT, FAILED, Failure};
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::experiment::{BotName, Results, Setup};
use crate::folder::ChartFile;
use crate::formats::input::Input;
use crate::formats::rows::{ReadOptions, RowOrder};
use crate::render::fit::FitReport;
use crate::rules::{Board, Player, Rules};
use crate::text::printable_path;

/// Checks the files, and prints the full report on one file or a line for each of many.
pub(in crate::cli) fn check(arguments: &Check, signals: &Signals) -> Result<ExitCode, Failure> {
    let chart = arguments.chart.named_file()?;
    validate(arguments, chart.as_ref())?;
    if arguments.moves {
        return super::moves::check_one(arguments);
    }
    let options = ReadOptions {
        with_order: true,
        ..input::options(&arguments.input, arguments.board.size)?
    };
    let paths = files_to_check(&arguments.files)?;
    let is_single_file = names_single_file(arguments);

    let bar = progress_bar(paths.len());
    let mut checker = Checker::default();
    let mut batch = Batch::default();
    let mut written = Vec::new();
    for path in paths {
        bar.set_message(printable_path(&path));
        match check_file(&path, arguments, &options, &mut checker, &bar) {
            Ok(file) => {
                if let Some(chart) = &chart {
                    let draw = || write_chart(chart, file.results, &file.fit, signals);
                    written.push(bar.suspend(draw)?);
                }
                batch.add(path, file.fit, file.order.as_ref());
            }
            Err(failure) if is_single_file => return Err(failure),
            // One bad file must not keep the others from being checked.
            Err(failure) => batch.add_unreadable(path, failure.to_string()),
        }
        bar.inc(1);
    }
    bar.finish_and_clear();

    let report = match &batch.files[0].fit {
        Ok(fit) if is_single_file => {
            let report = FitReport { fit, batch: &batch };
            arguments.format.render(&report, &written)
        }
        _ => arguments.format.render(&batch, &[]),
    };
    output::print(&report)?;
    Ok(exit_status(&batch))
}

/// Whether the user has named exactly one file. A folder counts as many files, even if it holds
/// one.
fn names_single_file(arguments: &Check) -> bool {
    matches!(&arguments.files[..], [only] if !only.is_dir())
}

/// Refuses flags that are wrong whatever the files hold. Otherwise they would be reported as a
/// fault of every file.
fn validate(arguments: &Check, chart: Option<&ChartFile>) -> Result<(), Failure> {
    if let Some(chart_path) = chart.and_then(|chart| chart.path.as_ref()) {
        if !names_single_file(arguments) {
            return Err(Failure::usage("a chart shows the check of one file")
                .remedy("Give one file, or leave out -o."));
        }
        input::check_apart(chart_path, &arguments.files)?;
    }
    // A line that is too long for the largest board is too long for any file.
    arguments.board.rules_or(Board::LARGEST, Rules::default())?;
    arguments.pairing.built_in()?;
    Ok(())
}

/// Replaces each folder among the `given` paths by the files in it, and drops repeated files.
fn files_to_check(given: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in given {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let submissions = Submissions::find_in(path);
        let folder = printable_path(path);
        if submissions.paths.is_empty() {
            let message =
                format!("{folder} holds no .txt or .csv file with `statistics` in its name");
            return Err(Failure::new(message).remedy("Name the files themselves."));
        }
        if submissions.left_out > 0 {
            output::note(format!(
                "{folder}: left out for want of `statistics` in the name: \
                 {} of its .txt and .csv files. To check one, name it.",
                submissions.left_out
            ));
        }
        files.extend(submissions.paths);
    }
    Ok(without_repeats(files))
}

/// Keeps the first mention of each file, whether its path is relative or absolute.
fn without_repeats(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    let mut unique = Vec::new();
    for path in paths {
        let absolute = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
        let is_new = seen.insert(absolute);
        if is_new {
            unique.push(path);
        }
    }
    unique
}

fn progress_bar(file_count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{pos} of {len} checked; at {wide_msg}")
        .expect("the template is valid");
    ProgressBar::new(file_count as u64).with_style(style)
}

/// What was read from a file, and how well it fits.
struct Findings {
    results: Results,
    /// Describes the rows of the file, if it has any.
    order: Option<RowOrder>,
    fit: Fit,
}

/// Reads a file and checks it. The `bar` is hidden while a note or a warning is printed.
fn check_file(
    path: &Path,
    arguments: &Check,
    options: &ReadOptions,
    checker: &mut Checker,
    bar: &ProgressBar,
) -> Result<Findings, Failure> {
    let Input {
        mut results, order, ..
    } = input::load(path, options, |print| bar.suspend(print))?;
    if options.board.is_none() {
        results = on_likeliest_board(results);
    }

    let expectation = expectation(arguments, results.setup)?;
    let is_line_length_stated = results.setup.rules.is_some() || arguments.board.win.is_some();
    if expectation.rules.board() > Board::CLASSIC && !is_line_length_stated {
        let warning = format!(
            "{}: rows do not tell the length of a line, so 3 is assumed; \
             pass --win if it is another",
            printable_path(path)
        );
        bar.suspend(|| output::warning(warning));
    }

    let fit = checker.check(&results, order.as_ref(), expectation)?;
    Ok(Findings {
        results,
        order,
        fit,
    })
}

/// Decides what a file is tested against. A flag counts first, then the `setup` that the file
/// states, and then the default.
fn expectation(arguments: &Check, setup: Setup) -> Result<Expectation, Failure> {
    let board = setup.board;
    let rules = arguments
        .board
        .rules_or(board, setup.rules.unwrap_or_default())?;

    let flags = arguments.pairing.built_in()?;
    let pairing = Pairing {
        x: expected_bot(Player::X, flags.x, setup.bots.x)?,
        o: expected_bot(Player::O, flags.o, setup.bots.o)?,
    };
    if pairing.x.is_slow(board) || pairing.o.is_slow(board) {
        return Err(
            Failure::new("beyond 4x4 the master bot is too slow to work out its odds")
                .remedy("Compare the file with a run of it: `ttt-stats plot A B`."),
        );
    }

    Ok(Expectation {
        rules,
        pairing,
        games_per_field: arguments.games,
    })
}

/// Decides which bot is taken to have played for `player`. It must be a built-in one, since the
/// odds of other bots are not known.
fn expected_bot(
    player: Player,
    from_flag: Option<BotKind>,
    from_file: Option<BotName>,
) -> Result<BotKind, Failure> {
    if let Some(kind) = from_flag {
        return Ok(kind);
    }
    let Some(bot) = from_file else {
        return Ok(BotKind::Hard);
    };
    bot.kind().ok_or_else(|| {
        let name = bot.name();
        let message = format!("the odds of the {name} player of {player} are not known");
        Failure::new(message).remedy("Say with --x and --o which bots to test against.")
    })
}

/// Draws the win rates of a file beside those of the correct program, and returns the chart's path.
fn write_chart(
    chart: &ChartFile,
    results: Results,
    fit: &Fit,
    signals: &Signals,
) -> Result<PathBuf, Failure> {
    let results = results.by_metric(Some(Metric::Wins))?;
    let analysis = Analysis::of_odds(fit.rules.board(), &fit.expected, Metric::Wins);
    let correct = Subject::of_odds(&fit.expected, &analysis, fit.caption());
    let comparison = Subject::against(&results, correct, fit.verdict(), fit.fields_off);
    let current_folder = Path::new("");
    folder_jobs::write_chart(chart, current_folder, &comparison, signals)
}

/// The exit status for the worst verdict in the batch.
fn exit_status(batch: &Batch) -> ExitCode {
    if batch.count(Status::Unreadable) > 0 {
        FAILED.into()
    } else if batch.count(Status::DoesNotFit) > 0 {
        DOES_NOT_FIT.into()
    } else {
        ExitCode::SUCCESS
    }
}
