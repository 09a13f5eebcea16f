//! Numbers the positions of a small board, giving mirror images the same number if asked to.

use super::board::{Board, SYMMETRIES};
use super::field::{Field, FieldSet};
use super::player::Player;
use super::position::Position;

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
    places: Vec<[Key; SYMMETRIES]>,
    /// Their sums for every set of the first eight fields, and of the others.
    by_byte: Box<[[[Key; SYMMETRIES]; 256]; 2]>,
}

impl Numbering {
    pub(crate) fn merging_mirrors(board: Board) -> Self {
        Self::new(board.fields().map(|field| board.images(field).map(place)).collect())
    }

    pub(crate) fn plain(board: Board) -> Self {
        Self::new(board.fields().map(|field| [place(field); SYMMETRIES]).collect())
    }

    fn new(places: Vec<[Key; SYMMETRIES]>) -> Self {
        let mut by_byte = Box::new([[[0; SYMMETRIES]; 256]; 2]);
        for (sums, places) in by_byte.iter_mut().zip(places.chunks(8)) {
            for byte in 1_usize..1 << places.len() {
                let (others, lowest) = (sums[byte & (byte - 1)], places[byte.trailing_zeros() as usize]);
                sums[byte] = std::array::from_fn(|symmetry| others[symmetry] + lowest[symmetry]);
            }
        }
        Self { places, by_byte }
    }

    pub(crate) fn key_count(&self) -> usize {
        3_usize.pow(self.places.len() as u32)
    }

    #[inline]
    pub(crate) fn of(&self, position: &Position) -> Images {
        let (x, o) = (position.marks(Player::X).0 as usize, position.marks(Player::O).0 as usize);
        let ([low, high], mut images) = (&*self.by_byte, Images::default());
        for (symmetry, image) in images.0.iter_mut().enumerate() {
            *image = low[x & 255][symmetry]
                + high[x >> 8 & 255][symmetry]
                + 2 * (low[o & 255][symmetry] + high[o >> 8 & 255][symmetry]);
        }
        images
    }

    pub(crate) fn with(&self, mut images: Images, player: Player, field: Field) -> Images {
        let (digit, places) = (player.choose(1, 2), &self.places[field.index()]);
        images.0.iter_mut().zip(places).for_each(|(image, place)| *image += digit * place);
        images
    }
}

fn place(field: Field) -> Key {
    3_u32.pow(field.index() as u32)
}

/// Gives the positions of a small board places without gaps: by their taken fields, then by which
/// of those are X's.
pub(crate) struct Places {
    /// Per set of taken fields, the place of its first position.
    firsts: Vec<u32>,
    /// Per number, how many smaller ones have as many bits set.
    ranks: Vec<u16>,
    pub(crate) count: usize,
}

impl Places {
    pub(crate) fn new(board: Board) -> Self {
        let (mut seen, mut ranks) = ([0_u16; 17], Vec::new());
        // `ways[k]` are the ways to give X its marks among k taken fields.
        let mut ways = vec![1];
        for number in 0..1_usize << board.field_count() {
            ranks.push(seen[number.count_ones() as usize]);
            seen[number.count_ones() as usize] += 1;
            ways.extend(
                (number > 0 && (number + 1).is_power_of_two())
                    .then(|| u32::from(seen[ways.len().div_ceil(2)])),
            );
        }
        let (mut count, mut firsts) = (0, Vec::new());
        for taken in 0..ranks.len() {
            firsts.push(count);
            count += ways[taken.count_ones() as usize];
        }
        Self { firsts, ranks, count: count as usize }
    }

    pub(crate) fn of(&self, x: FieldSet, taken: FieldSet) -> usize {
        let among_taken = taken
            .iter()
            .enumerate()
            .fold(0, |bits, (place, field)| bits | usize::from(x.contains(field)) << place);
        self.firsts[taken.0 as usize] as usize + usize::from(self.ranks[among_taken])
    }
}
