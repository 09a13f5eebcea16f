//! Numbers the positions of a small board, giving mirror images the same number if asked to.

use super::board::{Board, SYMMETRIES};
use super::field::Field;
use super::player::Player;

/// The position in base 3, a digit per field: 0 free, 1 X, 2 O. 3^16 fits.
pub(crate) type Key = u32;

/// A position's number under each symmetry.
#[derive(Clone, Copy, Default)]
pub(crate) struct Images([Key; SYMMETRIES]);

impl Images {
    pub(crate) fn key(self) -> Key {
        self.0.into_iter().fold(Key::MAX, Key::min)
    }
}

pub(crate) struct Numbering {
    /// Per field, the place value of its digit under each symmetry.
    place_values: Vec<[Key; SYMMETRIES]>,
}

impl Numbering {
    pub(crate) fn merging_mirrors(board: Board) -> Self {
        Self {
            place_values: board
                .fields()
                .map(|field| board.images(field).map(place_value))
                .collect(),
        }
    }

    pub(crate) fn plain(board: Board) -> Self {
        Self {
            place_values: board
                .fields()
                .map(|field| [place_value(field); SYMMETRIES])
                .collect(),
        }
    }

    pub(crate) fn with(&self, mut images: Images, player: Player, field: Field) -> Images {
        let (digit, place_values) = (player.choose(1, 2), &self.place_values[field.index()]);
        images
            .0
            .iter_mut()
            .zip(place_values)
            .for_each(|(image, place)| *image += digit * place);
        images
    }
}

fn place_value(field: Field) -> Key {
    3_u32.pow(field.index() as u32)
}
