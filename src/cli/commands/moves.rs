//! Reads the logs of moves that are given to `check --moves` and `plot --moves`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::assumptions::Assumptions;
use super::input;
use super::run_beside::RunBeside;
use crate::bots::{BotKind, Pairing, Roster};
use crate::check::{Examined, Expectation, Judgement, moves};
use crate::cli::args::{CheckArguments, PlotArguments};
use crate::cli::flags::BoardFlags;
use crate::cli::{notes, output};
use crate::diagnostic::Diagnostic;
use crate::experiment::{Counts, Results, Setup};
use crate::folder;
use crate::formats::move_log::{self, LogResults, MoveLog};
use crate::formats::table::ResultCodes;
use crate::rules::{Board, Player, Question, Rules, TypedField, numbers_in_words};
use crate::storage;
use crate::text::{counted, joined, printable_path};

/// The run or shard beside the log at `path` that has its counts, and the `board` and moves `from`
/// that the user has stated.
pub(super) fn run_of(
    path: &Path,
    codes: &ResultCodes,
    board: Option<Board>,
    from: &[TypedField],
) -> Option<RunBeside> {
    if !input::is_regular_file(path) {
        return None;
    }
    let mut summaries: Vec<PathBuf> = folder::summaries_beside(path).into();
    summaries.extend(folder::shards_in(storage::folder_of(path)).unwrap_or_default());
    let runs = RunBeside::among(summaries, board, from);
    let has_its_counts = |run: &Results| {
        let file = File::open(path)?;
        let mut log = MoveLog::open(file, codes, Some(run.setup.board()), None)?;
        move_log::has_counts_of(&mut log, run)
    };
    // What is wrong with the log is reported when it is read in earnest.
    runs.into_iter()
        .find(|run| has_its_counts(&run.results).unwrap_or(false))
}

/// Judges the log in `bytes` by the board and the bots of the `arguments`, and else by those of its
/// `run`. Its `name` is used only in messages.
pub(super) fn audit(
    bytes: impl Read,
    name: &Path,
    run: Option<&RunBeside>,
    arguments: &CheckArguments,
    roster: &Roster,
) -> Result<Examined, Diagnostic> {
    let flags = &arguments.board;
    let stated = run.map(|run| run.results.setup);
    let board = stated
        .map(|setup| setup.board())
        .or(arguments.stated_board());
    // On a smaller board one move is a whole game, so the log of a program that hangs would fit.
    let log = MoveLog::open(
        bytes,
        &input::codes(&arguments.input)?,
        board,
        Some(Board::CLASSIC),
    );
    let mut log = log.map_err(|error| error.in_file(name))?;
    if let Some(setup) = stated {
        refuse_position(setup, name)?;
    }
    let rules = rules_of(&log, flags, stated)?;
    // What the flags of a course leave out is its default, and no assumption about one file.
    let assumptions = if arguments.course {
        None
    } else {
        assumptions_for(&log, rules, flags, stated)
    };
    if let Some(assumptions) = assumptions
        && let Some(other) = likelier_rules(&log, assumptions)
    {
        return Err(assumptions.doubt(name, other));
    }
    check_understood(&log, rules, assumptions, name)?;
    let expectation = Expectation {
        rules,
        pairing: expected_bots(arguments, log.board(), stated)?,
        games_per_field: arguments.games,
    };
    let audit = moves::judge(&mut log, expectation, roster);
    let audit = audit.map_err(|error| error.in_file(name))?;

    let mut warnings = warnings_of(&log, name);
    warnings.extend(assumptions.and_then(|assumptions| assumptions.warning(name)));
    let start_fields = stated.map_or(log.board().all(), |setup| setup.question.fields());
    let unplayed = start_fields - audit.openings();
    let may_have_ended_at_a_fault = !audit.tried.is_empty() && !audit.fits();
    if !unplayed.is_empty() && !may_have_ended_at_a_fault {
        let name = printable_path(name);
        warnings.push(format!(
            "{name}: no game opens on {}",
            numbers_in_words(unplayed)
        ));
    }
    Ok(Examined {
        judgement: Judgement::Moves(audit),
        notes: run.iter().map(|run| run.note(name)).collect(),
        warnings,
    })
}

/// The board that a log suggests when none is stated, and its number of games.
pub(super) fn board_and_games(
    bytes: impl Read,
    name: &Path,
    arguments: &CheckArguments,
) -> Option<(Board, u64)> {
    let codes = input::codes(&arguments.input).ok()?;
    let mut log = MoveLog::open(bytes, &codes, None, Some(Board::CLASSIC)).ok()?;
    let rules = Rules::on(log.board(), Rules::default().win()).ok()?;
    let assumptions = assumptions_for(&log, rules, &arguments.board, None);
    check_understood(&log, rules, assumptions, name).ok()?;
    let mut games = 0;
    while log.next_game().ok()?.is_some() {
        games += 1;
    }
    Some((log.board(), games))
}

/// The referee would take the given moves of a position for choices of the bots.
fn refuse_position(setup: Setup, name: &Path) -> Result<(), Diagnostic> {
    let moves = setup.openings().move_numbers();
    if moves.is_empty() {
        return Ok(());
    }
    let cause = format!(
        "{} is of the position after {}, and only games from an empty board can be checked",
        printable_path(name),
        joined(&moves)
    );
    Err(Diagnostic::new(cause).remedy("Play them again without --from."))
}

