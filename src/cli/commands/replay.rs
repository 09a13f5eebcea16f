//! `replay`: one game of a run.

use serde::Serialize;

use crate::bots::Roster;
use crate::cancellation::Cancellation;
use crate::cli::args::Replay;
use crate::cli::failure::Failure;
use crate::cli::flags::TableOrJson;
use crate::cli::output;
use crate::experiment::RunError;
use crate::formats::{FORMAT_VERSION, to_json};
use crate::render::diagram;
use crate::rules::{Outcome, Position, Rules};
use crate::sim::{Matchup, Record};

#[derive(Serialize)]
struct GameDocument {
    version: u64,
    moves: Vec<usize>,
    result: &'static str,
}

pub(in crate::cli) fn replay(arguments: &Replay) -> Result<(), Failure> {
    let (rules, pairing) = (arguments.board.rules()?, arguments.pairing.pairing()?);
    let (
        board,
        Replay {
            seed, field, game, ..
        },
    ) = (rules.board(), arguments);
    let opening = board.field(*field).ok_or_else(|| {
        let last = board.field_count() - 1;
        Failure::usage(format!(
            "field {field} is not on the {board} board\n  Give a --field from 0 to {last}."
        ))
    })?;
    let (roster, mut record) = (
        Roster::default(),
        Record {
            moves: Vec::new(),
            outcome: Outcome::Draw,
        },
    );
    let matchup = Matchup::of_bots(rules, pairing.bots(&roster), *seed)?;
    matchup
        .replay(
            opening,
            *game..game + 1,
            &Cancellation::never(),
            |_, played| record.clone_from(played),
        )
        .map_err(RunError::from)?;
    output::print(&match arguments.format {
        TableOrJson::Json => to_json(&GameDocument {
            version: FORMAT_VERSION,
            moves: record.moves.iter().map(|field| field.index()).collect(),
            result: record.outcome.name(),
        }),
        TableOrJson::Table => format!(
            "{rules}; {pairing}; seed {}; field {field}, game {game}\n{}\n{} The game's row is \"{field} {}\".\n",
            seed.0,
            boards(rules, &record),
            diagram::result(record.outcome.winner()),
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
        text += &diagram::indented(&diagram::board(&position, Some(field)));
    }
    text
}
