//! The report on one log of moves: each fault, with the board on which it happened.

use serde::Serialize;

use super::format::{Part, View};
use super::table::Align::Left;
use super::table::Table;
use super::{caption, diagram};
use crate::check::moves::{Audit, Fault, Grade};
use crate::formats::move_log::Function;
use crate::formats::{to_csv, to_json};
use crate::rules::{Board, Field, FieldSet};
use crate::text::{counted, grouped, listed};

/// The names of the fields of [`CsvRow`], in their order.
const CSV_HEADER: [&str; 6] = ["id", "count", "text", "line", "example", "function"];

#[derive(Serialize)]
struct CsvRow<'a> {
    id: &'static str,
    count: u64,
    text: &'a str,
    line: Option<u64>,
    example: Option<&'a str>,
    function: Option<&'static str>,
}

impl View for Audit {
    fn json(&self) -> String {
        to_json(&self.document())
    }

    fn csv(&self) -> String {
        let rows = self.faults.iter().map(|fault| {
            let exhibit = fault.exhibit.as_ref();
            CsvRow {
                id: fault.id,
                count: fault.count,
                text: &fault.text,
                line: exhibit.map(|exhibit| exhibit.example.line),
                example: exhibit.map(|exhibit| exhibit.text.as_str()),
                function: fault.function.map(Function::id),
            }
        });
        to_csv(&CSV_HEADER, rows)
    }

    fn page(&self) -> Vec<Part> {
        let games = counted(self.games(), "game");
        let rules = caption::of_board(self.rules, self.is_board_inferred);
        let mut page = vec![Part::Answer {
            settings: format!("{rules}; {}; {games}", self.pairing),
            verdict: verdict(self),
        }];
        if !self.tried.is_empty() {
            page.push(Part::Table(function_table(self)));
        }
        for fault in &self.faults {
            let Some(exhibit) = &fault.exhibit else {
                page.push(Part::Text(format!("{}: {}", fault.id, fault.text)));
                continue;
            };
            page.push(Part::Text(format!(
                "{}: {}\n{}",
                fault.id, fault.text, exhibit.text
            )));
            let example = &exhibit.example;
            let last_move = match fault.function {
                // A function is given only the board, so no move is marked as the last.
                Some(_) => None,
                None => example.moves.last().copied(),
            };
            let position = example.position(self.rules);
            page.push(Part::Drawing(diagram::board_of_log(&position, last_move)));
            page.extend(names_of_numbers(
                self.rules.board(),
                example.fields_at_issue(),
            ));
        }
        if !self.tried.is_empty() && !self.fits() {
            page.push(Part::Text(how_it_was_tried(self)));
        }
        page
    }
}

/// Says where `fields` lie on a large board, which has names where the log has numbers.
fn names_of_numbers(board: Board, fields: FieldSet) -> Option<Part> {
    if board.is_small() || fields.is_empty() {
        return None;
    }
    let clause = |field: Field| format!("{field} is {}", board.label(field));
    let clauses = listed(fields.iter().map(clause));
    Some(Part::Text(format!("On this board, {clauses}.")))
}

/// What a student must know to tell a slip from a program that course.c cannot call.
fn how_it_was_tried(audit: &Audit) -> String {
    let mut text = "Lines are those of the log. course.c calls your functions as the course declares them,\n\
                    with the marks that it names at its end, and without your main() having set anything up."
        .to_owned();
    if audit.tried.len() < Function::ALL.len() {
        text += "\nIf you have a function that was not tried, the slip may be in that one.";
    }
    text
}

/// The ids of the faults, each once.
pub(super) fn fault_ids<'a>(faults: impl IntoIterator<Item = &'a Fault>) -> String {
    let mut ids: Vec<&str> = Vec::new();
    for fault in faults {
        if !ids.contains(&fault.id) {
            ids.push(fault.id);
        }
    }
    ids.join(", ")
}

/// A pass says how much was put to the test, since a short log proves little.
fn verdict(audit: &Audit) -> String {
    let is_wrong = |&function: &Function| audit.grade(function) == Grade::Wrong;
    let wrong: Vec<Function> = Function::ALL.into_iter().filter(is_wrong).collect();
    match wrong.as_slice() {
        [only] => format!("The log does not fit: {} is wrong.", only.name()),
        [first, ..] => format!(
            "The log does not fit. Mend {} first: the faults below it may only follow from it.",
            first.name()
        ),
        [] if !audit.fits() => format!("The log does not fit: {}.", fault_ids(&audit.faults)),
        [] if !audit.tried.is_empty() => {
            "The log fits: every function that was tried is right.".to_owned()
        }
        [] => format!(
            "The log fits: every game obeys the rules, and every move is one that the bot may make.\n\
             It took {} and made {}, and shows no bias in {} random {}.",
            counted(audit.wins_due, "win"),
            counted(audit.blocks_due, "block"),
            grouped(audit.choices),
            if audit.choices == 1 { "move" } else { "moves" }
        ),
    }
}

fn function_table(audit: &Audit) -> Table {
    let remark = |function: Function| match audit.grade(function) {
        Grade::Right => what_is_right(function).to_owned(),
        Grade::Wrong => fault_ids(audit.faults_of(function)),
        Grade::NotTried => format!("there is no {}", function.signature()),
    };
    let names = Function::ALL.map(|function| function.name().to_owned());
    let grades = Function::ALL.map(|function| audit.grade(function).name().to_owned());
    Table::default()
        .column("function", Left, names)
        .column("verdict", Left, grades)
        .column("", Left, Function::ALL.map(remark))
}

fn what_is_right(function: Function) -> &'static str {
    match function {
        Function::CheckWin => "names the winner on every board",
        Function::Policy => "finds every win, and leaves the board as it was",
        Function::RandomV => "gives 0 to 8 evenly, and does not repeat itself",
        Function::HardBot => "wins, else blocks, else takes any free field",
        Function::EasyBot => "takes any free field, evenly",
    }
}
