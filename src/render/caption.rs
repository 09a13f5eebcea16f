//! The line that says where the numbers come from: the question, the bots, the games and the seed.

use std::fmt::Display;

use super::engine_names::EngineNames;
use crate::bots::Pairing;
use crate::experiment::Results;
use crate::rules::{Openings, PerPlayer, Question};
use crate::text::{counted, grouped, joined};

/// A caption lists at most this many moves. Of more, it gives only their number.
const MAX_LISTED_MOVES: usize = 12;

/// The caption of games that were played or read.
pub(crate) fn of_games(results: &Results) -> String {
    with_engine_names(results, &EngineNames::of_file(results))
}

/// The caption of games, with the given names for their engines.
pub(super) fn with_engine_names(results: &Results, names: &EngineNames) -> String {
    parts(results, names).join("; ")
}

/// The caption of exact odds.
pub(crate) fn of_odds(question: &Question, pairing: Pairing) -> String {
    format!("{}; {pairing}; exact odds", of_question(question))
}

/// The rules, and what sets the question apart from that about the whole empty board.
pub(crate) fn of_question(question: &Question) -> String {
    let mut parts = vec![question.rules().to_string()];
    parts.extend(parts_of_openings(question.openings()));
    parts.join("; ")
}

/// A board or its rules, with a word of caution if only the field numbers in a file have told it.
pub(super) fn of_board(board: impl Display, is_inferred: bool) -> String {
    if is_inferred {
        format!("{board} (board inferred)")
    } else {
        board.to_string()
    }
}

/// Names the position unless the board is empty, and counts the start fields unless all free
/// fields are.
fn parts_of_openings(openings: &Openings) -> Vec<String> {
    let mut parts = Vec::new();
    let player = openings.player();
    let moves = openings.move_numbers();
    if moves.len() > MAX_LISTED_MOVES {
        parts.push(format!("{player} to move after {} moves", moves.len()));
    } else if !moves.is_empty() {
        parts.push(format!("{player} to move after {}", joined(&moves)));
    }
    let chosen = openings.fields().len();
    let free = openings.free().len();
    if chosen < free {
        parts.push(format!("{chosen} of {free} start fields"));
    }
    parts
}

/// The pieces of the caption of games. What the results do not hold is left out.
pub(super) fn parts(results: &Results, names: &EngineNames) -> Vec<String> {
    let setup = results.setup;
    let mut parts = vec![match setup.rules {
        Some(rules) => of_board(rules, results.is_board_inferred),
        None => of_board(setup.board(), results.is_board_inferred),
    }];
    parts.extend(parts_of_openings(&setup.openings));
    if let Some(x) = setup.bots.x
        && let Some(o) = setup.bots.o
    {
        let players = PerPlayer { x, o }.map(|bot| names.of(bot));
        parts.push(players.to_string());
    }
    parts.push(games_per_field(results));
    if let Some(seed) = results.seed() {
        parts.push(format!("seed {seed}"));
    }
    parts
}

/// `100 games per field`, or `90 to 100 games per field`.
fn games_per_field(results: &Results) -> String {
    let (fewest, most) = results.games_per_field();
    let games = counted(most, "game");
    if fewest == most {
        format!("{games} per field")
    } else {
        format!("{} to {games} per field", grouped(fewest))
    }
}
