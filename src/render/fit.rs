//! The fit of a file, and what to do about it.

use super::table::Align::{Left, Right};
use super::table::Table;
use crate::check::{FALSE_ALARMS, Fit};
use crate::text::{counted, grouped, percent};

/// A pass below this p-value is called narrow.
const NARROW: f64 = 0.02;

pub(crate) fn page(fit: &Fit) -> String {
    format!("{}\n\n{}\n{}", basis(fit), comparison(fit), conclusion(fit))
}

fn basis(fit: &Fit) -> String {
    fit.simulated.map_or("X's wins are tested against the exact odds.".to_owned(), |games| {
        let games = counted(games, "game");
        format!("This board has no exact odds: X's wins are tested against a seeded simulation\nof {games} per field, as two samples.")
    })
}

fn comparison(fit: &Fit) -> String {
    let expected_wins =
        fit.seen.iter().zip(&fit.expected).map(|(seen, rate)| match seen.games() as f64 * rate {
            few @ ..1000.0 => format!("{few:.1}"),
            many => grouped(many.round() as u64),
        });
    let rates = fit
        .seen
        .iter()
        .map(|seen| if seen.games() > 0 { percent(seen.win_rate(), 1) } else { "-".to_owned() });
    (Table::default())
        .column("field", Right, (0..fit.seen.len()).map(|field| field.to_string()))
        .column("games", Right, fit.seen.iter().map(|seen| grouped(seen.games())))
        .column("wins", Right, fit.seen.iter().map(|seen| grouped(seen.wins)))
        .column("expected wins", Right, expected_wins)
        .column("win rate", Right, rates)
        .column("expected rate", Right, fit.expected.iter().map(|&rate| percent(rate, 1)))
        .plain()
}

fn conclusion(fit: &Fit) -> String {
    let p_value = match fit.p_value {
        ..1e-20 => "p < 1e-20".to_owned(),
        ..FALSE_ALARMS => format!("p = {:.1e}", fit.p_value),
        _ => format!("p = {:.3}", fit.p_value),
    };
    if fit.fits() {
        let narrowly = if fit.p_value < NARROW { ", but only just" } else { "" };
        return format!("The file fits{narrowly} ({p_value}).\n{}", caveat(fit));
    }
    let diagnosis: String = fit.diagnosis.iter().map(|mistake| format!("- {}\n", mistake.advice())).collect();
    let lead = match fit.diagnosis.len() {
        0 => {
            "No mistake that ttt-stats knows explains it alone. Check --size, --win, --x and --o,\n\
              then print a few of your program's games and follow them move by move."
        }
        1 => "The likely mistake:",
        _ => "Each of these would explain it:",
    };
    format!("The file does not fit ({p_value}).\n{lead}\n{diagnosis}")
}

fn caveat(fit: &Fit) -> String {
    if fit.open.is_empty() {
        return "It rules out every mistake that ttt-stats knows and that would change these odds.\n"
            .to_owned();
    }
    let needed = fit.open.iter().map(|open| open.games_needed.map_or("not known".to_owned(), grouped));
    let table = (Table::default())
        .column("mistake", Left, fit.open.iter().map(|open| open.mistake.name()))
        .column("games per field", Right, needed);
    format!(
        "It does not rule out these mistakes; about this many games would show them:\n\n{}",
        table.plain()
    )
}
