//! Reads the logs of moves that are given to `check --moves` and `plot --moves`.

use std::io::Read;
use std::path::Path;

use super::input;
use crate::bots::Roster;
use crate::check::{Examined, Judgement, moves};
use crate::cli::args::{Check, Plot};
use crate::cli::failure::Failure;
use crate::cli::flags::BoardFlags;
use crate::cli::{notes, output, remedies};
use crate::experiment::Results;
use crate::formats::move_log::{self, LogError, LogProblem, LogResults, MoveLog};
use crate::formats::rows::Problem;
use crate::rules::{Board, Rules};
use crate::storage::FileError;
use crate::text::{counted, printable_path};

const LINE_SHAPE: &str =
    "Write one game a line: win, draw or loss for X if you like, then the fields as played.";

/// Judges the log in `bytes` by the board and the bots of the `arguments`. Its `name` is used only
/// in messages.
pub(super) fn audit(
    bytes: impl Read,
    name: &Path,
    arguments: &Check,
    roster: &Roster,
) -> Result<Examined, Failure> {
    let flags = &arguments.board;
    let mut log = MoveLog::open(bytes, flags.size).map_err(|error| failure(name, error))?;
    let rules = flags.rules_or(log.board(), Rules::default())?;
    let pairing = arguments.pairing.pairing()?;
    pairing.x.check_board(log.board())?;
    pairing.o.check_board(log.board())?;
    let audit = moves::judge(&mut log, rules, pairing, roster);
    let audit = audit.map_err(|error| failure(name, error))?;

    let mut warnings = warnings_of(&log, name);
    if !is_line_length_known(flags, log.board()) {
        warnings.push(assumed_line_length(name));
    }
    let unplayed = log.board().all() - audit.openings;
    if !unplayed.is_empty() {
        let name = printable_path(name);
        warnings.push(format!("{name}: no game opens on {}", unplayed.in_words()));
    }
    Ok(Examined {
        judgement: Judgement::Moves(audit),
        notes: Vec::new(),
        warnings,
    })
}

/// Counts the games of the log at `path`, and prints the warnings about it.
pub(super) fn load_results(path: &Path, arguments: &Plot) -> Result<Results, Failure> {
    let flags = &arguments.board;
    let name = input::name_in_messages(path);
    let log = MoveLog::open(input::open(path)?, flags.size);
    let mut log = log.map_err(|error| failure(name, error))?;
    let rules = flags.rules_or(log.board(), Rules::default())?;
    let question = arguments.position.question(rules)?;
    let LogResults {
        results,
        worked_out,
        contradicted,
    } = move_log::read_results(&mut log, &question).map_err(|error| failure(name, error))?;

    let mut warnings = warnings_of(&log, name);
    let are_rules_known = is_line_length_known(flags, log.board());
    if !are_rules_known && worked_out > 0 {
        warnings.push(assumed_line_length(name));
    }
    if are_rules_known && contradicted > 0 {
        warnings.push(format!(
            "{}: in {} the moves do not lead to the result in front, which is counted as written\n  \
             `ttt-stats check --moves` shows what is wrong.",
            printable_path(name),
            counted(contradicted, "game")
        ));
    }
    if let Some(warning) = notes::repeats_warning(&results) {
        warnings.push(format!("{}: {warning}", printable_path(name)));
    }
    for warning in warnings {
        output::warning(warning);
    }
    Ok(results)
}

fn is_line_length_known(flags: &BoardFlags, board: Board) -> bool {
    board.longer_side() <= Board::CLASSIC.rows() || flags.win.is_some()
}

fn assumed_line_length(name: &Path) -> String {
    format!(
        "{}: a log does not tell the length of a line, so 3 is assumed; pass --win if it is another",
        printable_path(name)
    )
}

fn warnings_of(log: &MoveLog<'_>, name: &Path) -> Vec<String> {
    let name = printable_path(name);
    let warnings = log.warnings().into_iter();
    warnings
        .map(|warning| format!("{name}: {warning}"))
        .collect()
}

/// Words an error in the log `name`, with its remedy.
fn failure(name: &Path, error: LogError) -> Failure {
    let message = format!("{}{error}", printable_path(name));
    let remedy = match error {
        LogError::Io(cause) => return FileError::reading(name, cause).into(),
        LogError::Text(refusal) if refusal.problem == Problem::LongLine => LINE_SHAPE,
        LogError::Text(refusal) => remedies::for_rows(&refusal.problem),
        LogError::Content { problem, .. } => match problem {
            LogProblem::NoGames => LINE_SHAPE,
            LogProblem::Rows | LogProblem::Json => {
                "Leave out --moves, or give a file with the moves of each game."
            }
            LogProblem::NotAField(_) => {
                "Correct or delete the line. If it is a remark, put # in front of it."
            }
            LogProblem::NoOpening => "Correct the line, or pass the right --size.",
            LogProblem::OtherPosition => "Correct the line, or pass the right --from.",
            LogProblem::NoResult(_) => {
                "Pass the right --size and --win, or see what is wrong with `ttt-stats check --moves`."
            }
        },
    };
    Failure::new(message).remedy(remedy)
}
