//! Where the numbers come from: the rules, the bots, the games and the seed.

use crate::bots::Pairing;
use crate::experiment::{Results, Setup};
use crate::rules::{PerPlayer, Rules};
use crate::text::{counted, grouped};

pub(crate) fn of_games(results: &Results) -> String {
    parts(results).join("; ")
}

pub(super) fn parts(results: &Results) -> Vec<String> {
    let (
        Setup {
            board,
            rules,
            bots,
            seed,
            ..
        },
        (fewest, most),
    ) = (results.setup, results.games_per_field());
    let from = if fewest == most {
        String::new()
    } else {
        format!("{} to ", grouped(fewest))
    };
    let parts = [
        Some(rules.map_or(board.to_string(), |rules| rules.to_string())),
        bots.x.zip(bots.o).map(|(x, o)| {
            PerPlayer {
                x: x.name(),
                o: o.name(),
            }
            .to_string()
        }),
        Some(format!("{from}{} per field", counted(most, "game"))),
        seed.map(|seed| format!("seed {}", seed.0)),
    ];
    parts.into_iter().flatten().collect()
}

pub(crate) fn of_odds(rules: Rules, pairing: Pairing) -> String {
    format!("{rules}; {pairing}; exact odds")
}
