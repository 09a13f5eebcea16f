//! The line that says where the numbers come from: the rules, the bots, the games and the seed.

use super::engine_names::EngineNames;
use crate::bots::Pairing;
use crate::experiment::Results;
use crate::rules::{PerPlayer, Rules};
use crate::text::{counted, grouped};

/// The caption of games that were played or read.
pub(crate) fn of_games(results: &Results) -> String {
    with_engine_names(results, &EngineNames::of_file(results))
}

/// The caption of games, with the given names for their engines.
pub(super) fn with_engine_names(results: &Results, names: &EngineNames) -> String {
    parts(results, names).join("; ")
}

/// The caption of exact odds.
pub(crate) fn of_odds(rules: Rules, pairing: Pairing) -> String {
    format!("{rules}; {pairing}; exact odds")
}

/// The pieces of the caption of games. What the results do not hold is left out.
pub(super) fn parts(results: &Results, names: &EngineNames) -> Vec<String> {
    let setup = results.setup;
    let mut parts = Vec::new();
    match setup.rules {
        Some(rules) => parts.push(rules.to_string()),
        None => parts.push(setup.board.to_string()),
    }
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
