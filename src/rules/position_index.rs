//! Numbers the positions of a board of up to 16 fields, so that an array can hold a value for each.
//!
//! The positions with the same taken fields form a *group* and get consecutive numbers. X always
//! has half of the taken fields, rounded up, so a group has one number for each way to choose that
//! half. That makes about 10 million numbers for 4x4, where a digit per field makes 43 million.
//!
//! An index can also give all mirror images of a position the same number, which on a square leaves
//! about an eighth. It then numbers a position by its *least image*: the one with the least set of
//! taken fields, and among those the one with the least set of X's fields.

use std::hint::select_unpredictable;

use super::board::Board;
use super::field::SmallSet;
use super::mirror::Mirror;
use super::patterns::{pattern_among_taken, ranks_up_to, ways_to_choose_half};
use super::symmetry::Symmetry;

/// The marks on a small board. X has half of the taken fields, rounded up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SmallPosition {
    /// The fields of both players.
    pub(crate) taken: SmallSet,
    /// The fields of X.
    pub(crate) x: SmallSet,
}

impl SmallPosition {
    fn image(self, mirror: &Mirror) -> Self {
        Self {
            taken: mirror.apply(self.taken),
            x: mirror.apply(self.x),
        }
    }

    /// Orders positions by their taken fields, and then by X's fields.
    fn sort_key(self) -> u32 {
        (u32::from(self.taken) << SmallSet::BITS) | u32::from(self.x)
    }
}

/// Where the value for a position is found in an array.
pub(crate) struct Slot<'a> {
    /// The index into the array.
    pub(crate) number: usize,
    /// Takes the position to the image that was numbered. Fields that are stored in the array must
    /// go through this mirror, to be right for the other positions that share the number.
    pub(crate) mirror: &'a Mirror,
}

/// Gives each position of one board a number below [`slot_count`](Self::slot_count).
pub(crate) struct PositionIndex {
    mirror_images: MirrorImages,
    /// The symmetries of the board.
    symmetries: &'static [Symmetry],
    /// Has a mirror for each symmetry, in the order of [`Symmetry::ALL`]. Those that the board
    /// lacks change nothing, and are never used.
    mirrors: Box<[Mirror; Symmetry::COUNT]>,
    /// Has a group for each set of taken fields.
    groups: Vec<IndexGroup>,
    /// For each pattern of bits, how many smaller patterns have as many bits set.
    ranks: Vec<u16>,
    slot_count: usize,
}

/// Whether the mirror images of a position share its number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MirrorImages {
    KeptApart,
    Merged,
}

/// What the positions with the same taken fields have in common.
#[derive(Clone, Copy)]
struct IndexGroup {
    /// The lowest number of the group.
    first_number: u32,
    least_taken: LeastTaken,
}

/// The least image of a set of taken fields, and the ways to get there.
#[derive(Clone, Copy)]
struct LeastTaken {
    fields: SmallSet,
    /// The symmetries that take the set to `fields`. There is mostly just one, which is then given
    /// twice. This is `None` for the few sets that have more than two.
    symmetries: Option<[Symmetry; 2]>,
}

/// A mirror, and the fields that X has in its image of a position.
#[derive(Clone, Copy)]
struct Image<'a> {
    mirror: &'a Mirror,
    x: SmallSet,
}

impl PositionIndex {
    /// An index in which every position has a number of its own.
    pub(crate) fn keeping_mirrors_apart(board: Board) -> Self {
        Self::new(board, MirrorImages::KeptApart)
    }

    /// An index in which two positions share a number exactly if they are mirror images.
    pub(crate) fn merging_mirrors(board: Board) -> Self {
        Self::new(board, MirrorImages::Merged)
    }

    fn new(board: Board, mirror_images: MirrorImages) -> Self {
        let all = board.all().to_small();
        let symmetries = board.symmetries();
        let mirror = |index: usize| match symmetries.get(index) {
            Some(&symmetry) => Mirror::new(board, symmetry),
            None => Mirror::new(board, Symmetry::Identity),
        };
        let mut index = Self {
            mirror_images,
            symmetries,
            mirrors: Box::new(std::array::from_fn(mirror)),
            groups: Vec::with_capacity(usize::from(all) + 1),
            ranks: ranks_up_to(all),
            slot_count: 0,
        };
        for taken in 0..=all {
            index.add_group(taken);
        }
        index
    }

    /// Adds the group for `taken`. The groups of all smaller sets must be there already.
    fn add_group(&mut self, taken: SmallSet) {
        let least_taken = self.least_taken(taken);
        let first_number = if least_taken.fields < taken {
            self.groups[usize::from(least_taken.fields)].first_number
        } else {
            let first_unused = self.slot_count as u32;
            self.slot_count += ways_to_choose_half(taken.count_ones() as usize);
            first_unused
        };
        self.groups.push(IndexGroup {
            first_number,
            least_taken,
        });
    }

