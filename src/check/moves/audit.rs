//! The verdict on one log, and its JSON.

use serde::Serialize;

use super::fault::Fault;
use crate::bots::Pairing;
use crate::formats::REPORT_VERSION;
use crate::rules::{FieldSet, Rules};
use crate::text::counted;

/// What the referee has found in a log.
pub(crate) struct Audit {
    pub(crate) rules: Rules,
    /// Whether nothing but the numbers in the log has told the board.
    pub(crate) is_board_inferred: bool,
    pub(crate) pairing: Pairing,
    pub(crate) games: u64,
    /// The fields on which some game opens.
    pub(crate) openings: FieldSet,
    /// The moves at which a win could be missed.
    pub(crate) wins_due: u64,
    /// The moves at which a block could be missed.
    pub(crate) blocks_due: u64,
    /// The moves that were picked from several candidates, without a win or a block.
    pub(crate) choices: u64,
    /// A hash that is equal for logs with the same games in the same order.
    pub(crate) fingerprint: u64,
    pub(crate) faults: Vec<Fault>,
}

impl Audit {
    pub(crate) fn fits(&self) -> bool {
        self.faults.is_empty()
    }

    /// The ids of the faults, for a line in a list of files.
    pub(crate) fn short_cause(&self) -> String {
        let ids: Vec<&str> = self.faults.iter().map(|fault| fault.kind.id()).collect();
        ids.join(", ")
    }

    /// One sentence for the author of the program, on the first fault if there is one.
    pub(crate) fn feedback(&self) -> String {
        match self.faults.first() {
            Some(fault) => {
                let text = fault.text.trim_end_matches('.');
                let example = fault.example_text.trim_start_matches("Line");
                format!("{text}; see line{example}")
            }
            None => format!("No fault was found in {}.", counted(self.games, "game")),
        }
    }

    pub(crate) fn document(&self) -> AuditDocument {
        AuditDocument {
            version: REPORT_VERSION,
            fits: self.fits(),
            board_inferred: self.is_board_inferred,
            games: Some(self.games),
            faults: self.faults.iter().map(FaultEntry::of).collect(),
        }
    }
}

/// The JSON of an audit. The default is that of a log that cannot be read.
#[derive(Serialize)]
pub(crate) struct AuditDocument {
    version: u64,
    fits: bool,
    board_inferred: bool,
    games: Option<u64>,
    faults: Vec<FaultEntry>,
}

impl Default for AuditDocument {
    fn default() -> Self {
        Self {
            version: REPORT_VERSION,
            fits: false,
            board_inferred: false,
            games: None,
            faults: Vec::new(),
        }
    }
}

#[derive(Serialize)]
struct FaultEntry {
    id: &'static str,
    count: u64,
    text: String,
    example: ExampleEntry,
}

#[derive(Serialize)]
struct ExampleEntry {
    line: u64,
    moves: Vec<usize>,
    played: Option<i64>,
    expected: Vec<usize>,
}

impl FaultEntry {
    fn of(fault: &Fault) -> Self {
        let example = &fault.example;
        Self {
            id: fault.kind.id(),
            count: fault.count,
            text: fault.text.clone(),
            example: ExampleEntry {
                line: example.line,
                moves: example.moves.iter().map(|field| field.index()).collect(),
                played: example.played.number(),
                expected: example.expected.indices(),
            },
        }
    }
}
