//! Reads a user's file of rows or JSON summary.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::args::InputFlags;
use super::failure::Failure;
use super::output;
use crate::records::{self, ReadError, ReadOptions, Rows, Source};
use crate::report::{MOST_SUMMARY_BYTES, Sample, Summary};
use crate::rules::Board;
use crate::stats::Metric;
use crate::storage::{self, FileError};
use crate::text::printable_path;

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A whole run, from either kind of file. `board` is what the user said it is.
pub(super) fn load(flags: &InputFlags, board: Option<Board>) -> Result<Summary, Failure> {
    let name: &Path = if is_stdin(&flags.file) { "standard input".as_ref() } else { &flags.file };
    let reader: Box<dyn Read> =
        if is_stdin(&flags.file) { Box::new(io::stdin().lock()) } else { Box::new(open(name)?) };
    let source = decoded(reader, name)?;
    let shown = printable_path(name);
    if !source.is_json() {
        let rows = rows(source, name, &ReadOptions { board, win_code: flags.win_code.clone() })?;
        rows.warnings.iter().for_each(|warning| output::warning(format!("{shown}: {warning}")));
        return Ok(Summary { sample: Sample::of_rows(rows, None), metric: Metric::Wins, share: None });
    }
    let summary = summary(source, name)?;
    if let Some(share) = summary.share {
        return Err(Failure::new(format!(
            "{shown} holds only shard {} of a run\n  Add up all its shards with `ttt-stats merge`.",
            share.shard
        )));
    }
    if let Some(board) = board.filter(|&board| board != summary.sample.board) {
        let (size, own) = (board.size(), summary.sample.board);
        return Err(Failure::usage(format!(
            "--size {size} contradicts {shown}, whose board is {own}\n  Leave out --size."
        )));
    }
    if flags.win_code.is_some() {
        output::warning(format!("{shown} is a summary, so --win-code has no effect"));
    }
    Ok(summary)
}

pub(super) fn load_summary(path: &Path) -> Result<Summary, Failure> {
    summary(decoded(open(path)?, path)?, path)
}

pub(super) fn decoded<'a>(reader: impl Read + 'a, name: &Path) -> Result<Source<'a>, FileError> {
    Source::new(reader).map_err(|cause| FileError::reading(name, cause))
}

pub(super) fn rows(source: Source<'_>, name: &Path, options: &ReadOptions) -> Result<Rows, Failure> {
    records::read_rows(source, options).map_err(|error| match error {
        ReadError::Io(cause) => FileError::reading(name, cause).into(),
        ReadError::Content(refusal) => Failure::new(format!("{}{refusal}", printable_path(name))),
    })
}

pub(super) fn summary(source: Source<'_>, name: &Path) -> Result<Summary, Failure> {
    let bytes = storage::read_within(source.into_reader(), MOST_SUMMARY_BYTES);
    let bytes = bytes.map_err(|cause| FileError::reading(name, cause))?;
    Summary::parse(&bytes).map_err(|error| Failure::new(format!("{}: {error}", printable_path(name))))
}

fn open(path: &Path) -> Result<File, FileError> {
    File::open(path).map_err(|cause| FileError::reading(path, cause))
}
