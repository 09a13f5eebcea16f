//! Numbers the positions of a board up to 4x4, so that a plain array can hold a value for each.
//!
//! The positions with the same taken fields form a *group* and get consecutive numbers. X always
//! has half of the taken fields, rounded up, so a group has one number for each way to choose that
//! half. That makes about 10 million numbers for 4x4, where a digit per field would make 43 million.
//!
//! An index can also give all mirror images of a position the same number, which leaves about an
//! eighth. It then numbers a position by its *least image*: the one with the least set of taken
//! fields, and among those the one with the least set of X's fields.

use std::hint::select_unpredictable;

use super::board::Board;
use super::field::SmallSet;
use super::mirror::Mirror;
use super::symmetry::Symmetry;

/// The marks on a board up to 4x4. X has half of the taken fields, rounded up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SmallPosition {
    /// The fields of both players. The derived order compares these first.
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
    /// Has a mirror for each symmetry, in the order of [`Symmetry::ALL`].
    mirrors: Box<[Mirror; Symmetry::COUNT]>,
    /// Has a group for each set of taken fields.
    groups: Vec<Group>,
    /// Tells for each pattern of bits how many smaller patterns have as many bits set.
    ranks: Vec<u16>,
    slot_count: usize,
}

/// What the positions with the same taken fields have in common.
#[derive(Clone, Copy)]
struct Group {
    /// The lowest number of the group.
    first_number: u32,
    /// The taken fields of the least image.
    least_taken: SmallSet,
    /// The symmetries that take the taken fields to `least_taken`. There is mostly just one, which
    /// is then given twice. This is `None` for the few sets that have more than two.
    symmetries: Option<[Symmetry; 2]>,
}

impl PositionIndex {
    /// An index in which every position has a number of its own.
    pub(crate) fn keeping_mirrors_apart(board: Board) -> Self {
        Self::new(board, &[Symmetry::Identity])
    }

    /// An index in which two positions share a number exactly if they are mirror images.
    pub(crate) fn merging_mirrors(board: Board) -> Self {
        Self::new(board, &Symmetry::ALL)
    }

    /// An index that merges the images under `symmetries`.
    fn new(board: Board, symmetries: &[Symmetry]) -> Self {
        let all = board.all().to_small();
        let mut index = Self {
            mirrors: Box::new(Symmetry::ALL.map(|symmetry| Mirror::new(board, symmetry))),
            groups: Vec::with_capacity(usize::from(all) + 1),
            ranks: ranks_up_to(all),
            slot_count: 0,
        };
        for taken in 0..=all {
            index.add_group(taken, symmetries);
        }
        index
    }

    /// Adds the group for `taken`. The groups of all smaller sets must be there already.
    fn add_group(&mut self, taken: SmallSet, symmetries: &[Symmetry]) {
        let image = |symmetry: Symmetry| self.mirror(symmetry).apply(taken);
        let least_taken = symmetries
            .iter()
            .fold(taken, |least, &symmetry| least.min(image(symmetry)));

        let mut to_least = symmetries
            .iter()
            .copied()
            .filter(|&symmetry| image(symmetry) == least_taken);
        let symmetries = match (to_least.next(), to_least.next(), to_least.next()) {
            (Some(only), None, _) => Some([only, only]),
            (Some(one), Some(other), None) => Some([one, other]),
            _ => None,
        };

        let first_number = if least_taken < taken {
            self.groups[usize::from(least_taken)].first_number
        } else {
            let first_unused = self.slot_count as u32;
            self.slot_count += ways_to_choose_half(taken.count_ones() as usize);
            first_unused
        };
        self.groups.push(Group {
            first_number,
            least_taken,
            symmetries,
        });
    }

    /// The length of an array that has room for every position.
    pub(crate) fn slot_count(&self) -> usize {
        self.slot_count
    }

