//! The answer to `hint`.

use crate::bots::{Bot, Expert, Roster};
use crate::rules::{Outcome, Position};

pub(super) fn hint(position: &Position, bots: &Roster) -> String {
    let (mover, rules) = (position.to_move(), position.rules());
    let candidates = bots.master.candidates(position);
    let field = rules
        .board()
        .most_central(candidates)
        .expect("a running game has a free field");
    let reason = if position.winning_fields(mover).contains(field) {
        "It wins at once."
    } else if position.winning_fields(mover.opponent()).contains(field) {
        "It blocks a line."
    } else {
        match bots.perfect.value_of(position, field).map(Outcome::winner) {
            Some(None) => "With perfect play it holds the draw.",
            Some(Some(winner)) if winner == mover => "With perfect play it wins.",
            Some(Some(_)) => "Against perfect play every field loses.",
            None if Expert.candidates(position) != position.free() => {
                "It makes a fork, or keeps one off."
            }
            None => "That is the master bot's choice.",
        }
    };
    let (row, column) = rules.board().row_and_column(field);
    format!("Try field {field} (row {row}, column {column}). {reason}")
}
