//! Turns or flips a whole set of fields in two look-ups, on a board of up to 16 fields.

use super::board::Board;
use super::field::SmallSet;
use super::symmetry::Symmetry;

/// One symmetry of a small board, as tables that apply it and undo it.
pub(crate) struct Mirror {
    forward: ImageTable,
    backward: ImageTable,
}

impl Mirror {
    pub(super) fn new(board: Board, symmetry: Symmetry) -> Self {
        Self {
            forward: ImageTable::new(board, symmetry),
            backward: ImageTable::new(board, symmetry.inverse()),
        }
    }

    /// The mirror image of `fields`.
    #[inline(always)]
    pub(crate) fn apply(&self, fields: SmallSet) -> SmallSet {
        self.forward.image_of(fields)
    }

    /// The fields whose mirror image is `image`.
    #[inline(always)]
    pub(crate) fn undo(&self, image: SmallSet) -> SmallSet {
        self.backward.image_of(image)
    }
}

/// The image of every value of the low byte of a set, and of every value of its high byte.
struct ImageTable {
    of_low_byte: [SmallSet; 256],
    of_high_byte: [SmallSet; 256],
}

impl ImageTable {
    fn new(board: Board, symmetry: Symmetry) -> Self {
        let mut of_low_byte = [0; 256];
        let mut of_high_byte = [0; 256];
        for field in board.fields() {
            let image: SmallSet = 1 << board.image(field, symmetry).index();
            let bit_in_byte: u8 = 1 << (field.index() % 8);
            let table = if field.index() < 8 {
                &mut of_low_byte
            } else {
                &mut of_high_byte
            };
            for (byte, image_of_byte) in table.iter_mut().enumerate() {
                let has_field = byte as u8 & bit_in_byte != 0;
                *image_of_byte |= if has_field { image } else { 0 };
            }
        }
        Self {
            of_low_byte,
            of_high_byte,
        }
    }

    #[inline(always)]
    fn image_of(&self, fields: SmallSet) -> SmallSet {
        let low = usize::from(fields & 0xff);
        let high = usize::from(fields >> 8);
        self.of_low_byte[low] | self.of_high_byte[high]
    }
}