/// The rules of the flags, and else those `stated` by the log's run. `--win` replaces them whole,
/// since no flag could take back their `--at-least`.
fn rules_of(
    log: &MoveLog<'_>,
    flags: &BoardFlags,
    stated: Option<Setup>,
) -> Result<Rules, Diagnostic> {
    let stated_rules = stated.map(|setup| setup.question.rules());
    let defaults = stated_rules.filter(|_| flags.win.is_none());
    flags.rules_or(log.board(), defaults.unwrap_or_default())
}

fn assumptions_for(
    log: &MoveLog<'_>,
    rules: Rules,
    flags: &BoardFlags,
    stated: Option<Setup>,
) -> Option<Assumptions> {
    Assumptions::of(rules, flags, log.is_board_inferred()).filter(|_| stated.is_none())
}

fn check_understood(
    log: &MoveLog<'_>,
    rules: Rules,
    assumptions: Option<Assumptions>,
    name: &Path,
) -> Result<(), Diagnostic> {
    let other_rules = assumptions
        .map(Assumptions::alternatives)
        .unwrap_or_default();
    let checked = log.check_understood(rules, &other_rules);
    checked.map_err(|error| error.in_file(name))
}

/// Other rules that explain most of the first games that break the assumed ones.
fn likelier_rules(log: &MoveLog<'_>, assumptions: Assumptions) -> Option<Rules> {
    let breaches = |rules: &Rules| {
        let games = log.first_games().iter();
        games.filter(|game| !game.obeys(*rules)).count()
    };
    let likeliest = assumptions
        .alternatives()
        .into_iter()
        .min_by_key(breaches)?;
    (2 * breaches(&likeliest) < breaches(&assumptions.rules)).then_some(likeliest)
}

/// The bots of the flags, else the built-in ones of the log's `run`, else the hard bot.
fn expected_bots(
    arguments: &CheckArguments,
    board: Board,
    run: Option<Setup>,
) -> Result<Pairing, Diagnostic> {
    let flags = arguments.pairing.built_in()?;
    let bot = |side: Player| {
        let stated = run.and_then(|setup| setup.bots[side].kind());
        let kind = flags[side].or(stated).unwrap_or(BotKind::Hard);
        kind.check_board(board).map(|()| kind)
    };
    Ok(Pairing {
        x: bot(Player::X)?,
        o: bot(Player::O)?,
    })
}

/// Counts the games of the log at `path`, and prints the notes and warnings about it.
pub(super) fn load(path: &Path, arguments: &PlotArguments) -> Result<Counts, Diagnostic> {
    let flags = &arguments.board;
    let name = input::name_in_messages(path);
    let codes = input::codes(&arguments.input)?;
    let run = run_of(path, &codes, flags.size, arguments.position.moves());
    let stated = run.as_ref().map(|run| run.results.setup);
    let board = stated.map(|setup| setup.board()).or(flags.size);
    let log = MoveLog::open(input::open(path)?, &codes, board, None);
    let mut log = log.map_err(|error| error.in_file(name))?;
    let rules = rules_of(&log, flags, stated)?;
    let assumptions = assumptions_for(&log, rules, flags, stated);
    // Results are counted as written, whatever wins. But another board has other mirror fields.
    if let Some(assumptions) = assumptions
        && let Some(other) = likelier_rules(&log, assumptions)
        && other.board() != log.board()
    {
        return Err(assumptions.doubt(name, other));
    }
    check_understood(&log, rules, assumptions, name)?;
    let question = match stated {
        Some(setup) => Question::new(rules, *setup.openings()).map_err(|error| {
            error.as_wrong_moves("--win", rules, &setup.openings().move_numbers())
        })?,
        None => arguments.position.question(rules)?,
    };
    let LogResults {
        counts,
        worked_out,
        contradicted,
    } = move_log::read_results(&mut log, &question, run.as_ref().map(|run| &run.results))
        .map_err(|error| error.in_file(name))?;
    if let Some(run) = &run {
        output::note(run.note(name));
    }

    let mut warnings = warnings_of(&log, name);
    let are_rules_known = !assumptions.is_some_and(|assumptions| assumptions.is_line_assumed);
    if worked_out > 0 {
        warnings.extend(assumptions.and_then(|assumptions| assumptions.warning(name)));
    }
    if are_rules_known && contradicted > 0 {
        let cause = format!(
            "in {} the moves do not lead to the result on their line, which is counted as written",
            counted(contradicted, "game")
        );
        let warning =
            Diagnostic::new(cause).remedy("`ttt-stats check --moves` shows what is wrong.");
        warnings.push(warning.in_file(name).to_string());
    }
    if let Some(warning) = notes::repeats_warning(&counts) {
        warnings.push(warning.in_file(name).to_string());
    }
    for warning in warnings {
        output::warning(warning);
    }
    Ok(counts)
}

fn warnings_of(log: &MoveLog<'_>, name: &Path) -> Vec<String> {
    let name = printable_path(name);
    let warnings = log.warnings().into_iter();
    warnings
        .map(|warning| format!("{name}: {warning}"))
        .collect()
}
