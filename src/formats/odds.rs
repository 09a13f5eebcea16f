//! Writes the exact odds of every opening as JSON and CSV.

use serde::Serialize;

use super::encode;
use super::question::{QuestionKeys, version_for};
use crate::analysis::Analysis;
use crate::odds::Solution;
use crate::rules::Field;

#[derive(Serialize)]
struct OddsDocument {
    version: u64,
    #[serde(flatten)]
    question: QuestionKeys,
    x: &'static str,
    o: &'static str,
    metric: &'static str,
    fields: Vec<OddsEntry>,
    best: Vec<usize>,
}

/// The odds of one opening, as the player who takes it sees them.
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

/// The same odds as fractions such as `3/10`. They are known only up to 9 fields.
#[derive(Serialize)]
struct Fractions {
    win: String,
    draw: String,
    loss: String,
}

pub(crate) fn to_json(solution: &Solution, analysis: &Analysis) -> String {
    encode::to_json(&OddsDocument {
        version: version_for(solution.question.openings()),
        question: QuestionKeys::of(&solution.question),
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
    let fields = solution.question.fields().iter().enumerate();
    fields.map(|(place, field)| entry(solution, place, field))
}

/// The entry of the start field that has this `place` in the lists of `solution`.
fn entry(solution: &Solution, place: usize, field: Field) -> OddsEntry {
    let odds = &solution.odds[place];
    let fractions = solution.fractions.as_ref().map(|by_field| {
        let [win, draw, loss] = by_field[place];
        Fractions {
            win: win.to_string(),
            draw: draw.to_string(),
            loss: loss.to_string(),
        }
    });
    OddsEntry {
        field: field.index(),
        p_win: odds.win,
        p_draw: odds.draw,
        p_loss: odds.loss,
        perfect_play: solution.perfect_play[place].name(),
        fractions,
    }
}
