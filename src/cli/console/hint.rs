//! The answer to `hint`: the master bot's move, and a reason for it.

use crate::bots::{Bot, Expert, Roster};
use crate::rules::{Field, Position};

/// Suggests a move in a game that is not over.
pub(super) fn hint(position: &Position, bots: &Roster) -> String {
    let board = position.rules().board();
    let candidates = bots.master.candidates(position);
    let field = board
        .most_central(candidates)
        .expect("a running game has a free field");
    let label = board.label(field);
    let reason = reason_for(field, position, bots);
    if !board.is_small() {
        return format!("Try field {label}. {reason}");
    }
    let (row, column) = board.row_and_column(field);
    format!("Try field {label} (row {row}, column {column}). {reason}")
}

fn reason_for(field: Field, position: &Position, bots: &Roster) -> &'static str {
    let mover = position.to_move();
    if position.winning_fields(mover).contains(field) {
        return "It wins at once.";
    }
    if position.winning_fields(mover.opponent()).contains(field) {
        return "It blocks a line.";
    }
    // The perfect bot knows the outcome on small boards only.
    if let Some(outcome) = bots.perfect.value_of(position, field) {
        return match outcome.winner() {
            None => "With perfect play it holds the draw.",
            Some(winner) if winner == mover => "With perfect play it wins.",
            Some(_) => "Against perfect play every field loses.",
        };
    }
    // With no line to finish or block, the expert prefers some fields only because of a fork.
    if Expert.candidates(position) != position.free() {
        return "It makes a fork, or keeps one off.";
    }
    "That is the master bot's choice."
}
