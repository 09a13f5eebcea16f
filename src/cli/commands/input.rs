//! Reads the files that are given to `plot` and `check`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::run_beside::RunBeside;
use crate::cli::apart::{self, Role};
use crate::cli::failure::Failure;
use crate::cli::flags::InputFlags;
use crate::cli::{notes, output, question_flags, remedies};
use crate::folder;
use crate::formats::input::{self, Content, Input, InputError};
use crate::formats::rows::ReadOptions;
use crate::rules::Board;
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
pub(super) fn runs_beside(path: &Path, board: Option<Board>, from: &[usize]) -> Vec<RunBeside> {
    if !is_regular_file(path) {
        return Vec::new();
    }
    RunBeside::among(folder::summaries_beside(path).into(), board, from)
}

/// Refuses a chart that would overwrite one of the input files.
pub(super) fn check_apart(chart: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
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
pub(super) fn options(flags: &InputFlags, board: Option<Board>) -> Result<ReadOptions, Failure> {
    let options = ReadOptions {
        board,
        win_code: flags.win_code.clone(),
        draw_code: flags.draw_code.clone(),
        columns: flags.columns.clone(),
        ..ReadOptions::default()
    };
    if options.has_one_code_for_both() {
        let cause = "one result cannot stand for both a win and a draw";
        return Err(Failure::usage(cause).remedy("Give another --win-code or --draw-code."));
    }
    Ok(options)
}

/// Reads the games in a file or in standard input, and prints the notes and warnings about it.
pub(super) fn load(path: &Path, options: &ReadOptions) -> Result<Input, Failure> {
    games_in(load_any(path, options)?, name_in_messages(path))
}

/// Does what `load` does, but takes exact odds too.
pub(super) fn load_any(path: &Path, options: &ReadOptions) -> Result<Content, Failure> {
    let name = name_in_messages(path);
    let runs = runs_beside(path, options.board, &options.from);
    let content = read(open(path)?, name, options, &runs)?;
    if let Content::Games(input) = &content {
        for note in notes_on(name, input, &runs) {
            output::note(note);
        }
        for warning in warnings_on(name, input) {
            output::warning(warning);
        }
    }
    Ok(content)
}

/// Reads the games in `bytes`, which may be of one of the `runs`, and prints nothing. The `name` is
/// used only in errors.
pub(super) fn read_games(
    bytes: impl Read,
    name: &Path,
    options: &ReadOptions,
    runs: &[RunBeside],
) -> Result<Input, Failure> {
    games_in(read(bytes, name, options, runs)?, name)
}

fn read(
    bytes: impl Read,
    name: &Path,
    options: &ReadOptions,
    runs: &[RunBeside],
) -> Result<Content, Failure> {
    let options = ReadOptions {
        runs: runs.iter().map(|run| run.results.clone()).collect(),
        ..options.clone()
    };
    input::read(bytes, name, &options).map_err(|error| failure(name, error))
}

fn games_in(content: Content, name: &Path) -> Result<Input, Failure> {
    match content {
        Content::Games(input) => Ok(*input),
        Content::ExactOdds(_) => Err(no_games(name)),
    }
}

/// The failure for a file of exact odds where games are needed.
fn no_games(name: &Path) -> Failure {
    let name = printable_path(name);
    Failure::new(format!(
        "{name} holds exact odds, but games are needed here"
    ))
    .remedy("Plot this file on its own, or give a file of games to `check`.")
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

/// Words an error in the file `name`, with its remedy.
fn failure(name: &Path, error: InputError) -> Failure {
    let name = printable_path(name);
    match error {
        InputError::Open(error) => error.into(),
        InputError::Rows(refusal) => {
            Failure::new(format!("{name}{refusal}")).remedy(remedies::for_rows(&refusal.problem))
        }
        InputError::Odds(error) => Failure::new(error),
        InputError::OnlyShard(shard) => {
            Failure::new(format!("{name} holds only shard {shard} of a run"))
                .remedy("Add up all its shards with `ttt-stats merge`.")
        }
        InputError::OtherBoard(board) => {
            Failure::usage(format!("--size contradicts {name}, whose board is {board}"))
                .remedy("Leave out --size.")
        }
        InputError::OtherPosition => Failure::usage(format!(
            "--from contradicts {name}, which names its own position"
        ))
        .remedy("Leave out --from."),
        InputError::From(error) => {
            question_flags::wrong_usage(&format!("--from with {name}"), error)
        }
    }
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
    warnings.extend(notes::repeats_warning(&input.results));
    warnings
        .iter()
        .map(|warning| format!("{name}: {warning}"))
        .collect()
}
