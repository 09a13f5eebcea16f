//! What `check` found, and its JSON.

use serde::Serialize;

use super::test::FALSE_ALARMS;
use crate::bots::Pairing;
use crate::formats::FORMAT_VERSION;
use crate::rules::{FieldSet, Rules};
use crate::sim::Tally;
use crate::solve::Odds;
use crate::text::capitalised;

pub(crate) struct Fit {
    pub(crate) rules: Rules,
    pub(crate) pairing: Pairing,
    /// At most this share of honest files is so far off.
    pub(crate) p_value: f64,
    pub(crate) seen: Vec<Tally>,
    pub(crate) knows_draws: bool,
    pub(crate) expected: Vec<Odds>,
    /// Games per field, where `expected` comes from a simulation.
    pub(crate) simulated: Option<u64>,
    /// If the file does not fit: the fields that are off, and what would explain it, likeliest first.
    pub(crate) off: FieldSet,
    pub(crate) causes: Vec<Cause>,
    /// Whether the first cause clearly beats the rest.
    pub(crate) is_clear: bool,
    /// If it fits: the mistakes that it is too short to rule out.
    pub(crate) open: Vec<OpenMistake>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Cause {
    pub(crate) id: &'static str,
    pub(crate) text: String,
}

impl Cause {
    pub(super) fn new(id: &'static str, name: &str, remedy: &str) -> Self {
        Self {
            id,
            text: format!("{}: {remedy}.", capitalised(name)),
        }
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct OpenMistake {
    pub(crate) mistake: String,
    /// Games per field that would show it. None if it is not modelled on this board, or too slight
    /// for our own simulation to see.
    pub(crate) games_needed: Option<u64>,
}

/// Its default stands for a file that could not be read.
#[derive(Default, Serialize)]
pub(crate) struct FitDocument {
    version: Option<u64>,
    fits: Option<bool>,
    p_value: Option<f64>,
    diagnosis: Vec<String>,
    causes: Vec<Cause>,
    not_ruled_out: Vec<OpenMistake>,
    simulated_games: Option<u64>,
    fields: Vec<FitEntry>,
}

#[derive(Serialize)]
struct FitEntry {
    field: usize,
    games: u64,
    wins: u64,
    p_win: f64,
}

impl Fit {
    pub(crate) fn fits(&self) -> bool {
        self.p_value >= FALSE_ALARMS
    }

    pub(crate) fn document(&self) -> FitDocument {
        FitDocument {
            version: Some(FORMAT_VERSION),
            fits: Some(self.fits()),
            p_value: Some(self.p_value),
            diagnosis: self.causes.iter().map(|cause| cause.text.clone()).collect(),
            causes: self.causes.clone(),
            not_ruled_out: self.open.clone(),
            simulated_games: self.simulated,
            fields: (self.seen.iter().zip(&self.expected).enumerate())
                .map(|(field, (seen, odds))| FitEntry {
                    field,
                    games: seen.games(),
                    wins: seen.wins,
                    p_win: odds.win,
                })
                .collect(),
        }
    }
}
