//! The report on one log of moves: each fault, with the board on which it happened.

use serde::Serialize;

use super::format::{Part, View};
use super::{caption, diagram};
use crate::check::moves::{Audit, Example, Fault};
use crate::formats::{to_csv, to_json};
use crate::rules::Rules;
use crate::text::{counted, grouped};

/// The names of the fields of [`CsvRow`], in their order.
const CSV_HEADER: [&str; 5] = ["id", "count", "text", "line", "example"];

#[derive(Serialize)]
struct CsvRow<'a> {
    id: &'static str,
    count: u64,
    text: &'a str,
    line: u64,
    example: &'a str,
}

impl View for Audit {
    fn json(&self) -> String {
        to_json(&self.document())
    }

    fn csv(&self) -> String {
        let rows = self.faults.iter().map(|fault| CsvRow {
            id: fault.kind.id(),
            count: fault.count,
            text: &fault.text,
            line: fault.example.line,
            example: &fault.example_text,
        });
        to_csv(&CSV_HEADER, rows)
    }

    fn page(&self) -> Vec<Part> {
        page(self)
    }
}

pub(crate) fn page(audit: &Audit) -> Vec<Part> {
    let games = counted(audit.games, "game");
    let rules = caption::of_board(audit.rules, audit.is_board_inferred);
    let mut page = vec![Part::Answer {
        settings: format!("{rules}; {}; {games}", audit.pairing),
        verdict: verdict(audit),
    }];
    for fault in &audit.faults {
        page.push(description(fault));
        page.push(board(&fault.example, audit.rules));
    }
    page
}

/// A pass says how much was put to the test, since a short log proves little.
fn verdict(audit: &Audit) -> String {
    if !audit.fits() {
        return format!("The log does not fit: {}.", audit.short_cause());
    }
    format!(
        "The log fits: every game obeys the rules, and every move is one that the bot may make.\n\
         It took {} and made {}, and shows no bias in {} random {}.",
        counted(audit.wins_due, "win"),
        counted(audit.blocks_due, "block"),
        grouped(audit.choices),
        if audit.choices == 1 { "move" } else { "moves" }
    )
}

fn description(fault: &Fault) -> Part {
    let id = fault.kind.id();
    Part::Text(format!("{id}: {}\n{}", fault.text, fault.example_text))
}

fn board(example: &Example, rules: Rules) -> Part {
    let last_move = example.moves.last().copied();
    Part::Drawing(diagram::board_with_key(&example.position(rules), last_move))
}
