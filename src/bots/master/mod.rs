//! The strongest bot: perfect up to 4x4, and a search beyond.

mod search;
mod windows;

use super::perfect::Perfect;
use crate::rules::{Field, FieldSet, Player, Position};

/// Looks for sequences of forcing threats, and searches the most promising moves as deep as a fixed
/// amount of work allows. Up to 4x4 it is perfect.
///
/// Unlike the other bots it may be improved, so a seed gives the same games only within one
/// [revision](Self::REVISION).
#[derive(Default)]
pub struct Master {
    perfect: Perfect,
}

impl Master {
    /// Counts the changes to its play.
    pub const REVISION: u32 = 1;

    /// It searches one fixed mirror image of the position, so that it treats all of them alike.
    pub(super) fn choose(&self, position: &Position) -> FieldSet {
        let (board, perfect) = (position.rules().board(), self.perfect.choose(position));
        if !perfect.is_empty() {
            return perfect;
        } else if position.free() == board.all() {
            return board
                .most_central(board.all())
                .map(|centre| board.mirror_images(centre))
                .unwrap_or_default();
        }
        let image = |symmetry: usize, player: Player| -> FieldSet {
            position
                .marks(player)
                .iter()
                .map(|field| board.images(field)[symmetry])
                .collect()
        };
        let images = [0, 1, 2, 3, 4, 5, 6, 7].map(|symmetry| {
            [position.to_move(), position.to_move().opponent()]
                .map(|player| image(symmetry, player))
        });
        let searched = images
            .into_iter()
            .min_by_key(|marks| marks.map(FieldSet::indices))
            .unwrap_or(images[0]);
        let best = search::best_moves(position.rules(), searched);
        let is_best = |&field: &Field| {
            board
                .images(field)
                .into_iter()
                .zip(images)
                .any(|(image, marks)| marks == searched && best.contains(image))
        };
        position.free().iter().filter(is_best).collect()
    }
}
