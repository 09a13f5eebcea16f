//! The line that says where the numbers come from: the question, the bots, the games and the seed.

use std::fmt::{self, Display};

use super::engine_names::EngineNames;
use crate::answer::{Answer, Evidence};
use crate::experiment::Counts;
#[cfg(feature = "cli")]
use crate::rules::Question;
use crate::rules::{Openings, PerPlayer};
use crate::sim::Seed;
use crate::text::{counted, grouped, joined};

/// A caption lists at most this many moves. Of more, it gives only their number.
const MAX_LISTED_MOVES: usize = 12;

/// One piece of a caption.
#[derive(Clone, PartialEq)]
pub(super) enum CaptionPart {
    /// The board, with the rules where they are known.
    Board(String),
    /// The player to move and the moves so far, with their labels and with their numbers.
    Position {
        shown: String,
        in_numbers: String,
    },
    Players(PerPlayer<String>),
    Seed(Seed),
    Other(String),
}

impl Display for CaptionPart {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(words) | Self::Other(words) => words.fmt(formatter),
            Self::Position { shown, .. } => shown.fmt(formatter),
            Self::Players(players) => players.fmt(formatter),
            Self::Seed(seed) => write!(formatter, "seed {}", seed.0),
        }
    }
}

/// The caption of an answer.
pub(crate) fn of(answer: &Answer) -> String {
    line(&parts(answer, &EngineNames::of_files([answer.stated()])))
}

/// The rules, and what sets the question apart from that about the whole empty board.
#[cfg(feature = "cli")]
pub(crate) fn of_question(question: &Question) -> String {
    let mut parts = vec![CaptionPart::Board(question.rules().to_string())];
    parts.extend(parts_of_openings(question.openings()));
    line(&parts)
}

pub(super) fn line(parts: &[CaptionPart]) -> String {
    let words: Vec<String> = parts.iter().map(CaptionPart::to_string).collect();
    words.join("; ")
}

/// A board or its rules, with a word of caution if only the field numbers in a file have told it.
pub(super) fn of_board(board: impl Display, is_inferred: bool) -> String {
    if is_inferred {
        format!("{board} (board inferred)")
    } else {
        board.to_string()
    }
}

/// Names the position unless the board is empty, and counts the start fields unless all free
/// fields are.
fn parts_of_openings(openings: &Openings) -> Vec<CaptionPart> {
    let mut parts = Vec::new();
    let moves = openings.moves();
    let to_move_after = |what: &str| format!("{} to move after {what}", openings.player());
    if moves.len() > MAX_LISTED_MOVES {
        let count = format!("{} moves", moves.len());
        parts.push(CaptionPart::Other(to_move_after(&count)));
    } else if !moves.is_empty() {
        parts.push(CaptionPart::Position {
            shown: to_move_after(&openings.board().joined_labels(moves)),
            in_numbers: to_move_after(&joined(&openings.move_numbers())),
        });
    }
    let chosen = openings.fields().len();
    let free = openings.free().len();
    if chosen < free {
        parts.push(CaptionPart::Other(format!(
            "{chosen} of {free} start fields"
        )));
    }
    parts
}

/// The pieces of a caption. What the answer does not state is left out.
pub(super) fn parts(answer: &Answer, names: &EngineNames) -> Vec<CaptionPart> {
    let stated = answer.stated();
    let board = match stated.rules {
        Some(rules) => of_board(rules, stated.is_board_inferred),
        None => of_board(stated.board(), stated.is_board_inferred),
    };
    let mut parts = vec![CaptionPart::Board(board)];
    parts.extend(parts_of_openings(&stated.openings));
    if let Some(players) = stated.players() {
        parts.push(CaptionPart::Players(players.map(|bot| names.of(bot))));
    }
    parts.push(CaptionPart::Other(match answer.evidence() {
        Evidence::Games(counts) => games_per_field(counts),
        Evidence::Odds(_) => "exact odds".to_owned(),
        Evidence::Proofs(_) => "perfect play".to_owned(),
    }));
    parts.extend(stated.seed.map(CaptionPart::Seed));
    parts
}

/// `100 games per field`, or `90 to 100 games per field`.
fn games_per_field(counts: &Counts) -> String {
    let (fewest, most) = counts.games_per_field();
    let games = counted(most, "game");
    if fewest == most {
        format!("{games} per field")
    } else {
        format!("{} to {games} per field", grouped(fewest))
    }
}
