//! The report on one checked file: how it compares with a correct program, and what to do about it.

use super::caption;
use super::format::{Part, View};
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::check::{Batch, Cause, Diagnosis, Fit, is_the_course};
use crate::formats::to_json;
use crate::odds::Odds;
use crate::sim::Tally;
use crate::text::{counted, grouped, percent};

/// A file that fits with a p-value below this is said to fit only just.
const NARROW_PASS: f64 = 0.02;

/// Smaller p-values are reported as this one.
const MIN_REPORTED_P_VALUE: f64 = 1e-9;

/// An expected count is shown with a decimal if it is below this.
const WHOLE_COUNTS_FROM: f64 = 1000.0;

/// The full report on a file that was checked on its own.
pub(crate) struct FitReport<'a> {
    pub(crate) fit: &'a Fit,
    /// The batch that holds only this file. It gives the CSV, which is the same for one file as for
    /// many.
    pub(crate) batch: &'a Batch,
}

impl View for FitReport<'_> {
    fn json(&self) -> String {
        to_json(&self.fit.document())
    }

    fn csv(&self) -> String {
        self.batch.csv()
    }

    fn page(&self) -> Vec<Part> {
        let fit = self.fit;
        let mut page = vec![
            Part::Text(format!("{}\n{}", fit.caption(), method(fit))),
            Part::Table(comparison_table(fit)),
            Part::Text(format!("{}\n{}", fit.verdict(), conclusion(fit))),
        ];
        if !fit.not_ruled_out.is_empty() {
            page.push(Part::Table(not_ruled_out_table(fit)));
        }
        page.push(Part::Text(way_to_the_board(fit)));
        page
    }
}

impl Fit {
    /// Names the rules and the bots that the file was tested against.
    pub(crate) fn caption(&self) -> String {
        let rules = caption::of_board(self.rules, self.counts.stated().is_board_inferred);
        format!("{rules}; {}", self.pairing)
    }

    /// A sentence that says whether the file fits. It gives the p-value only if that is small.
    pub(crate) fn verdict(&self) -> String {
        if self.p_value >= NARROW_PASS {
            return "The file fits: its counts are within the chance of a correct program."
                .to_owned();
        }
        let rarity = rarity(self.p_value);
        if self.fits() {
            return format!("The file fits, but only just: {rarity}.");
        }
        match self.diagnosis.causes.first() {
            // Such a file is not rejected for being far off, so the rarity would mislead.
            Some(cause) if cause.describes_the_file() => "The file does not fit.".to_owned(),
            _ => format!("The file does not fit: {rarity}."),
        }
    }

    /// Says how the bots and the win check of the program can be tested, as a part of a sentence.
    pub(super) fn way_to_test(&self) -> &'static str {
        if is_the_course(self.rules, self.pairing) {
            "try your functions on every board with the course.c that `ttt-stats harness` writes"
        } else {
            "log the moves of each game, and give the log to `ttt-stats check --moves`"
        }
    }
}

/// Puts a p-value into words, rounded up to a power of ten.
fn rarity(p_value: f64) -> String {
    let exponent = -p_value.max(MIN_REPORTED_P_VALUE).log10();
    let runs = 10_f64.powf(exponent.floor()) as u64;
    format!(
        "a correct program is this far off in at most 1 run in {}",
        grouped(runs)
    )
}

/// Says which counts were tested, and against what.
fn method(fit: &Fit) -> String {
    let counts = if fit.counts.knows_draws() {
        "X's wins, draws and losses"
    } else {
        "X's wins"
    };
    match fit.simulated_games {
        None => format!("{counts} are tested against the exact odds."),
        Some(games) => format!(
            "This board has no exact odds: {counts} are tested against a seeded simulation\n\
             of {} per field, as two samples.",
            counted(games, "game")
        ),
    }
}

