//! `replay`: one game of a run.

use serde::Serialize;

use crate::bot::Pairing;
use crate::cli::args::{Replay, TableOrJson};
use crate::cli::failure::Failure;
use crate::cli::{output, picture};
use crate::report::{FORMAT_VERSION, to_json};
use crate::rules::{Outcome, Position, Rules};
use crate::sim::{Engine, Record};

#[derive(Serialize)]
struct Document {
    version: u64,
    moves: Vec<usize>,
    result: Outcome,
}

pub(in crate::cli) fn replay(arguments: &Replay) -> Result<(), Failure> {
    let (rules, pairing) = (arguments.board.rules()?, arguments.pairing.or(Pairing::HARD));
    let (board, Replay { seed, field, game, .. }) = (rules.board(), arguments);
    let opening = board.field(*field).ok_or_else(|| {
        let last = board.field_count() - 1;
        Failure::usage(format!(
            "field {field} is not on the {board} board\n  Give a --field from 0 to {last}."
        ))
    })?;
    let record = Engine::new(rules, pairing)?.replay(*seed, opening, *game)?;
    output::print(&match arguments.format {
        TableOrJson::Json => to_json(&Document {
            version: FORMAT_VERSION,
            moves: record.moves.iter().map(|field| field.index()).collect(),
            result: record.outcome,
        }),
        TableOrJson::Table => format!(
            "{rules}; {pairing}; seed {}; field {field}, game {game}\n{}\n{} The game's row is \"{field} {}\".\n",
            seed.0,
            boards(rules, &record),
            picture::result(record.outcome.winner()),
            u8::from(record.outcome == Outcome::Win)
        ),
    })
}

fn boards(rules: Rules, record: &Record) -> String {
    let mut position = Position::empty(rules);
    let mut text = String::new();
    for (number, &field) in (1_usize..).zip(&record.moves) {
        text += &format!("\n{number}. {} takes field {field}\n\n", position.to_move());
        position = position.after(field);
        text += &picture::indented(&picture::board(&position, Some(field)));
    }
    text
}
