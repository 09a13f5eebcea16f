//! Exact odds, as they are printed.

use super::caption;
use super::format::{Part, View};
use super::row::Row;
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::analysis::{Analysis, Metric, Standing};
use crate::formats::odds;
use crate::odds::Solution;
use crate::text::{capitalised, percent};

/// The table shows a percentage with this many decimals.
const DECIMALS: usize = 3;

/// A solution is printed together with the analysis of its odds.
impl View for (&Solution, &Analysis) {
    fn json(&self) -> String {
        let (solution, analysis) = *self;
        odds::to_json(solution, analysis)
    }

    fn csv(&self) -> String {
        let (solution, _) = *self;
        odds::to_csv(solution)
    }

    fn page(&self) -> Vec<Part> {
        let (solution, analysis) = *self;
        let verdict = analysis.verdict();
        let mut page = vec![
            Part::Answer {
                settings: caption::of_odds(&solution.question, solution.pairing),
                verdict: verdict.sentence_with_advice(),
            },
            Part::Table(table(solution, analysis)),
        ];
        let verdict_by =
            |metric| Analysis::of_odds(&analysis.openings, &solution.odds, metric).verdict();
        if let Some(clause) = verdict.best_by_other_metrics(verdict_by) {
            page.push(Part::Text(capitalised(&clause)));
        }
        page
    }
}

fn table(solution: &Solution, analysis: &Analysis) -> Table {
    let rows = Row::per_field(analysis);
    let names = rows.iter().map(|row| row.name.clone());
    let mut table = Table::default().column("field", Right, names);
    table = with_chances(table, solution);

    // The win rate would only repeat the first chance.
    if analysis.metric != Metric::Wins {
        let estimates = analysis.estimates.iter().flatten();
        let rates = estimates.map(|estimate| percent(estimate.rate, DECIMALS));
        table = table.column(analysis.metric.rate_name(), Right, rates);
    }

    let perfect_play = solution
        .perfect_play
        .iter()
        .map(|outcome| outcome.name().to_owned());
    table = table.column("perfect play", Left, perfect_play);

    // Whatever does not lead is behind, and to say so would take every row past 80 columns.
    let marks = rows.iter().map(|row| match row.standing {
        Some(Standing::Leading) => row.standing_cell(),
        _ => String::new(),
    });
    table.column("", Left, marks)
}

/// Adds a column for the chance of each outcome, with its fraction beside it if that is known.
fn with_chances(mut table: Table, solution: &Solution) -> Table {
    let player = solution.question.openings().player();
    let opponent = player.opponent();
    // The fractions of a field are in this order: win, draw, loss.
    let headings = [
        &format!("{player} wins"),
        "draw",
        &format!("{opponent} wins"),
    ];
    for (outcome, heading) in headings.into_iter().enumerate() {
        let chances = solution
            .odds
            .iter()
            .map(|odds| [odds.win, odds.draw, odds.loss])
            .map(|chances| percent(chances[outcome], DECIMALS));
        table = table.column(heading, Right, chances);

        if let Some(fractions) = &solution.fractions {
            let cells = fractions.iter().map(|field| field[outcome].to_string());
            table = table.column("", Left, cells);
        }
    }
    table
}
