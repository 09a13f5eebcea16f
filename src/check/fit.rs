//! The result of checking one file, and its JSON.

use serde::Serialize;

use super::diagnosis::{Cause, Diagnosis, NotRuledOut};
use super::goodness_of_fit::SIGNIFICANCE_LEVEL;
use crate::analysis::Metric;
use crate::answer::ExactOdds;
use crate::bots::Pairing;
use crate::experiment::Counts;
use crate::formats::REPORT_VERSION;
use crate::odds::Odds;
use crate::prove::Value;
use crate::rules::{FieldSet, Rules};

/// How well a file agrees with a correct program, and what follows from that.
pub(crate) struct Fit {
    pub(crate) rules: Rules,
    pub(crate) pairing: Pairing,
    /// At most this share of a correct program's files would be as far off as this one.
    pub(crate) p_value: f64,
    /// What the file holds.
    pub(crate) counts: Counts,
    /// The correct program's odds for each opening field.
    pub(crate) expected: Vec<Odds>,
    /// The games per field of the simulation that gave `expected`, or `None` if the odds are exact.
    pub(crate) simulated_games: Option<u64>,
    /// The fields whose counts are off. It is empty if the file fits.
    pub(crate) fields_off: FieldSet,
    /// Why the file does not fit. It has no causes if the file fits.
    pub(crate) diagnosis: Diagnosis,
    /// The mistakes that the file is too short to show. It is empty if the file does not fit.
    pub(crate) not_ruled_out: Vec<NotRuledOut>,
}

impl Fit {
    /// Whether a correct program can have written the file.
    pub(crate) fn fits(&self) -> bool {
        self.p_value >= SIGNIFICANCE_LEVEL
    }

    /// The odds of the correct program, which stand for exact ones even if they were simulated.
    pub(crate) fn correct_odds(&self) -> ExactOdds {
        ExactOdds {
            question: self.rules.into(),
            pairing: self.pairing,
            metric: Metric::Wins,
            odds: self.expected.clone(),
            fractions: None,
            perfect_play: vec![Value::Open; self.expected.len()],
        }
    }

    pub(crate) fn document(&self) -> FitDocument {
        let causes = &self.diagnosis.causes;
        let fields = self
            .counts
            .tallies()
            .iter()
            .zip(&self.expected)
            .enumerate()
            .map(|(field, (tally, odds))| FieldDocument {
                field,
                games: tally.games(),
                wins: tally.wins,
                p_win: odds.win,
            })
            .collect();
        FitDocument {
            version: Some(REPORT_VERSION),
            fits: Some(self.fits()),
            board_inferred: self.counts.stated().is_board_inferred,
            p_value: Some(self.p_value),
            diagnosis: causes.iter().map(Cause::text).collect(),
            causes: causes.iter().map(CauseDocument::of).collect(),
            not_ruled_out: self.not_ruled_out.clone(),
            simulated_games: self.simulated_games,
            fields,
        }
    }
}

/// The JSON of a [`Fit`]. A file that could not be read gets the default, which has the same keys
/// with empty values.
#[derive(Default, Serialize)]
pub(crate) struct FitDocument {
    version: Option<u64>,
    fits: Option<bool>,
    board_inferred: bool,
    p_value: Option<f64>,
    diagnosis: Vec<String>,
    causes: Vec<CauseDocument>,
    not_ruled_out: Vec<NotRuledOut>,
    simulated_games: Option<u64>,
    fields: Vec<FieldDocument>,
}

impl FitDocument {
    /// The JSON of a file that does not fit for this `cause`, whatever its counts.
    pub(super) fn of_cause(cause: &Cause) -> Self {
        Self {
            version: Some(REPORT_VERSION),
            fits: Some(false),
            p_value: Some(0.0),
            diagnosis: vec![cause.text()],
            causes: vec![CauseDocument::of(cause)],
            ..Self::default()
        }
    }
}

/// The JSON of a [`Cause`].
#[derive(Serialize)]
struct CauseDocument {
    id: &'static str,
    text: String,
}

impl CauseDocument {
    fn of(cause: &Cause) -> Self {
        Self {
            id: cause.id,
            text: cause.text(),
        }
    }
}

/// The JSON of one opening field.
#[derive(Serialize)]
struct FieldDocument {
    field: usize,
    games: u64,
    wins: u64,
    p_win: f64,
}
