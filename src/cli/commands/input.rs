//! Opens the file of `plot` and `check`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::cli::failure::Failure;
use crate::cli::flags::InputFlags;
use crate::cli::{output, remedies};
use crate::formats::input::{self, Input, InputError};
use crate::formats::rows::ReadOptions;
use crate::rules::Board;
use crate::storage::FileError;
use crate::text::printable_path;

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses a chart that would take the place of a file that is read.
pub(super) fn check_apart(chart: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    let Ok(target) = fs::canonicalize(chart) else {
        return Ok(());
    };
    let is_target = |input: &PathBuf| {
        fs::canonicalize(if is_stdin(input) {
            "/dev/stdin".as_ref()
        } else {
            input.as_path()
        })
        .is_ok_and(|input| input == target)
    };
    if inputs.iter().any(is_target) {
        return Err(Failure::usage(format!(
            "the chart {} would replace the input",
            printable_path(chart)
        ))
        .remedy("Name another file with -o."));
    }
    Ok(())
}

/// `board` is what the user said it is.
pub(super) fn options(flags: &InputFlags, board: Option<Board>) -> Result<ReadOptions, Failure> {
    let (win_code, draw_code, columns) = (
        flags.win_code.clone(),
        flags.draw_code.clone(),
        flags.columns.clone(),
    );
    let options = ReadOptions {
        board,
        win_code,
        draw_code,
        columns,
        with_order: false,
    };
    if options.has_one_code_for_both() {
        return Err(
            Failure::usage("one result cannot stand for both a win and a draw")
                .remedy("Give another --win-code or --draw-code."),
        );
    }
    Ok(options)
}

/// `make_way` is given what prints the notes and warnings.
pub(super) fn load(
    path: &Path,
    options: &ReadOptions,
    make_way: impl FnOnce(&dyn Fn()),
) -> Result<Input, Failure> {
    let (name, bytes): (&Path, Box<dyn Read>) = match path {
        path if is_stdin(path) => ("standard input".as_ref(), Box::new(io::stdin().lock())),
        path => (
            path,
            Box::new(File::open(path).map_err(|cause| FileError::reading(path, cause))?),
        ),
    };
    let shown = printable_path(name);
    let input = input::read(bytes, name, options).map_err(|error| match error {
        InputError::Open(error) => error.into(),
        InputError::Rows(refusal) => {
            Failure::new(format!("{shown}{refusal}")).remedy(remedies::for_rows(&refusal.problem))
        }
        InputError::OnlyShard(shard) => {
            Failure::new(format!("{shown} holds only shard {shard} of a run"))
                .remedy("Add up all its shards with `ttt-stats merge`.")
        }
        InputError::OtherBoard(own) => {
            Failure::usage(format!("--size contradicts {shown}, whose board is {own}"))
                .remedy("Leave out --size.")
        }
    })?;
    make_way(&|| {
        input
            .choice
            .iter()
            .for_each(|choice| output::note(format!("{shown}: {choice}")));
        input
            .warnings
            .iter()
            .for_each(|warning| output::warning(format!("{shown}: {warning}")));
    });
    Ok(input)
}
