//! The verdict on one log, and its JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::fault::{Example, Fault};
use crate::bots::Pairing;
use crate::check::diagnosis::Cause;
use crate::formats::REPORT_VERSION;
use crate::formats::move_log::Function;
use crate::rules::{FieldSet, Rules};
use crate::sim::Tally;

/// What was found in a log.
pub(crate) struct Audit {
    pub(crate) rules: Rules,
    /// Whether nothing but the numbers in the log has told the board.
    pub(crate) is_board_inferred: bool,
    pub(crate) pairing: Pairing,
    /// The games of each opening. One that has no result counts as a draw.
    pub(crate) tallies: Vec<Tally>,
    /// The functions that were tried on every board. A log of games alone has none.
    pub(crate) tried: Vec<Function>,
    /// The moves of the games at which a win could be missed.
    pub(crate) wins_due: u64,
    /// Those at which a block could be missed.
    pub(crate) blocks_due: u64,
    /// Those that were picked from several candidates, without a win or a block.
    pub(crate) choices: u64,
    /// A hash that is equal for logs with the same games in the same order.
    pub(crate) fingerprint: u64,
    pub(crate) faults: Vec<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Grade {
    Right,
    Wrong,
    NotTried,
}

impl Grade {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::NotTried => "not tried",
        }
    }
}

impl Audit {
    pub(crate) fn fits(&self) -> bool {
        self.faults.is_empty()
    }

    pub(crate) fn games(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.games()).sum()
    }

    /// The fields on which some game opens.
    pub(crate) fn openings(&self) -> FieldSet {
        let fields = self.rules.board().fields();
        fields
            .filter(|field| self.tallies[field.index()].games() > 0)
            .collect()
    }

    pub(crate) fn faults_of(&self, function: Function) -> impl Iterator<Item = &Fault> {
        self.faults
            .iter()
            .filter(move |fault| fault.function == Some(function))
    }

    pub(crate) fn grade(&self, function: Function) -> Grade {
        if !self.tried.contains(&function) {
            Grade::NotTried
        } else if self.faults_of(function).next().is_some() {
            Grade::Wrong
        } else {
            Grade::Right
        }
    }

    pub(crate) fn document(&self) -> AuditDocument {
        AuditDocument {
            version: REPORT_VERSION,
            fits: self.fits(),
            board_inferred: self.is_board_inferred,
            games: Some(self.games()),
            functions: grades(|function| self.grade(function)),
            faults: self.faults.iter().map(FaultEntry::of).collect(),
        }
    }
}

fn grades(grade: impl Fn(Function) -> Grade) -> BTreeMap<&'static str, Grade> {
    Function::ALL
        .map(|function| (function.id(), grade(function)))
        .into()
}

/// The JSON of an audit.
#[derive(Serialize)]
pub(crate) struct AuditDocument {
    version: u64,
    fits: bool,
    board_inferred: bool,
    games: Option<u64>,
    functions: BTreeMap<&'static str, Grade>,
    faults: Vec<FaultEntry>,
}

impl AuditDocument {
    /// The JSON of a log whose games were not judged, perhaps for a `cause` that is a fault.
    pub(in crate::check) fn unjudged(cause: Option<&Cause>) -> Self {
        let faults = cause.map(Fault::of_cause);
        Self {
            version: REPORT_VERSION,
            fits: false,
            board_inferred: false,
            games: None,
            functions: grades(|_| Grade::NotTried),
            faults: faults.iter().map(FaultEntry::of).collect(),
        }
    }
}

#[derive(Serialize)]
struct FaultEntry {
    id: &'static str,
    function: Option<&'static str>,
    count: u64,
    text: String,
    example: Option<ExampleEntry>,
}

impl FaultEntry {
    fn of(fault: &Fault) -> Self {
        Self {
            id: fault.id,
            function: fault.function.map(Function::id),
            count: fault.count,
            text: fault.text.clone(),
            example: fault
                .exhibit
                .as_ref()
                .map(|exhibit| ExampleEntry::of(&exhibit.example)),
        }
    }
}

#[derive(Serialize)]
struct ExampleEntry {
    line: u64,
    moves: Vec<usize>,
    played: Option<i64>,
    expected: Vec<usize>,
}

impl ExampleEntry {
    fn of(example: &Example) -> Self {
        Self {
            line: example.line,
            moves: example.moves.iter().map(|field| field.index()).collect(),
            played: example.played.number(),
            expected: example.expected.indices(),
        }
    }
}
