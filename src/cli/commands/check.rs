//! `check`: the fit of a file, and what to do about it.

use std::process::ExitCode;

use crate::bot::Pairing;
use crate::cli::args::{Check, TableOrJson};
use crate::cli::failure::{DOES_NOT_FIT, Failure};
use crate::cli::table::Align::{Left, Right};
use crate::cli::table::Table;
use crate::cli::{input, output};
use crate::report::fit::{Examiner, FALSE_ALARMS, Fit};
use crate::rules::Rules;
use crate::text::{counted, grouped, percent};

/// A pass below this p-value is called narrow.
const NARROW: f64 = 0.02;

pub(in crate::cli) fn check(arguments: &Check) -> Result<ExitCode, Failure> {
    let sample = input::load(&arguments.input, arguments.board.size)?.sample;
    let (rules, pairing) = sample
        .settings
        .map_or((Rules::default(), Pairing::HARD), |settings| (settings.rules, settings.pairing));
    let (rules, pairing) = (arguments.board.rules_or(sample.board, rules)?, arguments.pairing.or(pairing));
    if rules.size() > 3 && sample.settings.is_none() && arguments.board.win.is_none() {
        output::warning(
            "rows do not tell the length of a line, so 3 is assumed; pass --win if it is another",
        );
    }
    let most_games = sample.counts.iter().map(|counts| counts.games).max().unwrap_or(0);
    let fit = Examiner::new(rules, pairing, most_games)?.examine(&sample);
    output::print(&match arguments.format {
        TableOrJson::Json => fit.to_json(),
        TableOrJson::Table => {
            format!("{rules}; {pairing}\n{}\n\n{}\n{}", basis(&fit), comparison(&fit), conclusion(&fit))
        }
    })?;
    Ok(if fit.fits() { ExitCode::SUCCESS } else { DOES_NOT_FIT.into() })
}

fn basis(fit: &Fit) -> String {
    fit.simulated.map_or("X's wins are tested against the exact odds.".to_owned(), |games| {
        let games = counted(games, "game");
        format!("This board has no exact odds: X's wins are tested against a seeded simulation\nof {games} per field, as two samples.")
    })
}

fn comparison(fit: &Fit) -> String {
    let expected_wins =
        fit.seen.iter().zip(&fit.expected).map(|(seen, rate)| match seen.trials as f64 * rate {
            few @ ..1000.0 => format!("{few:.1}"),
            many => grouped(many.round() as u64),
        });
    let rates =
        fit.seen.iter().map(|seen| if seen.trials > 0 { percent(seen.rate(), 1) } else { "-".to_owned() });
    (Table::default())
        .column("field", Right, (0..fit.seen.len()).map(|field| field.to_string()))
        .column("games", Right, fit.seen.iter().map(|seen| grouped(seen.trials)))
        .column("wins", Right, fit.seen.iter().map(|seen| grouped(seen.hits)))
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
