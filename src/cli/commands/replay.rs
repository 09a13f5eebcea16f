//! `replay`: plays one game of a run again, and shows it.

use serde::Serialize;

use crate::bots::{Pairing, Roster};
use crate::cancellation::Cancellation;
use crate::cli::args::ReplayArguments;
use crate::cli::flags::TableOrJson;
use crate::cli::{output, question_flags};
use crate::diagnostic::Diagnostic;
use crate::experiment::RunError;
use crate::formats::question::QuestionKeys;
use crate::formats::{REPORT_VERSION, to_json};
use crate::render::{caption, diagram};
use crate::rules::{Field, Outcome, Question};
use crate::sim::{Matchup, Record};

/// A game as `--format json` prints it.
#[derive(Serialize)]
struct GameDocument {
    version: u64,
    #[serde(flatten)]
    question: QuestionKeys,
    /// The whole game, from the empty board on.
    moves: Vec<usize>,
    /// The end as the player who takes the start field sees it.
    result: &'static str,
}

pub(in crate::cli) fn replay(arguments: &ReplayArguments) -> Result<(), Diagnostic> {
    let question = arguments.position.question(arguments.board.rules()?)?;
    let pairing = arguments.pairing.pairing()?;
    let narrowed = question_flags::only(question, &[arguments.field], "--field")?;
    let opening = narrowed.fields().first().expect("one field was chosen");
    let record = play_again(arguments, narrowed, opening, pairing)?;
    let text = match arguments.format {
        TableOrJson::Json => as_json(&question, &record),
        TableOrJson::Table => as_text(arguments, &question, opening, pairing, &record),
    };
    output::print(&text)
}

fn play_again(
    arguments: &ReplayArguments,
    question: Question,
    opening: Field,
    pairing: Pairing,
) -> Result<Record, Diagnostic> {
    let roster = Roster::default();
    let matchup = Matchup::of_bots(question, pairing.bots(&roster), arguments.seed)?;
    let record = matchup.record_of(opening, arguments.game, &Cancellation::never());
    Ok(record.map_err(RunError::from)?)
}

fn as_json(question: &Question, record: &Record) -> String {
    to_json(&GameDocument {
        version: REPORT_VERSION,
        question: QuestionKeys::of(question),
        moves: record.moves.iter().map(|field| field.index()).collect(),
        result: record.outcome.seen_by(question.openings().player()).name(),
    })
}

fn as_text(
    arguments: &ReplayArguments,
    question: &Question,
    opening: Field,
    pairing: Pairing,
    record: &Record,
) -> String {
    let settings = caption::of_question(question);
    let seed = arguments.seed.0;
    let field = question.rules().board().label(opening);
    let game = arguments.game;
    let boards = board_after_each_move(question, record);
    let result = diagram::result(record.outcome.winner());
    let outcome = record.outcome.seen_by(question.openings().player());
    let has_won = u8::from(outcome == Outcome::Win);
    format!(
        "{settings}; {pairing}; seed {seed}; field {field}, game {game}\n\
         {boards}\n\
         {result} The game's row is \"{opening} {has_won}\".\n"
    )
}

/// The boards from the start field on, each below the number of its move in the whole game.
fn board_after_each_move(question: &Question, record: &Record) -> String {
    let mut position = question.position();
    let mut text = String::new();
    let numbered_moves = (1_usize..).zip(&record.moves);
    for (number, &field) in numbered_moves.skip(question.moves().len()) {
        let label = question.rules().board().label(field);
        text += &format!("\n{number}. {} takes field {label}\n\n", position.to_move());
        position = position.after(field);
        text += &diagram::indented(&diagram::board(&position, Some(field)));
    }
    text
}