    /// Finds the least image of `taken`. Where images are kept apart, that is the set itself.
    fn least_taken(&self, taken: SmallSet) -> LeastTaken {
        if self.mirror_images == MirrorImages::KeptApart {
            return LeastTaken {
                fields: taken,
                symmetries: Some([Symmetry::Identity; 2]),
            };
        }
        let images = Symmetry::ALL.map(|symmetry| self.mirror(symmetry).apply(taken));
        let least = images.into_iter().fold(taken, SmallSet::min);

        // This gets a bit for each symmetry whose image is the least.
        let mut ways: u8 = 0;
        for (bit, image) in images[..self.symmetries.len()].iter().enumerate() {
            ways |= u8::from(*image == least) << bit;
        }
        let first = Symmetry::ALL[ways.trailing_zeros() as usize];
        let last = Symmetry::ALL[ways.ilog2() as usize];
        LeastTaken {
            fields: least,
            symmetries: (ways.count_ones() <= 2).then_some([first, last]),
        }
    }

    /// The length of an array that has room for every position.
    pub(crate) fn slot_count(&self) -> usize {
        self.slot_count
    }

    /// Finds the number of `position`, and the mirror that leads to it.
    #[inline(always)]
    pub(crate) fn slot(&self, position: SmallPosition) -> Slot<'_> {
        let group = &self.groups[usize::from(position.taken)];
        let image = self.numbered_image(position, group);
        let pattern = pattern_among_taken(image.x, group.least_taken.fields);
        Slot {
            number: group.first_number as usize + usize::from(self.ranks[pattern]),
            mirror: image.mirror,
        }
    }

    /// The image by which `position` is numbered: its least, unless images are kept apart.
    #[inline(always)]
    fn numbered_image(&self, position: SmallPosition, group: &IndexGroup) -> Image<'_> {
        if self.mirror_images == MirrorImages::KeptApart {
            return Image {
                mirror: self.mirror(Symmetry::Identity),
                x: position.x,
            };
        }
        let Some([first, last]) = group.least_taken.symmetries else {
            return self.least_of_all_images(position);
        };
        // Always comparing two images is faster than asking whether there are two, which the
        // processor could not predict.
        let one = self.image(position, first);
        let other = self.image(position, last);
        select_unpredictable(one.x <= other.x, one, other)
    }

    #[cold]
    fn least_of_all_images(&self, position: SmallPosition) -> Image<'_> {
        let symmetry = *self
            .symmetries
            .iter()
            .min_by_key(|&&symmetry| position.image(self.mirror(symmetry)).sort_key())
            .expect("every board has a symmetry");
        self.image(position, symmetry)
    }

    #[inline(always)]
    fn image(&self, position: SmallPosition, symmetry: Symmetry) -> Image<'_> {
        let mirror = self.mirror(symmetry);
        Image {
            mirror,
            x: mirror.apply(position.x),
        }
    }

    #[inline(always)]
    fn mirror(&self, symmetry: Symmetry) -> &Mirror {
        &self.mirrors[symmetry as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::field::FieldSet;

    fn small_boards() -> impl Iterator<Item = Board> {
        ["1", "2", "3", "4", "1x7", "4x3"]
            .into_iter()
            .map(|text| text.parse().unwrap())
    }

    /// Every position up to 3x3. Of larger boards it gives a sample, and those whose taken fields are
    /// unchanged by a half turn, since these include all that have more than two symmetries.
    fn positions(board: Board) -> Vec<SmallPosition> {
        let mut positions = Vec::new();
        for taken in 0..=board.all().to_small() {
            let is_symmetric = image(board, taken, Symmetry::HalfTurn) == taken;
            if !(taken < 512 || taken % 97 == 0 || is_symmetric) {
                continue;
            }
            for x in (0..=taken).filter(|x| x & !taken == 0) {
                if x.count_ones() == taken.count_ones().div_ceil(2) {
                    positions.push(SmallPosition { taken, x });
                }
            }
        }
        positions
    }

    /// Finds the image field by field, without the tables of a `Mirror`.
    fn image(board: Board, fields: SmallSet, symmetry: Symmetry) -> SmallSet {
        let fields = FieldSet::from_small(fields);
        board.image_of_set(fields, symmetry).to_small()
    }

    #[test]
    fn all_mirror_images_of_a_position_share_its_number() {
        for board in small_boards() {
            let index = PositionIndex::merging_mirrors(board);
            for position in positions(board) {
                for &symmetry in board.symmetries() {
                    let mirrored = SmallPosition {
                        taken: image(board, position.taken, symmetry),
                        x: image(board, position.x, symmetry),
                    };
                    assert_eq!(index.slot(mirrored).number, index.slot(position).number);
                }
            }
        }
    }

    #[test]
    fn positions_share_a_number_only_if_their_mirrors_make_them_one() {
        for board in small_boards() {
            let index = PositionIndex::merging_mirrors(board);
            let mut holders = vec![None; index.slot_count()];
            for position in positions(board) {
                let slot = index.slot(position);
                let numbered = position.image(slot.mirror);
                assert_eq!(slot.mirror.undo(numbered.x), position.x);

                let holder = holders[slot.number].get_or_insert(numbered);
                assert_eq!(*holder, numbered);
            }
        }
    }

    #[test]
    fn positions_that_are_kept_apart_are_numbered_without_gaps() {
        let index = PositionIndex::keeping_mirrors_apart(Board::CLASSIC);
        let numbers: Vec<usize> = positions(Board::CLASSIC)
            .into_iter()
            .map(|position| index.slot(position).number)
            .collect();
        let expected: Vec<usize> = (0..index.slot_count()).collect();
        assert_eq!(numbers, expected);
    }
}
