//! The report on the exact odds of two built-in bots.

use serde::Serialize;

use super::standing::{Standing, leaders};
use super::{FORMAT_VERSION, csv_cell, to_json, verdict};
use crate::bot::{BotKind, Pairing};
use crate::rules::{Board, Field, FieldSet, Outcome, Position, Rules};
use crate::solve::{BuiltIn, ExactError, Fraction, Odds, Perfect, Solver};
use crate::stats::{Estimate, Metric};
use crate::text::capitalised;

/// Rates closer than this differ by rounding alone.
const TIE: f64 = 1e-12;

pub(crate) struct ExactReport {
    rules: Rules,
    pairing: Pairing,
    pub(crate) odds: Vec<Odds>,
    /// Win, draw and loss per field, up to 3x3.
    pub(crate) fractions: Option<Vec<[Fraction; 3]>>,
    pub(crate) perfect_play: Vec<Outcome>,
    pub(crate) standing: Standing,
}

#[derive(Serialize)]
struct Document {
    version: u64,
    size: usize,
    win: usize,
    at_least: bool,
    x: BotKind,
    o: BotKind,
    metric: Metric,
    fields: Vec<Entry>,
    best: Vec<usize>,
}

#[derive(Serialize)]
struct Entry {
    field: usize,
    p_win: f64,
    p_draw: f64,
    p_loss: f64,
    perfect_play: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    fractions: Option<Fractions>,
}

#[derive(Serialize)]
struct Fractions {
    win: String,
    draw: String,
    loss: String,
}

impl ExactReport {
    pub(crate) fn new(rules: Rules, pairing: Pairing, metric: Metric) -> Result<Self, ExactError> {
        let (board, bots) = (rules.board(), BuiltIn::new(rules, pairing)?);
        let solver = Solver::for_built_in(rules, &bots)?;
        let odds = solver.odds()?;
        let fractions = (board <= Board::CLASSIC).then(|| solver.fractions()).transpose()?;
        let (perfect, empty) = (Perfect::new(rules)?, Position::empty(rules));
        let estimate = |field: Field| Estimate::certain(rate(odds[field.index()], metric));
        let best = best(board, &odds, metric);
        let classes =
            board.mirror_classes().into_iter().map(|class| (class.fields.first().map(estimate), class));
        let standing = Standing {
            board,
            metric,
            exact: true,
            estimates: board.fields().map(estimate).map(Some).collect(),
            classes: classes.map(|(estimate, class)| (class, estimate)).collect(),
            best,
            contenders: best,
            caption: format!("{rules}; {pairing}; exact odds"),
        };
        let perfect_play = board.fields().map(|field| perfect.value_of(&empty, field)).collect();
        Ok(Self { rules, pairing, odds, fractions, perfect_play, standing })
    }

    pub(crate) fn other_measures(&self) -> Option<String> {
        let best_by = |metric: Metric| best(self.rules.board(), &self.odds, metric);
        verdict::other_measures(self.standing.metric, best_by).map(|clause| capitalised(&clause))
    }

    pub(crate) fn to_json(&self) -> String {
        to_json(&Document {
            version: FORMAT_VERSION,
            size: self.rules.size(),
            win: self.rules.win(),
            at_least: self.rules.at_least(),
            x: self.pairing.x,
            o: self.pairing.o,
            metric: self.standing.metric,
            fields: self.entries().collect(),
            best: self.standing.best.indices(),
        })
    }

    /// The keys of `fields`, then a row per field.
    pub(crate) fn csv_rows(&self) -> Vec<Vec<String>> {
        let mut header = vec!["field", "p_win", "p_draw", "p_loss", "perfect_play"];
        if self.fractions.is_some() {
            header.extend(["fractions.win", "fractions.draw", "fractions.loss"]);
        }
        let row = |entry: Entry| {
            let mut cells = vec![csv_cell(entry.field)];
            cells.extend([entry.p_win, entry.p_draw, entry.p_loss].map(csv_cell));
            cells.push(csv_cell(entry.perfect_play));
            cells.extend(
                entry.fractions.into_iter().flat_map(|Fractions { win, draw, loss }| [win, draw, loss]),
            );
            cells
        };
        std::iter::once(header.into_iter().map(String::from).collect())
            .chain(self.entries().map(row))
            .collect()
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.odds.iter().enumerate().map(|(field, odds)| Entry {
            field,
            p_win: odds.win,
            p_draw: odds.draw,
            p_loss: odds.loss,
            perfect_play: self.perfect_play[field],
            fractions: self.fractions.as_ref().map(|fractions| {
                let [win, draw, loss] = fractions[field].map(|fraction| fraction.to_string());
                Fractions { win, draw, loss }
            }),
        })
    }
}

fn rate(odds: Odds, metric: Metric) -> f64 {
    (odds.win + odds.draw * metric.draw_value()).min(1.0)
}

fn best(board: Board, odds: &[Odds], metric: Metric) -> FieldSet {
    leaders(board, |field| rate(odds[field.index()], metric), TIE)
}
