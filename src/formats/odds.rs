//! Writes the exact odds of every opening as JSON and CSV.

use serde::Serialize;

use super::encode::{self, FORMAT_VERSION};
use crate::analysis::Analysis;
use crate::solve::Solution;

#[derive(Serialize)]
struct OddsDocument {
    version: u64,
    size: usize,
    win: usize,
    at_least: bool,
    x: &'static str,
    o: &'static str,
    metric: &'static str,
    fields: Vec<OddsEntry>,
    best: Vec<usize>,
}

/// The odds of one opening, as X sees them.
#[derive(Serialize)]
struct OddsEntry {
    field: usize,
    p_win: f64,
    p_draw: f64,
    p_loss: f64,
    /// How the game ends if both sides play perfectly.
    perfect_play: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    fractions: Option<Fractions>,
}

/// The same odds as fractions such as `3/10`. They are known only up to 3x3.
#[derive(Serialize)]
struct Fractions {
    win: String,
    draw: String,
    loss: String,
}

pub(crate) fn to_json(solution: &Solution, analysis: &Analysis) -> String {
    encode::to_json(&OddsDocument {
        version: FORMAT_VERSION,
        size: solution.rules.size(),
        win: solution.rules.win(),
        at_least: solution.rules.at_least(),
        x: solution.pairing.x.name(),
        o: solution.pairing.o.name(),
        metric: analysis.metric.name(),
        fields: entries(solution).collect(),
        best: analysis.best.indices(),
    })
}

pub(crate) fn to_csv(solution: &Solution) -> String {
    let mut header = vec!["field", "p_win", "p_draw", "p_loss", "perfect_play"];
    if solution.fractions.is_some() {
        header.extend(["fractions.win", "fractions.draw", "fractions.loss"]);
    }
    encode::to_csv(&header, entries(solution))
}

fn entries(solution: &Solution) -> impl Iterator<Item = OddsEntry> {
    (0..solution.odds.len()).map(|field| entry(solution, field))
}

fn entry(solution: &Solution, field: usize) -> OddsEntry {
    let odds = &solution.odds[field];
    let fractions = solution.fractions.as_ref().map(|by_field| {
        let [win, draw, loss] = by_field[field];
        Fractions {
            win: win.to_string(),
            draw: draw.to_string(),
            loss: loss.to_string(),
        }
    });
    OddsEntry {
        field,
        p_win: odds.win,
        p_draw: odds.draw,
        p_loss: odds.loss,
        perfect_play: solution.perfect_play[field].name(),
        fractions,
    }
}
