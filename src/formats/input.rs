//! Reads a user's file, which holds rows or one of our documents. Its content decides which.

use std::io::Read;
use std::path::Path;

use super::document::{self, Document};
use super::rows::{self, RowOrder, Rows};
use super::table::{Problem, ReadError, ReadOptions, TextSource, Warning};
use crate::answer::Evidence;
use crate::diagnostic::Diagnostic;
use crate::experiment::{CountedGames, Counts, Detail, Judging, Origin, Stated};
use crate::rules::{Openings, QuestionError};
use crate::storage::FileError;
use crate::text::printable_path;

/// What a user's file holds, and what the user should know about it.
pub(crate) struct Input {
    /// Only a comparison holds more than one answer.
    pub(crate) answers: Vec<Evidence>,
    pub(crate) is_json: bool,
    /// The index of the run among those of the options that has told the question of these rows.
    pub(crate) run: Option<usize>,
    pub(crate) warnings: Vec<Warning>,
    /// A note on which columns were read, where there are more than two.
    pub(crate) choice: Option<String>,
    /// The order of the rows, if the file has rows and the options ask for it.
    pub(crate) order: Option<RowOrder>,
}

impl Input {
    /// Its games, for a command that can use nothing else. `name` is that of its file.
    pub(crate) fn games(&self, name: &Path) -> Result<&Counts, Diagnostic> {
        let held = match self.answers.as_slice() {
            [Evidence::Games(counts)] => return Ok(counts),
            [Evidence::Odds(_)] => "exact odds",
            [Evidence::Proofs(_)] => "proven values",
            _ => "a comparison",
        };
        let cause = format!(
            "{} holds {held}, but games are needed here",
            printable_path(name)
        );
        Err(Diagnostic::new(cause).remedy("Plot this file, or give a file of games to `check`."))
    }
}

/// Reads a user's file from `bytes`. The `name` of the file is used only in errors.
pub(crate) fn read(
    bytes: impl Read,
    name: &Path,
    options: &ReadOptions,
) -> Result<Input, Diagnostic> {
    let source = TextSource::open(bytes).map_err(|error| error.in_file(name))?;
    if source.is_of_harness {
        Err(ReadError::from(Problem::HarnessAsRows).in_file(name))
    } else if source.is_json {
        read_document(source, name, options)
    } else {
        read_rows(source, name, options)
    }
}

fn read_rows(
    source: TextSource<'_>,
    name: &Path,
    options: &ReadOptions,
) -> Result<Input, Diagnostic> {
    let shown_name = printable_path(name);
    let rows = rows::read_rows(source, options).map_err(|error| error.in_file(name))?;
    let run = rows.run.map(|index| &options.runs[index]);
    let openings = match run {
        Some(run) => *run.setup.openings(),
        None => {
            let flag = format!("--from with {shown_name}");
            let moves = rows.board.numbers_of(&options.from, &flag)?;
            openings_of(&rows, &moves).map_err(|error| error.as_wrong_usage(&flag, rows.board))?
        }
    };
    let mut warnings = rows.warnings;
    warnings.retain_mut(|warning| match warning {
        // The run has just these games, so none were lost.
        Warning::Unequal { .. } => run.is_none(),
        Warning::NoGames(fields) => {
            // Only a start field can have games.
            *fields = *fields & openings.fields();
            !fields.is_empty()
        }
        _ => true,
    });
    let detail = Detail::of_rows(options.codes.draw.is_some());
    let counts = match run {
        Some(run) => {
            let games = CountedGames {
                tallies: rows.tallies,
                different: run.counts.games().different.clone(),
            };
            run.counts_of_its_file(run.setup.question.rules(), games, detail)
        }
        None => {
            let stated = Stated::of_openings(openings, options.board.is_none());
            let games = CountedGames::never_compared(rows.tallies);
            Counts::new(Origin::File(stated, detail), games, Judging::default())
        }
    };
    Ok(Input {
        answers: vec![counts.into()],
        is_json: false,
        run: rows.run,
        warnings,
        choice: rows.choice,
        order: rows.order,
    })
}

/// The fields that are free after `moves`. No other field may have rows.
fn openings_of(rows: &Rows, moves: &[usize]) -> Result<Openings, QuestionError> {
    let openings = Openings::after(rows.board, moves)?;
    for &taken in openings.moves() {
        if rows.tallies[taken.index()].games() > 0 {
            return Err(QuestionError::Taken(taken));
        }
    }
    Ok(openings)
}

fn read_document(
    source: TextSource<'_>,
    name: &Path,
    options: &ReadOptions,
) -> Result<Input, Diagnostic> {
    let json =
        document::read_whole(source.text).map_err(|cause| FileError::reading(name, cause))?;
    let answers = match document::parse(&json).map_err(|damage| damage.in_file(name))? {
        Document::Run(results) => {
            if let Some(share) = results.share {
                let cause = format!(
                    "{} holds only shard {} of a run",
                    printable_path(name),
                    share.shard
                );
                return Err(
                    Diagnostic::new(cause).remedy("Add up all its shards with `ttt-stats merge`.")
                );
            }
            vec![results.counts.into()]
        }
        Document::Answers(answers) => answers,
        Document::Other => {
            return Err(Diagnostic::new(
                "it is not a summary of games, nor any other answer of ttt-stats",
            )
            .remedy(
                "Give the JSON that `ttt-stats run`, `merge`, `exact`, `solve` or `plot` wrote.",
            )
            .in_file(name));
        }
    };
    for evidence in &answers {
        check_position(&evidence.stated().openings, name, options)?;
    }

    let mut warnings = Vec::new();
    if options.codes.are_given() || options.columns.is_some() {
        warnings.push(Warning::OptionsIgnored);
    }
    Ok(Input {
        answers,
        is_json: true,
        run: None,
        warnings,
        choice: None,
        order: None,
    })
}

/// Fails if the user has stated another board or other moves than those that the file names.
fn check_position(
    openings: &Openings,
    name: &Path,
    options: &ReadOptions,
) -> Result<(), Diagnostic> {
    let name = printable_path(name);
    let board = openings.board();
    if options.board.is_some_and(|stated| stated != board) {
        let cause = format!("--size contradicts {name}, whose board is {board}");
        return Err(Diagnostic::usage(cause).remedy("Leave out --size."));
    }
    if !openings.agree_with(&options.from) {
        let cause = format!("--from contradicts {name}, which names its own position");
        return Err(Diagnostic::usage(cause).remedy("Leave out --from."));
    }
    Ok(())
}
