//! Gives the positions of a board up to 4x4 places in a table without gaps: by their taken fields,
//! then by which of those are X's.

use super::board::{Board, SYMMETRIES};
use super::field::{Field, SmallSet};

/// One of the board's symmetries, as a table of the images of either byte of a set.
struct Turn([[SmallSet; 256]; 2]);

impl Turn {
    fn new(images: impl Iterator<Item = (Field, Field)>) -> Self {
        let mut tables = [[0; 256]; 2];
        for (from, to) in images {
            for (byte, image) in tables[from.index() / 8].iter_mut().enumerate() {
                *image |= (byte as SmallSet >> (from.index() % 8) & 1) << to.index();
            }
        }
        Self(tables)
    }

    #[inline(always)]
    fn of(&self, fields: SmallSet) -> SmallSet {
        let [low, high] = fields.to_le_bytes().map(usize::from);
        self.0[0][low] | self.0[1][high]
    }
}

/// How a position is turned to get to its place.
pub(crate) struct Mirror {
    there: Turn,
    back: Turn,
}

impl Mirror {
    #[inline(always)]
    pub(crate) fn there(&self, fields: SmallSet) -> SmallSet {
        self.there.of(fields)
    }

    #[inline(always)]
    pub(crate) fn back(&self, fields: SmallSet) -> SmallSet {
        self.back.of(fields)
    }
}

pub(crate) struct Places {
    mirrors: Box<[Mirror; SYMMETRIES]>,
    /// Per set of taken fields: the place of its first position, times `SYMMETRIES`, plus the mirror.
    firsts: Vec<u32>,
    /// Per number, how many smaller ones have as many bits set.
    ranks: Vec<u16>,
    /// Per byte of taken fields: their number, and each byte of X's without the bits of free fields.
    squeezed: Box<[(u8, [u8; 256]); 256]>,
    pub(crate) count: usize,
}

impl Places {
    pub(crate) fn plain(board: Board) -> Self {
        Self::new(board, 1)
    }

    /// Mirror images of a position share a place, except perhaps where the taken fields are symmetric.
    pub(crate) fn merging_mirrors(board: Board) -> Self {
        Self::new(board, SYMMETRIES)
    }

    fn new(board: Board, symmetries: usize) -> Self {
        let mirrors = Box::new(std::array::from_fn(|symmetry| {
            let images = || {
                board
                    .fields()
                    .map(|field| (field, board.images(field)[symmetry]))
            };
            Mirror {
                there: Turn::new(images()),
                back: Turn::new(images().map(|(from, to)| (to, from))),
            }
        }));
        let sets = 0..=((1_u32 << board.field_count()) - 1) as SmallSet;
        let (mut seen, mut ranks) = ([0_u16; 17], Vec::new());
        for set in sets.clone() {
            ranks.push(seen[set.count_ones() as usize]);
            seen[set.count_ones() as usize] += 1;
        }
        let (mut count, mut firsts, scale) = (0, Vec::new(), SYMMETRIES as u32);
        for taken in sets {
            let images = mirrors[..symmetries]
                .iter()
                .map(|mirror: &Mirror| mirror.there(taken));
            match images.zip(0..).min() {
                Some((least, symmetry)) if least < taken => {
                    firsts.push(firsts[usize::from(least)] + symmetry)
                }
                _ => {
                    firsts.push(count * scale);
                    count += ways_to_share(taken.count_ones());
                }
            }
        }
        let mut squeezed = Box::new([(0, [0; 256]); 256]);
        for taken in 1..256 {
            let ((count, above), lowest) = (squeezed[taken / 2], taken as u8 & 1);
            squeezed[taken] = (
                count + lowest,
                std::array::from_fn(|x| above[x / 2] << lowest | x as u8 & lowest),
            );
        }
        Self {
            mirrors,
            firsts,
            ranks,
            squeezed,
            count: count as usize,
        }
    }

    /// The place of the position in which X has `x` of the `taken` fields: half, rounded up.
    #[inline(always)]
    pub(crate) fn of(&self, x: SmallSet, taken: SmallSet) -> (usize, &Mirror) {
        let first = self.firsts[usize::from(taken)] as usize;
        let mirror = &self.mirrors[first % SYMMETRIES];
        let [x_low, x_high] = mirror.there(x).to_le_bytes().map(usize::from);
        let [(below, low), (_, high)] = mirror
            .there(taken)
            .to_le_bytes()
            .map(|byte| &self.squeezed[usize::from(byte)]);
        let among_taken = usize::from(low[x_low]) | usize::from(high[x_high]) << below;
        (
            first / SYMMETRIES + usize::from(self.ranks[among_taken]),
            mirror,
        )
    }
}

/// The ways to give X its half of so many `taken` fields.
fn ways_to_share(taken: u32) -> u32 {
    (0..taken / 2).fold(1, |ways, mark| ways * (taken - mark) / (mark + 1))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::variant::Rules;

    #[test]
    fn positions_share_a_place_only_if_their_mirrors_make_them_one() {
        for board in (1..=4).map(|size| Rules::new(size, 1).unwrap().board()) {
            let (places, mut holders) = (Places::merging_mirrors(board), HashMap::new());
            // Every position up to 3x3, and a share of those of 4x4.
            for taken in
                (0..1_u32 << board.field_count()).filter(|taken| *taken < 512 || taken % 97 == 0)
            {
                let subsets = (0..=taken).filter(|x| x & !taken == 0);
                for x in subsets.filter(|x| x.count_ones() == taken.count_ones().div_ceil(2)) {
                    let marks = [x as SmallSet, taken as SmallSet];
                    let (place, mirror) = places.of(marks[0], marks[1]);
                    let turned = marks.map(|set| mirror.there(set));
                    assert!(place < places.count && turned.map(|set| mirror.back(set)) == marks);
                    assert_eq!(*holders.entry(place).or_insert(turned), turned);
                }
            }
        }
    }
}
