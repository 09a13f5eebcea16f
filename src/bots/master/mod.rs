//! The strongest bot: it plays perfectly up to 16 fields, and searches on larger boards.

mod deepening;
mod search;
mod worth;

use super::perfect::Perfect;
use crate::rules::{Board, FieldSet, PerPlayer, Player, Position, Symmetry};

/// Looks for sequences of forcing threats, and searches the most promising moves as deep as a fixed
/// amount of work allows. Up to 16 fields it is perfect.
///
/// Unlike the other bots it may be improved, so a seed gives the same games only within one
/// [revision](Self::REVISION).
#[derive(Debug, Default)]
pub struct Master {
    perfect: Perfect,
}

impl Master {
    /// The version of its play, which goes up whenever its choices change.
    pub const REVISION: u32 = 1;

    pub(super) fn choose(&self, position: &Position) -> FieldSet {
        let board = position.rules().board();
        if board.is_small() {
            return self.perfect.choose(position);
        }
        if position.free() == board.all() {
            return central_fields(board);
        }
        search_alike_in_mirror_positions(position)
    }
}

/// The field in the middle of the board, or the two or four around the middle.
fn central_fields(board: Board) -> FieldSet {
    let centre = board.most_central(board.all());
    centre.map_or(FieldSet::EMPTY, |centre| board.mirror_images(centre))
}

/// Finds the best moves in such a way that mirror positions get mirrored answers.
///
/// The search itself favours low field numbers. So it is always given the same one of a position's
/// mirror images, and its answer is mirrored back.
fn search_alike_in_mirror_positions(position: &Position) -> FieldSet {
    let board = position.rules().board();
    let searched = least_image(position);
    let best_in_image = deepening::best_moves(position.rules(), searched, position.to_move());

    // Several symmetries lead to the searched image if the position is itself symmetric.
    let mut best = FieldSet::EMPTY;
    for &symmetry in board.symmetries() {
        if image(position, symmetry) == searched {
            best = best | board.image_of_set(best_in_image, symmetry.inverse());
        }
    }
    best
}

/// The mirror image that comes first by the mover's list of fields, and then by the opponent's.
fn least_image(position: &Position) -> PerPlayer<FieldSet> {
    let mover = position.to_move();
    let symmetries = position.rules().board().symmetries();
    symmetries
        .iter()
        .map(|&symmetry| image(position, symmetry))
        .min_by_key(|marks| (marks[mover].indices(), marks[mover.opponent()].indices()))
        .expect("every board has a symmetry")
}

/// The marks of both players after `symmetry`.
fn image(position: &Position, symmetry: Symmetry) -> PerPlayer<FieldSet> {
    let board = position.rules().board();
    PerPlayer {
        x: board.image_of_set(position.marks(Player::X), symmetry),
        o: board.image_of_set(position.marks(Player::O), symmetry),
    }
}
