//! The table of exact odds.

use super::format::Part;
use super::row::standing_cell;
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::analysis::{Metric, Standing};
use crate::answer::{Answer, ExactOdds};
use crate::text::{capitalised, percent};

/// A table shows an exact percentage with this many decimals.
pub(super) const DECIMALS: usize = 3;

/// What follows the sentence of an `answer` that rests on these `exact` odds.
pub(super) fn parts(answer: &Answer, exact: &ExactOdds) -> Vec<Part> {
    let mut parts = vec![Part::Table(table(answer, exact))];
    let verdict_by = |metric| answer.evidence().analysed_by(metric).verdict();
    if let Some(verdict) = answer.verdict()
        && let Some(clause) = verdict.best_by_other_metrics(verdict_by)
    {
        parts.push(Part::Text(capitalised(&clause)));
    }
    parts
}

fn table(answer: &Answer, exact: &ExactOdds) -> Table {
    let fields = exact.question.fields();
    let board = answer.openings().board();
    let names = fields.iter().map(|field| board.label(field));
    let mut table = with_chances(Table::default().column("field", Right, names), exact);

    // The win rate would only repeat the first chance.
    if exact.metric != Metric::Wins {
        let estimates = answer.analysis().estimates.iter().flatten();
        let rates = estimates.map(|estimate| percent(estimate.rate, DECIMALS));
        table = table.column(exact.metric.rate_name(), Right, rates);
    }

    let perfect_play = exact.perfect_play.iter().map(|value| value.meaning());
    table = table.column("perfect play", Left, perfect_play);

    // Whatever does not lead is behind, and to say so would take every row past 80 columns.
    let standings = fields.iter().map(|field| answer.standing(field.into()));
    let leads =
        standings.map(|standing| standing.filter(|&standing| standing == Standing::Leading));
    table.column("", Left, leads.map(standing_cell))
}

/// Adds a column for the chance of each outcome, with its fraction beside it if that is known.
fn with_chances(mut table: Table, exact: &ExactOdds) -> Table {
    let player = exact.question.openings().player();
    let opponent = player.opponent();
    let headings = [
        &format!("{player} wins"),
        "draw",
        &format!("{opponent} wins"),
    ];
    for (outcome, heading) in headings.into_iter().enumerate() {
        let chances = exact
            .odds
            .iter()
            .map(|odds| [odds.win, odds.draw, odds.loss][outcome]);
        table = table.column(
            heading,
            Right,
            chances.map(|chance| percent(chance, DECIMALS)),
        );

        if let Some(fractions) = &exact.fractions {
            let cells = fractions
                .iter()
                .map(|field| [&field.win, &field.draw, &field.loss][outcome]);
            table = table.column("", Left, cells.cloned());
        }
    }
    table
}
