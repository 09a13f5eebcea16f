//! `replay`: plays one game of a run again, and shows it.

use serde::Serialize;

use crate::bots::{Pairing, Roster};
use crate::cancellation::Cancellation;
use crate::cli::args::Replay;
use crate::cli::failure::Failure;
use crate::cli::flags::TableOrJson;
use crate::cli::output;
use crate::experiment::RunError;
use crate::formats::{FORMAT_VERSION, to_json};
use crate::render::diagram;
use crate::rules::{Board, Field, Outcome, Position, Rules};
use crate::sim::{Matchup, Record};

/// A game as `--format json` prints it.
#[derive(Serialize)]
struct GameDocument {
    version: u64,
    moves: Vec<usize>,
    result: &'static str,
}

pub(in crate::cli) fn replay(arguments: &Replay) -> Result<(), Failure> {
    let rules = arguments.board.rules()?;
    let pairing = arguments.pairing.pairing()?;
    let record = play_again(arguments, rules, pairing)?;
    let text = match arguments.format {
        TableOrJson::Json => as_json(&record),
        TableOrJson::Table => as_text(arguments, rules, pairing, &record),
    };
    output::print(&text)
}

fn play_again(arguments: &Replay, rules: Rules, pairing: Pairing) -> Result<Record, Failure> {
    let opening = start_field(rules.board(), arguments.field)?;
    let roster = Roster::default();
    let matchup = Matchup::of_bots(rules, pairing.bots(&roster), arguments.seed)?;
    let one_game = arguments.game..arguments.game + 1;
    let mut record = None;
    matchup
        .replay(opening, one_game, &Cancellation::never(), |_, played| {
            record = Some(played.clone());
        })
        .map_err(RunError::from)?;
    Ok(record.expect("one game was asked for, and nothing cancels it"))
}

fn start_field(board: Board, number: usize) -> Result<Field, Failure> {
    board.field(number).ok_or_else(|| {
        let last = board.field_count() - 1;
        Failure::usage(format!("field {number} is not on the {board} board"))
            .remedy(format!("Give a --field from 0 to {last}."))
    })
}

fn as_json(record: &Record) -> String {
    to_json(&GameDocument {
        version: FORMAT_VERSION,
        moves: record.moves.iter().map(|field| field.index()).collect(),
        result: record.outcome.name(),
    })
}

fn as_text(arguments: &Replay, rules: Rules, pairing: Pairing, record: &Record) -> String {
    let seed = arguments.seed.0;
    let field = arguments.field;
    let game = arguments.game;
    let boards = board_after_each_move(rules, record);
    let result = diagram::result(record.outcome.winner());
    let x_won = u8::from(record.outcome == Outcome::Win);
    format!(
        "{rules}; {pairing}; seed {seed}; field {field}, game {game}\n\
         {boards}\n\
         {result} The game's row is \"{field} {x_won}\".\n"
    )
}

fn board_after_each_move(rules: Rules, record: &Record) -> String {
    let mut position = Position::empty(rules);
    let mut text = String::new();
    for (number, &field) in (1_usize..).zip(&record.moves) {
        text += &format!("\n{number}. {} takes field {field}\n\n", position.to_move());
        position = position.after(field);
        text += &diagram::indented(&diagram::board(&position, Some(field)));
    }
    text
}