/// The observed counts of each field beside the expected ones.
fn comparison_table(fit: &Fit) -> Table {
    let board = fit.rules.board();
    let labels = board.fields().map(|field| board.label(field));
    let games = cells(fit, |tally, _| grouped(tally.games()));
    let wins = cells(fit, |tally, _| grouped(tally.wins));
    let expected_wins = cells(fit, |tally, odds| expected_count(tally, odds.win));
    let mut table = Table::default().column("field", Right, labels);
    if !board.is_small() {
        // The file has numbers, and so have the causes that quote it.
        let numbers = board.fields().map(|field| field.to_string());
        table = table.column("number", Right, numbers);
    }
    table = table
        .column("games", Right, games)
        .column("wins", Right, wins)
        .column("expected", Right, expected_wins);

    if fit.counts.knows_draws() {
        let draws = cells(fit, |tally, _| grouped(tally.draws));
        let expected_draws = cells(fit, |tally, odds| expected_count(tally, odds.draw));
        table = table
            .column("draws", Right, draws)
            .column("expected", Right, expected_draws);
    }

    let win_rates = cells(fit, |tally, _| win_rate(tally));
    let expected_win_rates = cells(fit, |_, odds| percent(odds.win, 1));
    let remarks = board.fields().map(|field| {
        if fit.fields_off.contains(field) {
            "off".to_owned()
        } else {
            String::new()
        }
    });
    table
        .column("win rate", Right, win_rates)
        .column("expected", Right, expected_win_rates)
        .column("", Left, remarks)
}

/// Makes a cell for each field from its observed counts and its expected odds.
fn cells(fit: &Fit, cell: impl Fn(Tally, Odds) -> String) -> Vec<String> {
    fit.counts
        .tallies()
        .iter()
        .zip(&fit.expected)
        .map(|(&tally, &odds)| cell(tally, odds))
        .collect()
}

/// How often a result with this `chance` is expected among the games of `tally`.
fn expected_count(tally: Tally, chance: f64) -> String {
    let count = tally.games() as f64 * chance;
    if count < WHOLE_COUNTS_FROM {
        format!("{count:.1}")
    } else {
        grouped(count.round() as u64)
    }
}

fn win_rate(tally: Tally) -> String {
    if tally.games() == 0 {
        return "-".to_owned();
    }
    percent(tally.win_rate(), 1)
}

/// The text after the verdict: why the file does not fit, or how much it proves that it does.
fn conclusion(fit: &Fit) -> String {
    if !fit.fits() {
        explanation(&fit.diagnosis)
    } else if fit.not_ruled_out.is_empty() {
        "It rules out the usual mistakes in how games are set up and counted.".to_owned()
    } else {
        "It does not rule out these mistakes; about this many games would show them:".to_owned()
    }
}

/// Lists the causes of a diagnosis.
fn explanation(diagnosis: &Diagnosis) -> String {
    match diagnosis.causes.as_slice() {
        [] => "The counts do not tell why.".to_owned(),
        [only] if only.describes_the_file() => only.text(),
        [fact, others @ ..] if fact.describes_the_file() => {
            let others = bullet_list("The counts also point to this:", others);
            format!("{}\n\n{others}", fact.text())
        }
        [best, ..] if diagnosis.is_clear => {
            bullet_list("The counts point to this:", std::slice::from_ref(best))
        }
        causes => bullet_list("The counts point to one of these:", causes),
    }
}

/// Tells how to get from counts to the board with the faulty move.
fn way_to_the_board(fit: &Fit) -> String {
    format!(
        "Counts cannot show a slip in a bot or in the win check. To find one,\n{}.",
        fit.way_to_test()
    )
}

fn bullet_list(heading: &str, causes: &[Cause]) -> String {
    let mut text = heading.to_owned();
    for cause in causes {
        text += "\n- ";
        text += &cause.text();
    }
    text
}

/// The mistakes that the file is too short to show, each with the games that would show it.
fn not_ruled_out_table(fit: &Fit) -> Table {
    let entries = &fit.not_ruled_out;
    let mistakes = entries.iter().map(|entry| entry.mistake.clone());
    let games = entries.iter().map(|entry| match entry.games_needed {
        Some(games) => grouped(games),
        None => "not known".to_owned(),
    });
    Table::default()
        .column("mistake", Left, mistakes)
        .column("games per field", Right, games)
}
