//! `check`: whether files can have come from a correct program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::input;
use crate::analysis::{Analysis, Metric};
use crate::bots::BotKind;
use crate::chart::Subject;
use crate::check::{self, Batch, Checker, Expectation, Fit};
use crate::cli::args::Check;
use crate::cli::failure::{DOES_NOT_FIT, FAILED, Failure};
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::experiment::{BotName, Results, Setup};
use crate::folder::ChartFile;
use crate::formats::input::Input;
use crate::formats::rows::{ReadOptions, RowOrder};
use crate::rules::{Board, PerPlayer, Player, Rules};
use crate::text::printable_path;

pub(in crate::cli) fn check(arguments: &Check, signals: &Signals) -> Result<ExitCode, Failure> {
    let (chart, is_single) = (
        arguments.chart.named_file()?,
        matches!(&arguments.files[..], [only] if !only.is_dir()),
    );
    match chart.as_ref().and_then(|chart| chart.path.as_ref()) {
        Some(_) if !is_single => {
            return Err(Failure::usage("a chart shows the check of one file")
                .remedy("Give one file, or leave out -o."));
        }
        Some(path) => input::check_apart(path, &arguments.files)?,
        None => {}
    }
    // Flags that suit no board are wrong usage, and no fault of each file.
    arguments.board.rules_or(Board::LARGEST, Rules::default())?;
    arguments.pairing.built_in()?;
    let options = ReadOptions {
        with_order: true,
        ..input::options(&arguments.input, arguments.board.size)?
    };
    let paths = files(&arguments.files)?;
    let style = ProgressStyle::with_template("{pos} of {len} checked; at {wide_msg}")
        .expect("the template is valid");
    let (bar, mut checker, mut batch) = (
        ProgressBar::new(paths.len() as u64).with_style(style),
        Checker::default(),
        Batch::default(),
    );
    let mut written = None;
    for path in paths {
        bar.set_message(printable_path(&path));
        match check_one(&path, arguments, &options, &mut checker, &bar) {
            Ok((results, fit, order)) => {
                written = chart
                    .as_ref()
                    .map(|chart| bar.suspend(|| draw(chart, results, &fit, signals)))
                    .transpose()?;
                batch.add(path, Ok((fit, order)));
            }
            Err(failure) if is_single => return Err(failure),
            Err(failure) => batch.add(path, Err(failure.to_string())),
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    output::print(&match &batch.files[0].fit {
        Ok(fit) if is_single => arguments.format.render(&(fit, &batch), written.as_slice()),
        _ => arguments.format.render(&batch, &[]),
    })?;
    let fits: Result<Vec<bool>, _> = batch
        .files
        .iter()
        .map(|file| file.fit.as_ref().map(Fit::fits))
        .collect();
    Ok(fits
        .map_or(FAILED, |fits| {
            if fits.contains(&false) {
                DOES_NOT_FIT
            } else {
                0
            }
        })
        .into())
}

/// With each folder replaced by its files, and each file once.
fn files(given: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for path in given {
        let (found, others): (Vec<PathBuf>, Vec<PathBuf>) = if path.is_dir() {
            check::files_in(path)
                .into_iter()
                .partition(|file| check::is_submission(file))
        } else {
            (vec![path.clone()], Vec::new())
        };
        if found.is_empty() {
            let failure = Failure::new(format!(
                "{} holds no .txt or .csv file with `statistics` in its name",
                printable_path(path)
            ));
            return Err(failure.remedy("Name the files themselves."));
        } else if !others.is_empty() {
            output::note(format!(
                "{}: left out for want of `statistics` in the name: {} of its .txt and .csv files. To check one, name it.",
                printable_path(path),
                others.len()
            ));
        }
        files.extend(found.into_iter().filter(|path| {
            seen.insert(std::path::absolute(path).unwrap_or_else(|_| path.clone()))
        }));
    }
    Ok(files)
}

fn check_one(
    path: &Path,
    arguments: &Check,
    options: &ReadOptions,
    checker: &mut Checker,
    bar: &ProgressBar,
) -> Result<(Results, Fit, Option<RowOrder>), Failure> {
    let Input { results, order, .. } = input::load(path, options, |print| bar.suspend(print))?;
    let results = if options.board.is_some() {
        results
    } else {
        Checker::on_likeliest_board(results)
    };
    let Setup {
        board,
        rules: known,
        bots,
        ..
    } = results.setup;
    let rules = arguments.board.rules_or(board, known.unwrap_or_default())?;
    let given = arguments.pairing.built_in()?;
    let bot = |player: Player| {
        let kind = given[player].or(bots[player].map_or(Some(BotKind::Hard), BotName::kind));
        kind.ok_or_else(|| {
            let name = bots[player].map_or("", BotName::name);
            Failure::new(format!(
                "the odds of the {name} player of {player} are not known"
            ))
            .remedy("Say with --x and --o which bots to test against.")
        })
    };
    let pairing = PerPlayer {
        x: bot(Player::X)?,
        o: bot(Player::O)?,
    };
    if pairing.x.is_slow(board) || pairing.o.is_slow(board) {
        return Err(
            Failure::new("beyond 4x4 the master bot is too slow to work out its odds")
                .remedy("Compare the file with a run of it: `ttt-stats plot A B`."),
        );
    } else if rules.size() > 3 && known.is_none() && arguments.board.win.is_none() {
        let name = printable_path(path);
        bar.suspend(|| {
            output::warning(format!(
                "{name}: rows do not tell the length of a line, so 3 is assumed; pass --win if it is another"
            ))
        });
    }
    let fit = checker.check(
        &results,
        order.as_ref(),
        Expectation {
            rules,
            pairing,
            games: arguments.games,
        },
    )?;
    Ok((results, fit, order))
}

fn draw(
    chart: &ChartFile,
    results: Results,
    fit: &Fit,
    signals: &Signals,
) -> Result<PathBuf, Failure> {
    let results = results.by_metric(Some(Metric::Wins))?;
    let analysis = Analysis::of_odds(fit.rules.board(), &fit.expected, Metric::Wins);
    let correct = Subject::of_odds(&fit.expected, &analysis, fit.caption());
    folder_jobs::write_chart(
        chart,
        Path::new(""),
        &Subject::against(&results, correct, fit.verdict(), fit.off),
        signals,
    )
}