    /// Finds the number of `position`, and the mirror that leads to it.
    #[inline(always)]
    pub(crate) fn slot(&self, position: SmallPosition) -> Slot<'_> {
        let group = self.groups[usize::from(position.taken)];
        let least = match group.symmetries {
            Some(symmetries) => self.lesser_image(position, symmetries),
            None => self.least_image(position),
        };
        let pattern = pattern_among_taken(least.x, group.least_taken);
        Slot {
            number: group.first_number as usize + usize::from(self.ranks[pattern]),
            mirror: self.mirror(least.symmetry),
        }
    }

    /// The lesser of two images that have the same taken fields. Always comparing two is faster
    /// than asking whether there are two, which the processor could not predict.
    #[inline(always)]
    fn lesser_image(&self, position: SmallPosition, symmetries: [Symmetry; 2]) -> Image {
        let one = self.image(position, symmetries[0]);
        let other = self.image(position, symmetries[1]);
        select_unpredictable(one.x <= other.x, one, other)
    }

    /// The least of all eight images.
    #[cold]
    fn least_image(&self, position: SmallPosition) -> Image {
        let symmetry = Symmetry::ALL
            .into_iter()
            .min_by_key(|&symmetry| position.image(self.mirror(symmetry)))
            .expect("there are eight symmetries");
        self.image(position, symmetry)
    }

    #[inline(always)]
    fn image(&self, position: SmallPosition, symmetry: Symmetry) -> Image {
        Image {
            symmetry,
            x: self.mirror(symmetry).apply(position.x),
        }
    }

    #[inline(always)]
    fn mirror(&self, symmetry: Symmetry) -> &Mirror {
        &self.mirrors[symmetry as usize]
    }
}

/// A symmetry, and the fields that X has after it.
#[derive(Clone, Copy)]
struct Image {
    symmetry: Symmetry,
    x: SmallSet,
}

/// The number of ways to choose half of `count` fields. Rounding up or down gives the same.
fn ways_to_choose_half(count: usize) -> usize {
    let mut ways = 1;
    for chosen in 0..count / 2 {
        ways = ways * (count - chosen) / (chosen + 1);
    }
    ways
}

/// Tells for each pattern of bits up to `last` how many smaller patterns have as many bits set.
fn ranks_up_to(last: SmallSet) -> Vec<u16> {
    let mut seen_by_bit_count = [0; SmallSet::BITS as usize + 1];
    let mut ranks = Vec::with_capacity(usize::from(last) + 1);
    for pattern in 0..=last {
        let seen = &mut seen_by_bit_count[pattern.count_ones() as usize];
        ranks.push(*seen);
        *seen += 1;
    }
    ranks
}

/// Tells which of the taken fields are X's: bit N is set if X has the Nth taken field. In other
/// words, this is `x` with the bits of the free fields cut out.
#[inline(always)]
fn pattern_among_taken(x: SmallSet, taken: SmallSet) -> usize {
    let low = &PATTERNS_BY_TAKEN_BYTE[usize::from(taken & 0xff)];
    let high = &PATTERNS_BY_TAKEN_BYTE[usize::from(taken >> 8)];
    let low_pattern = usize::from(low.by_x_byte[usize::from(x & 0xff)]);
    let high_pattern = usize::from(high.by_x_byte[usize::from(x >> 8)]);
    low_pattern | (high_pattern << low.taken_count)
}

/// The answers of [`pattern_among_taken`] for one byte of taken fields.
#[derive(Clone, Copy)]
struct BytePatterns {
    taken_count: u8,
    by_x_byte: [u8; 256],
}

static PATTERNS_BY_TAKEN_BYTE: [BytePatterns; 256] = {
    let nothing_taken = BytePatterns {
        taken_count: 0,
        by_x_byte: [0; 256],
    };
    let mut table = [nothing_taken; 256];
    let mut taken = 1;
    while taken < 256 {
        table[taken].taken_count = taken.count_ones() as u8;
        let mut x = 0;
        while x < 256 {
            // The pattern of all fields but the lowest is in an earlier entry of the table.
            let of_higher_fields = table[taken >> 1].by_x_byte[x >> 1];
            let lowest_is_taken = taken & 1 == 1;
            table[taken].by_x_byte[x] = if lowest_is_taken {
                (of_higher_fields << 1) | (x as u8 & 1)
            } else {
                of_higher_fields
            };
            x += 1;
        }
        taken += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::field::FieldSet;

    fn small_boards() -> impl Iterator<Item = Board> {
        (1..=4).map(|size| Board::new(size).unwrap())
    }

    /// Every position up to 3x3. Of 4x4 it gives a sample, and those whose taken fields are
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
                for symmetry in Symmetry::ALL {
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
