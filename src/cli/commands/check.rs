//! The command `check`, which tests whether files can have come from a correct program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::check_rows::RowChecker;
use super::{input, moves};
use crate::analysis::Metric;
use crate::answer::Answer;
use crate::bots::Roster;
use crate::chart::Subject;
use crate::chart_options::ChartFile;
use crate::check::{
    Batch, Choice, Entry, EntryOutcome, Examined, Fit, FolderListing, Handouts, Judgement,
    Rereadable, Sought, Status, Submission, Unit, choose,
};
use crate::cli::args::CheckArguments;
use crate::cli::exit_status::{DOES_NOT_FIT, FAILED};
use crate::cli::signals::Signals;
use crate::cli::{folder_jobs, output};
use crate::diagnostic::Diagnostic;
use crate::render::fit::FitReport;
use crate::rules::{Board, Rules};
use crate::text::{counted, listed, printable, printable_path};

/// Checks the files, and prints the full report on one file or a line for each of many.
pub(in crate::cli) fn check(
    arguments: &CheckArguments,
    signals: &Signals,
) -> Result<ExitCode, Diagnostic> {
    let chart = arguments.chart.named_file()?;
    validate(arguments, chart.as_ref())?;
    let mut examiner = Examiner {
        arguments,
        rows: RowChecker::new(arguments)?,
        roster: Roster::default(),
    };
    if names_single_file(arguments) {
        return check_one(&mut examiner, chart.as_ref(), signals);
    }

    let batch = if arguments.course {
        check_course(&arguments.files[0], &mut examiner)?
    } else {
        check_many(&arguments.files, &mut examiner)?
    };
    output::print(&arguments.format.render(&batch, &[]))?;
    Ok(exit_status(&batch))
}

/// Whether the user has named exactly one file. A folder counts as many files, even if it holds
/// one.
fn names_single_file(arguments: &CheckArguments) -> bool {
    !arguments.course && matches!(&arguments.files[..], [only] if !only.is_dir())
}

/// Refuses flags that are wrong whatever the files hold. Otherwise they would be reported as a
/// fault of every file.
fn validate(arguments: &CheckArguments, chart: Option<&ChartFile>) -> Result<(), Diagnostic> {
    let names_one_place = matches!(&arguments.files[..], [only] if !input::is_stdin(only));
    if arguments.course && !names_one_place {
        return Err(Diagnostic::usage("--course takes one folder or zip")
            .remedy("Name the one that holds all submissions."));
    }
    if let Some(chart_path) = chart.and_then(|chart| chart.path.as_ref()) {
        if !names_single_file(arguments) {
            return Err(Diagnostic::usage("a chart shows the check of one file")
                .remedy("Give one file, or leave out -o."));
        }
        input::check_apart(chart_path, &arguments.files)?;
    }
    // With no board stated, a line that is too long for the largest one is too long for any file.
    let board = arguments.stated_board().unwrap_or(Board::LARGEST);
    arguments.board.rules_or(board, Rules::default())?;
    arguments.pairing.built_in()?;
    Ok(())
}

/// Reads and checks files of rows or logs, as the arguments ask.
struct Examiner<'a> {
    arguments: &'a CheckArguments,
    rows: RowChecker<'a>,
    roster: Roster,
}

