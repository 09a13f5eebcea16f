//! What `check` found, and its JSON.

use serde::Serialize;

use super::mistakes::Mistake;
use super::model::FALSE_ALARMS;
use crate::formats::{FORMAT_VERSION, to_json};
use crate::sim::Tally;

pub(crate) struct Fit {
    pub(crate) p_value: f64,
    pub(crate) seen: Vec<Tally>,
    /// The chance of a win per field.
    pub(crate) expected: Vec<f64>,
    /// Games per field, where `expected` comes from a simulation.
    pub(crate) simulated: Option<u64>,
    /// If the file does not fit: the mistakes that would explain it.
    pub(crate) diagnosis: Vec<Mistake>,
    /// If it fits: the mistakes that it is too short to rule out.
    pub(crate) open: Vec<OpenMistake>,
}

pub(crate) struct OpenMistake {
    pub(crate) mistake: Mistake,
    /// Games per field that would show it. None if it is not modelled on this board, or too slight
    /// for our own simulation to see.
    pub(crate) games_needed: Option<u64>,
}

impl Fit {
    pub(crate) fn fits(&self) -> bool {
        self.p_value >= FALSE_ALARMS
    }

    pub(crate) fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct FitDocument {
            version: u64,
            fits: bool,
            p_value: f64,
            diagnosis: Vec<String>,
            not_ruled_out: Vec<Open>,
            simulated_games: Option<u64>,
            fields: Vec<FitEntry>,
        }
        #[derive(Serialize)]
        struct Open {
            mistake: String,
            games_needed: Option<u64>,
        }
        #[derive(Serialize)]
        struct FitEntry {
            field: usize,
            games: u64,
            wins: u64,
            p_win: f64,
        }
        let open =
            |open: &OpenMistake| Open { mistake: open.mistake.name(), games_needed: open.games_needed };
        to_json(&FitDocument {
            version: FORMAT_VERSION,
            fits: self.fits(),
            p_value: self.p_value,
            diagnosis: self.diagnosis.iter().map(|mistake| mistake.advice()).collect(),
            not_ruled_out: self.open.iter().map(open).collect(),
            simulated_games: self.simulated,
            fields: (self.seen.iter().zip(&self.expected).enumerate())
                .map(|(field, (seen, &p_win))| FitEntry {
                    field,
                    games: seen.games(),
                    wins: seen.wins,
                    p_win,
                })
                .collect(),
        })
    }
}
