//! Exact odds as JSON and CSV.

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

#[derive(Serialize)]
struct OddsEntry {
    field: usize,
    p_win: f64,
    p_draw: f64,
    p_loss: f64,
    perfect_play: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    fractions: Option<Fractions>,
}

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
    solution
        .odds
        .iter()
        .enumerate()
        .map(|(field, odds)| OddsEntry {
            field,
            p_win: odds.win,
            p_draw: odds.draw,
            p_loss: odds.loss,
            perfect_play: solution.perfect_play[field].name(),
            fractions: solution.fractions.as_ref().map(|fractions| {
                let [win, draw, loss] = fractions[field].map(|fraction| fraction.to_string());
                Fractions { win, draw, loss }
            }),
        })
}