impl Examiner<'_> {
    fn sought(&self) -> Sought {
        if self.arguments.moves {
            Sought::Moves
        } else {
            Sought::Rows
        }
    }

    /// Examines a file of a submission, which has no say in what it is tested against. Its `name`
    /// is used only in messages.
    fn examine_handed_in(
        &mut self,
        bytes: &mut dyn Rereadable,
        name: &Path,
    ) -> Result<Examined, Diagnostic> {
        let examined = match self.sought() {
            Sought::Rows => self.rows.check(&mut *bytes, name, &[]),
            Sought::Moves => moves::audit(&mut *bytes, name, None, self.arguments, &self.roster),
        };
        examined.or_else(|refusal| self.of_other_board(bytes, name).ok_or(refusal))
    }

    /// The verdict on a file that was refused, if it can be read by another board than the course's.
    fn of_other_board(&self, bytes: &mut dyn Rereadable, name: &Path) -> Option<Examined> {
        bytes.rewind().ok()?;
        let (board, games) = match self.sought() {
            Sought::Rows => self.rows.board_and_games(bytes, name)?,
            Sought::Moves => moves::board_and_games(bytes, name, self.arguments)?,
        };
        let wanted = self.arguments.stated_board()?;
        (board != wanted).then(|| Examined {
            judgement: Judgement::of_other_board(board, wanted, games),
            notes: Vec::new(),
            warnings: Vec::new(),
        })
    }

    fn examine_path(&mut self, path: &Path) -> Result<Examined, Diagnostic> {
        let bytes = input::open(path)?;
        let name = input::name_in_messages(path);
        let board = self.arguments.board.size;
        match self.sought() {
            Sought::Rows => {
                let runs = input::runs_beside(path, board, &[]);
                self.rows.check(bytes, name, &runs)
            }
            Sought::Moves => {
                let codes = input::codes(&self.arguments.input)?;
                let run = moves::run_of(path, &codes, board, &[]);
                moves::audit(bytes, name, run.as_ref(), self.arguments, &self.roster)
            }
        }
    }
}

/// Prints the full report on the one file of the arguments, and draws its chart if that is wanted.
fn check_one(
    examiner: &mut Examiner<'_>,
    chart: Option<&ChartFile>,
    signals: &Signals,
) -> Result<ExitCode, Diagnostic> {
    let arguments = examiner.arguments;
    let path = &arguments.files[0];
    let examined = examiner.examine_path(path)?;
    print_remarks("", &examined.notes, &examined.warnings);

    let outcome = EntryOutcome::Judged(examined.judgement);
    let batch = Batch {
        sought: examiner.sought(),
        unit: Unit::File,
        entries: vec![Entry::of_path(path, outcome)],
    };
    let report = match batch.entries[0].judgement() {
        Some(Judgement::Rows { fit, .. }) => {
            let mut written = Vec::new();
            if let Some(chart) = chart {
                written.push(write_chart(chart, fit, signals)?);
            }
            let report = FitReport { fit, batch: &batch };
            arguments.format.render(&report, &written)
        }
        Some(Judgement::Moves(audit)) => arguments.format.render(audit, &[]),
        _ => arguments.format.render(&batch, &[]),
    };
    output::print(&report)?;
    Ok(exit_status(&batch))
}

