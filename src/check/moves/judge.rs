//! Reads a log to its end, and puts together what its games and its calls show.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::audit::Audit;
use super::fault::{Fault, FaultKind};
use super::referee::LogReferee;
use super::repeats::SeenGames;
use super::{functions, numbers, wording};
use crate::bots::{Pairing, Roster};
use crate::check::checker::Expectation;
use crate::check::goodness_of_fit::SIGNIFICANCE_LEVEL;
use crate::check::symptoms;
use crate::formats::move_log::{Call, Function, Mishap, MoveLog};
use crate::formats::table::{Problem, ReadError};
use crate::order;
use crate::rules::{Outcome, Rules};
use crate::sim::Tally;

/// In a log of course.c these are the games, the two bots and `random_v`.
const STATISTICAL_TESTS_WITH_CALLS: f64 = 4.0;

/// Judges a log. The expected bots must be able to play by the expected rules. They are taken from the
/// `roster`, in which they remember their work for the next log.
pub(crate) fn judge(
    log: &mut MoveLog<'_>,
    expectation: Expectation,
    roster: &Roster,
) -> Result<Audit, ReadError> {
    let Expectation { rules, pairing, .. } = expectation;
    let board = rules.board();
    let mut referee = LogReferee::new(rules, pairing.bots(roster));
    let mut tallies = vec![Tally::default(); board.field_count()];
    let mut fingerprint = FxHasher::default();
    let mut seen = SeenGames::default();
    while let Some(game) = log.next_game()? {
        let by_the_rules = seen.outcome_of(&game, || referee.follow(&game, 1));
        let outcome = game.counted_as(by_the_rules);
        if let Some(Some(opening)) = game.fields(board).next() {
            tallies[opening.index()].count(outcome.unwrap_or(Outcome::Draw));
        }
        game.numbers.hash(&mut fingerprint);
    }
    for (game, times) in seen.into_repeats() {
        referee.follow(&game, times);
    }

    let calls = log.calls();
    if !calls.is_empty() && pairing != Pairing::HARD {
        return Err(Problem::RulesOfHarness.into());
    }
    let mut faults = if calls.is_empty() {
        let of_games = faults_of_games(&referee, rules, SIGNIFICANCE_LEVEL);
        of_games.into_iter().map(|(_, fault)| fault).collect()
    } else {
        faults_of_functions(calls, &referee, rules)
    };
    if expectation.games_per_field.is_some() {
        let cause = symptoms::incomplete(board, &tallies, expectation.games_per_field);
        faults.extend(cause.as_ref().map(Fault::of_cause));
    }

    Ok(Audit {
        rules,
        is_board_inferred: log.is_board_inferred(),
        pairing,
        tallies,
        tried: tried_functions(calls),
        wins_due: referee.dossier.chances(FaultKind::MissedWin),
        blocks_due: referee.dossier.chances(FaultKind::MissedBlock),
        choices: referee.choices.choices,
        fingerprint: fingerprint.finish(),
        faults,
    })
}

/// Each fault of the games, with the function that has it if course.c has played them.
fn faults_of_games(
    referee: &LogReferee<'_>,
    rules: Rules,
    false_alarms: f64,
) -> Vec<(Function, Fault)> {
    let mut faults = Vec::new();
    for evidence in &referee.dossier.0 {
        if let Some(fault) = wording::proven_fault(evidence, rules) {
            faults.push((evidence.kind.function(), fault));
        }
    }
    if let Some(unevenness) = referee.choices.unevenness(false_alarms) {
        faults.push((
            Function::HardBot,
            wording::uneven_choice(unevenness, None, rules),
        ));
    }
    faults
}

/// The faults in a log of course.c, those of a function before those of its callers. The games add
/// only what the calls have not shown, such as a slip that depends on earlier moves.
fn faults_of_functions(calls: &[Call], referee: &LogReferee<'_>, rules: Rules) -> Vec<Fault> {
    let false_alarms = SIGNIFICANCE_LEVEL / STATISTICAL_TESTS_WITH_CALLS;
    let mut faults = functions::faults(calls, false_alarms);
    let wrong: Vec<Function> = faults.iter().filter_map(|fault| fault.function).collect();
    for (function, mut fault) in faults_of_games(referee, rules, false_alarms) {
        if !wrong.contains(&function) {
            fault.function = Some(function);
            faults.push(fault);
        }
    }

    // Numbers that depend on each other are a fault only where they can be what makes a bot uneven.
    let is_a_bot_uneven = faults
        .iter()
        .any(|fault| fault.id == wording::UNEVEN_CHOICE);
    if is_a_bot_uneven && !wrong.contains(&Function::RandomV) {
        let draws = functions::calls_of(Function::RandomV, calls);
        faults.extend(numbers::dependence(&draws, false_alarms));
    }
    order::sort_by_key(&mut faults, |fault| fault.function);
    faults
}

fn tried_functions(calls: &[Call]) -> Vec<Function> {
    let is_tried = |&function: &Function| {
        let mut own = calls.iter().filter(|call| call.function == function);
        own.any(|call| call.mishap != Some(Mishap::Absent))
    };
    Function::ALL.into_iter().filter(is_tried).collect()
}
