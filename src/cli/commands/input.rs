//! Reads the files that are given to `plot` and `check`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::run_beside::RunBeside;
use crate::answer::Evidence;
use crate::cli::apart::{self, Role};
use crate::cli::flags::InputFlags;
use crate::cli::{notes, output};
use crate::diagnostic::Diagnostic;
use crate::folder;
use crate::formats::input::{self, Input};
use crate::formats::table::{ReadOptions, ResultCodes};
use crate::rules::{Board, TypedField};
use crate::storage::FileError;
use crate::text::printable_path;

/// Whether `path` is `-`, which stands for standard input.
pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn is_regular_file(path: &Path) -> bool {
    !is_stdin(path) && path.is_file()
}

/// The runs that the input at `path` may be of. A pipe lies beside none.
pub(super) fn runs_beside(
    path: &Path,
    board: Option<Board>,
    from: &[TypedField],
) -> Vec<RunBeside> {
    if !is_regular_file(path) {
        return Vec::new();
    }
    RunBeside::among(folder::summaries_beside(path).into(), board, from)
}

/// Refuses a chart that would overwrite one of the input files.
pub(super) fn check_apart(chart: &Path, inputs: &[PathBuf]) -> Result<(), Diagnostic> {
    let files: Vec<PathBuf> = inputs.iter().map(|input| file_behind(input)).collect();
    apart::check(&[chart], &files, Role::Input)
}

/// The file that an input reads. Standard input may be redirected from one.
fn file_behind(input: &Path) -> PathBuf {
    if is_stdin(input) {
        PathBuf::from("/dev/stdin")
    } else {
        input.to_owned()
    }
}

/// The options for reading rows that the flags ask for. `board` is the value of `--size`.
pub(super) fn options(flags: &InputFlags, board: Option<Board>) -> Result<ReadOptions, Diagnostic> {
    Ok(ReadOptions {
        board,
        codes: codes(flags)?,
        columns: flags.columns.clone(),
        ..ReadOptions::default()
    })
}

pub(super) fn codes(flags: &InputFlags) -> Result<ResultCodes, Diagnostic> {
    let codes = ResultCodes {
        win: flags.win_code.clone(),
        draw: flags.draw_code.clone(),
    };
    if codes.are_the_same() {
        let cause = "one result cannot stand for both a win and a draw";
        return Err(Diagnostic::usage(cause).remedy("Give another --win-code or --draw-code."));
    }
    Ok(codes)
}

/// Reads the answers in a file or in standard input, and prints the notes and warnings about it.
pub(super) fn load(path: &Path, options: &ReadOptions) -> Result<Vec<Evidence>, Diagnostic> {
    let name = name_in_messages(path);
    let runs = runs_beside(path, options.board, &options.from);
    let input = read(open(path)?, name, options, &runs)?;
    for note in notes_on(name, &input, &runs) {
        output::note(note);
    }
    for warning in warnings_on(name, &input) {
        output::warning(warning);
    }
    Ok(input.answers)
}

/// Reads `bytes`, which may be of one of the `runs`, and prints nothing. The `name` is used only in
/// errors.
pub(super) fn read(
    bytes: impl Read,
    name: &Path,
    options: &ReadOptions,
    runs: &[RunBeside],
) -> Result<Input, Diagnostic> {
    let options = ReadOptions {
        runs: runs.iter().map(|run| run.results.clone()).collect(),
        ..options.clone()
    };
    input::read(bytes, name, &options)
}

/// What a message calls an input.
pub(super) fn name_in_messages(path: &Path) -> &Path {
    if is_stdin(path) {
        Path::new("standard input")
    } else {
        path
    }
}

pub(super) fn open(path: &Path) -> Result<Box<dyn Read>, FileError> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    let file = File::open(path).map_err(|cause| FileError::reading(path, cause))?;
    Ok(Box::new(file))
}

/// The notes on an `input` that was read with these `runs`.
pub(super) fn notes_on(name: &Path, input: &Input, runs: &[RunBeside]) -> Vec<String> {
    let on_columns = input.choice.iter();
    let on_columns = on_columns.map(|choice| format!("{}: {choice}", printable_path(name)));
    let on_run = input.run.map(|index| runs[index].note(name));
    on_columns.chain(on_run).collect()
}

pub(super) fn warnings_on(name: &Path, input: &Input) -> Vec<String> {
    let name = printable_path(name);
    let mut warnings: Vec<String> = input.warnings.iter().map(ToString::to_string).collect();
    let all_counts = input.answers.iter().filter_map(Evidence::counts);
    warnings.extend(
        all_counts
            .filter_map(notes::repeats_warning)
            .map(|warning| warning.to_string()),
    );
    warnings
        .iter()
        .map(|warning| format!("{name}: {warning}"))
        .collect()
}