/// Checks the `given` files, and those that the folders among them stand for.
fn check_many(given: &[PathBuf], examiner: &mut Examiner<'_>) -> Result<Batch, Diagnostic> {
    let sought = examiner.sought();
    let targets = targets(given, sought);
    if let [Target::FolderWithoutFile(folder)] = targets.as_slice() {
        return Err(Diagnostic::new(without_file(folder, sought))
            .remedy("Name the files themselves, or pass --course for a line per student."));
    }

    let bar = progress_bar(targets.len());
    let mut entries = Vec::new();
    for target in &targets {
        bar.set_message(printable_path(target.path()));
        let outcome = match target {
            Target::FolderWithoutFile(folder) => {
                EntryOutcome::Missing(without_file(folder, sought))
            }
            Target::File(path) => match examiner.examine_path(path) {
                Ok(examined) => {
                    bar.suspend(|| print_remarks("", &examined.notes, &examined.warnings));
                    EntryOutcome::Judged(examined.judgement)
                }
                // One bad file must not keep the others from being checked.
                Err(failure) => EntryOutcome::Unreadable(failure.to_string()),
            },
        };
        entries.push(Entry::of_path(target.path(), outcome));
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(Batch {
        sought,
        unit: Unit::File,
        entries,
    })
}

/// Checks one file of each submission in the folder or zip `course`.
fn check_course(course: &Path, examiner: &mut Examiner<'_>) -> Result<Batch, Diagnostic> {
    let sought = examiner.sought();
    let submissions = Submission::all_in(course, sought)?;
    let shown = printable_path(course);
    match submissions.as_slice() {
        [] => {
            return Err(Diagnostic::new(format!("{shown} holds no submission"))
                .remedy("Name the folder or zip that has a folder, zip or file per student."));
        }
        [only] => output::note(format!(
            "{shown} holds only {}, which is taken as one submission",
            printable(&only.name)
        )),
        _ => {}
    }
    let handouts = Handouts::find(&submissions, &examiner.arguments.handout, sought)?;
    print_remarks("", &handouts.notes, &[]);

    let bar = progress_bar(submissions.len());
    let mut entries = Vec::new();
    let mut strays = Vec::new();
    for submission in &submissions {
        let name = printable(&submission.name);
        bar.set_message(name.clone());
        let Choice {
            entry,
            notes,
            warnings,
        } = choose(submission, sought, &handouts, &mut |bytes, name| {
            let examined = examiner.examine_handed_in(bytes, name);
            examined.map_err(|failure| failure.to_string())
        });
        bar.suspend(|| print_remarks(&format!("{name}: "), &notes, &warnings));
        if submission.is_stray && entry.judgement().is_none() {
            strays.push(name);
        } else {
            entries.push(entry);
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    if !strays.is_empty() {
        output::note(format!(
            "passed over as no student's work: {}",
            listed(strays)
        ));
    }
    Ok(Batch {
        sought,
        unit: Unit::Submission,
        entries,
    })
}

/// What gets a line when several files are checked.
enum Target {
    File(PathBuf),
    FolderWithoutFile(PathBuf),
}

impl Target {
    fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::FolderWithoutFile(path) => path,
        }
    }
}

/// Replaces each folder among the `given` paths by the files in it, and drops repeated files.
fn targets(given: &[PathBuf], sought: Sought) -> Vec<Target> {
    let mut targets = Vec::new();
    for path in given {
        if !path.is_dir() {
            targets.push(Target::File(path.clone()));
            continue;
        }
        let listing = FolderListing::of(path, sought);
        print_what_is_left_out(path, &listing, sought);
        if listing.paths.is_empty() {
            targets.push(Target::FolderWithoutFile(path.clone()));
        }
        targets.extend(listing.paths.into_iter().map(Target::File));
    }

    // The first mention counts, whether its path is relative or absolute.
    let mut seen = HashSet::new();
    targets.retain(|target| {
        let path = target.path();
        seen.insert(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
    });
    targets
}

fn without_file(folder: &Path, sought: Sought) -> String {
    format!(
        "{} holds no .txt or .csv file with `{}` in its name",
        printable_path(folder),
        sought.word()
    )
}

fn print_what_is_left_out(folder: &Path, listing: &FolderListing, sought: Sought) {
    let folder = printable_path(folder);
    if listing.other_texts > 0 {
        output::note(format!(
            "{folder}: left out for want of `{}` in the name: \
             {} of its .txt and .csv files. To check one, name it, or pass --course.",
            sought.word(),
            listing.other_texts
        ));
    }
    if listing.zips > 0 {
        let zips = counted(listing.zips as u64, "zip");
        output::note(format!(
            "{folder}: left out {zips}. Only --course looks into zips."
        ));
    }
}

fn print_remarks(prefix: &str, notes: &[String], warnings: &[String]) {
    for note in notes {
        output::note(format!("{prefix}{note}"));
    }
    for warning in warnings {
        output::warning(format!("{prefix}{warning}"));
    }
}

fn progress_bar(count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{pos} of {len} checked; at {wide_msg}")
        .expect("the template is valid");
    ProgressBar::new(count as u64).with_style(style)
}

/// Draws the win rates of a file beside those of the correct program, and returns the chart's path.
fn write_chart(chart: &ChartFile, fit: &Fit, signals: &Signals) -> Result<PathBuf, Diagnostic> {
    let file = Answer::new(fit.counts.clone().by_metric(Metric::Wins)?);
    let correct = Answer::new(fit.correct_odds());
    let comparison = Subject::against(&file, &correct, fit);
    let current_folder = Path::new("");
    folder_jobs::write_chart(chart, current_folder, &comparison, signals)
}

/// The exit status for the worst verdict in the batch.
fn exit_status(batch: &Batch) -> ExitCode {
    if batch.count(Status::Unreadable) + batch.count(Status::Missing) > 0 {
        FAILED.into()
    } else if batch.count(Status::DoesNotFit) > 0 {
        DOES_NOT_FIT.into()
    } else {
        ExitCode::SUCCESS
    }
}
