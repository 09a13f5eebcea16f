//! The boards and the table of proven values, and the line.

use super::diagram;
use super::format::Part;
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::answer::Answer;
use crate::prove::Proofs;
use crate::rules::Field;

/// A longer line is shown only on its board.
const MAX_LISTED_MOVES: usize = 25;

/// The board with the sign of each value, and the key to the signs.
pub(super) fn values(answer: &Answer, proofs: &Proofs) -> Vec<Part> {
    let sign_of = |field: Field| Some(answer.value(field)?.sign().to_owned());
    let entries: Vec<String> = answer
        .values()
        .map(|value| format!("`{}` {}", value.sign(), value.meaning()))
        .collect();
    let key = format!(
        "For {}: {}.",
        answer.openings().player(),
        entries.join("; ")
    );
    vec![board_with(proofs, sign_of), Part::Text(key)]
}

/// The board with the number of each move of the line, if there is one.
pub(super) fn line(proofs: &Proofs) -> Vec<Part> {
    let Some(line) = &proofs.line else {
        return Vec::new();
    };
    let player = proofs.question.openings().player();
    let fields = if line.len() <= MAX_LISTED_MOVES {
        format!(
            " (fields {})",
            proofs.question.rules().board().joined_labels(line)
        )
    } else {
        String::new()
    };
    let introduction = format!(
        "One of the games with perfect play{fields}. Its moves in their order, {player} first:"
    );
    let number_of = |field: Field| {
        let index = line.iter().position(|&played| played == field)?;
        Some((index + 1).to_string())
    };
    vec![Part::Text(introduction), board_with(proofs, number_of)]
}

/// The board with the reply to each start field, if there are any.
pub(super) fn replies(proofs: &Proofs) -> Vec<Part> {
    let Some(introduction) = introduction_to_replies(proofs) else {
        return Vec::new();
    };
    let board = proofs.question.rules().board();
    let reply_to = |field: Field| {
        let proof = proofs.per_field.iter().find(|proof| proof.field == field)?;
        Some(board.label(proof.reply?))
    };
    vec![Part::Text(introduction), board_with(proofs, reply_to)]
}

/// A row for each start field.
pub(super) fn table(proofs: &Proofs) -> Table {
    let board = proofs.question.rules().board();
    let rows = || proofs.per_field.iter();
    let replies = rows().map(|proof| {
        proof
            .reply
            .map(|reply| board.label(reply))
            .unwrap_or_default()
    });
    Table::default()
        .column("field", Right, rows().map(|proof| board.label(proof.field)))
        .column("value", Left, rows().map(|proof| proof.value.meaning()))
        .column("best reply", Right, replies)
}

/// Says how to follow the replies, if there are any.
fn introduction_to_replies(proofs: &Proofs) -> Option<String> {
    let opponent = proofs.question.openings().player().opponent();
    let replies: Vec<[Field; 2]> = proofs
        .per_field
        .iter()
        .filter_map(|proof| Some([proof.field, proof.reply?]))
        .collect();
    if replies.is_empty() {
        return None;
    }
    let goes_on = |&[field, reply]: &[Field; 2]| {
        let position = proofs.question.position().after(field).after(reply);
        position.outcome().is_none()
    };
    let Some(example) = replies.into_iter().find(goes_on) else {
        return Some(format!("The reply with which {opponent} ends the game:"));
    };
    let moves = [proofs.question.moves(), &example].concat();
    Some(format!(
        "A best reply of {opponent} to each draw and loss, to follow as in --from {}:",
        proofs.question.rules().board().joined_labels(&moves)
    ))
}

/// The board with its marks, and with the text of each free field that has one.
fn board_with(proofs: &Proofs, text_of: impl Fn(Field) -> Option<String>) -> Part {
    let lines = diagram::annotated(&proofs.question.position(), |field| {
        text_of(field).unwrap_or_default()
    });
    Part::Drawing(diagram::indented(&lines))
}
