//! The exact odds of every opening, as JSON and CSV.

use num_rational::Ratio;
use serde::{Deserialize, Serialize};

use super::damage::{Damage, by_name, check_mirrors_agree};
use super::encode;
use super::question::{QuestionKeys, VERSION};
use crate::analysis::{Analysis, Metric};
use crate::answer::{ExactOdds, Fractions};
use crate::bots::{BotKind, Pairing};
use crate::odds::Odds;
use crate::order;
use crate::prove::Value;

/// Two chances that differ by no more than this are the same but for rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Serialize, Deserialize)]
pub(super) struct OddsDocument {
    version: u64,
    #[serde(flatten)]
    question: QuestionKeys,
    x: String,
    o: String,
    metric: String,
    fields: Vec<OddsEntry>,
    /// It follows from the others, and so is not read.
    #[serde(skip_deserializing)]
    best: Vec<usize>,
}

/// The odds of one opening, as the player who takes it sees them.
#[derive(Serialize, Deserialize)]
struct OddsEntry {
    field: usize,
    p_win: f64,
    p_draw: f64,
    p_loss: f64,
    /// How the game ends if both sides play perfectly.
    perfect_play: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fractions: Option<Fractions>,
}

impl OddsDocument {
    pub(super) fn of(exact: &ExactOdds) -> Self {
        let analysis = Analysis::of_odds(exact.question.openings(), &exact.odds, exact.metric);
        Self {
            version: VERSION,
            question: QuestionKeys::of(&exact.question),
            x: exact.pairing.x.name().to_owned(),
            o: exact.pairing.o.name().to_owned(),
            metric: exact.metric.name().to_owned(),
            fields: entries(exact).collect(),
            best: analysis.best.indices(),
        }
    }

    fn per_field<T>(&self, read: fn(&OddsEntry) -> Result<T, Damage>) -> Result<Vec<T>, Damage> {
        self.fields.iter().map(read).collect()
    }
}

pub(super) fn to_csv(exact: &ExactOdds) -> String {
    let mut header = vec!["field", "p_win", "p_draw", "p_loss", "perfect_play"];
    if exact.fractions.is_some() {
        header.extend(["fractions.win", "fractions.draw", "fractions.loss"]);
    }
    encode::to_csv(&header, entries(exact))
}

fn entries(exact: &ExactOdds) -> impl Iterator<Item = OddsEntry> {
    let fields = exact.question.fields().iter().enumerate();
    fields.map(|(place, field)| OddsEntry {
        field: field.index(),
        p_win: exact.odds[place].win,
        p_draw: exact.odds[place].draw,
        p_loss: exact.odds[place].loss,
        perfect_play: exact.perfect_play[place].name().to_owned(),
        fractions: exact.fractions.as_ref().map(|all| all[place].clone()),
    })
}

pub(super) fn parse(json: &[u8]) -> Result<ExactOdds, Damage> {
    let mut document: OddsDocument = serde_json::from_slice(json)?;
    order::sort_by_key(&mut document.fields, |entry| entry.field);
    let fields: Vec<usize> = document.fields.iter().map(|entry| entry.field).collect();
    document.question.check_fields(document.version, &fields)?;
    let question = document.question.question(&fields)?;
    let board = question.rules().board();
    if !board.is_small() {
        return Err(Damage::Contradiction(format!(
            "there are no exact odds for the {board} board"
        )));
    }

    let odds = document.per_field(OddsEntry::odds)?;
    let openings = question.openings();
    check_mirrors_agree(openings, &odds, "chances", |one, other| {
        !is_close(one.win, other.win) || !is_close(one.draw, other.draw)
    })?;
    let perfect_play = document.per_field(OddsEntry::perfect_play)?;
    check_mirrors_agree(openings, &perfect_play, "perfect play", Value::ne)?;
    let has_fractions = document
        .fields
        .iter()
        .any(|entry| entry.fractions.is_some());
    let fractions = has_fractions.then(|| document.per_field(OddsEntry::fractions));
    Ok(ExactOdds {
        question,
        pairing: Pairing {
            x: bot_named(&document.x)?,
            o: bot_named(&document.o)?,
        },
        metric: by_name(&document.metric, Metric::ALL, Metric::name, "a metric")?,
        odds,
        fractions: fractions.transpose()?,
        perfect_play,
    })
}

fn bot_named(name: &str) -> Result<BotKind, Damage> {
    by_name(
        name,
        BotKind::ALL,
        BotKind::name,
        "a bot that this version knows",
    )
}

impl OddsEntry {
    fn odds(&self) -> Result<Odds, Damage> {
        let chances = [self.p_win, self.p_draw, self.p_loss];
        let has_negative = chances.iter().any(|&chance| chance < 0.0);
        if has_negative || !is_close(chances.iter().sum(), 1.0) {
            return Err(Damage::Contradiction(format!(
                "the chances of field {} are not shares that add up to 1",
                self.field
            )));
        }
        Ok(Odds {
            win: self.p_win,
            draw: self.p_draw,
            loss: self.p_loss,
        })
    }

    fn fractions(&self) -> Result<Fractions, Damage> {
        let read = |texts: &Fractions| {
            Some(Fractions {
                win: fraction_of(self.p_win, &texts.win)?,
                draw: fraction_of(self.p_draw, &texts.draw)?,
                loss: fraction_of(self.p_loss, &texts.loss)?,
            })
        };
        self.fractions.as_ref().and_then(read).ok_or_else(|| {
            Damage::Contradiction(format!(
                "the fractions of field {} are missing, or are not its chances",
                self.field
            ))
        })
    }

    fn perfect_play(&self) -> Result<Value, Damage> {
        by_name(
            &self.perfect_play,
            &Value::SETTLED,
            Value::name,
            "win, draw or loss",
        )
    }
}

/// `text` in its lowest terms, if it is a fraction such as `3/10` that has the value `chance`.
fn fraction_of(chance: f64, text: &str) -> Option<String> {
    let fraction: Ratio<u64> = text.parse().ok()?;
    let value = *fraction.numer() as f64 / *fraction.denom() as f64;
    is_close(value, chance).then(|| fraction.to_string())
}

fn is_close(one: f64, other: f64) -> bool {
    (one - other).abs() <= ROUNDING
}
