//! The geometry of a square board: coordinates and mirror images.

use std::fmt;

use super::field::{Field, FieldSet};

/// Four turns of the square, each with and without a flip.
pub(super) const SYMMETRIES: usize = 8;

/// A square of 1x1 to 10x10 fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Board(u8);

/// Fields that turning or flipping the board maps onto each other.
#[derive(Clone, Debug)]
pub(crate) struct MirrorClass {
    pub(crate) name: String,
    pub(crate) fields: FieldSet,
}

impl Board {
    pub(crate) const CLASSIC: Self = Self(3);
    /// The largest board whose positions can all be visited.
    pub(crate) const LARGEST_SOLVED: Self = Self(4);
    pub(crate) const LARGEST: Self = Self(10);

    pub(crate) fn new(size: usize) -> Option<Self> {
        (1..=Self::LARGEST.size())
            .contains(&size)
            .then_some(Self(size as u8))
    }

    pub(crate) const fn size(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn field_count(self) -> usize {
        self.size() * self.size()
    }

    pub(crate) fn all(self) -> FieldSet {
        FieldSet((1 << self.field_count()) - 1)
    }

    pub(crate) fn fields(self) -> impl Iterator<Item = Field> {
        (0..self.0 * self.0).map(Field)
    }

    pub(crate) fn field(self, index: usize) -> Option<Field> {
        (index < self.field_count()).then_some(Field(index as u8))
    }

    pub(crate) fn field_at(self, row: usize, column: usize) -> Option<Field> {
        (row < self.size() && column < self.size())
            .then(|| Field((row * self.size() + column) as u8))
    }

    pub(crate) fn row_and_column(self, field: Field) -> (usize, usize) {
        (field.index() / self.size(), field.index() % self.size())
    }

    pub(crate) fn most_central(self, fields: FieldSet) -> Option<Field> {
        fields.iter().min_by_key(|&field| {
            let (row, column) = self.row_and_column(field);
            (2 * row + 1).abs_diff(self.size()).pow(2)
                + (2 * column + 1).abs_diff(self.size()).pow(2)
        })
    }

    /// Where each symmetry of the square takes `field`.
    pub(crate) fn images(self, field: Field) -> [Field; SYMMETRIES] {
        let (row, column) = (field.0 / self.0, field.0 % self.0);
        std::array::from_fn(|symmetry| {
            let row = if symmetry & 1 == 0 {
                row
            } else {
                self.0 - 1 - row
            };
            let column = if symmetry & 2 == 0 {
                column
            } else {
                self.0 - 1 - column
            };
            Field(if symmetry & 4 == 0 {
                row * self.0 + column
            } else {
                column * self.0 + row
            })
        })
    }

    /// `field` and its mirror images.
    pub(crate) fn mirror_images(self, field: Field) -> FieldSet {
        self.images(field).into_iter().collect()
    }

    /// The classes of mirror fields, ordered by their lowest field.
    pub(crate) fn mirror_classes(self) -> Vec<MirrorClass> {
        self.fields()
            .filter(|&field| self.mirror_images(field).first() == Some(field))
            .map(|lowest| MirrorClass {
                name: self.class_name(lowest),
                fields: self.mirror_images(lowest),
            })
            .collect()
    }

    /// Most classes are named by the way to them from a corner.
    fn class_name(self, lowest: Field) -> String {
        match self.row_and_column(lowest) {
            (row, _) if row == (self.size() - 1) / 2 && self.size() != 2 => "centre".to_owned(),
            (0, 0) => "corner".to_owned(),
            _ if self.size() <= 4 => "edge".to_owned(),
            (0, across) => format!("{across} along the edge"),
            (down, across) => format!("{down} down, {across} across"),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{0}x{0}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_board_has_corners_edges_and_a_centre() {
        let classes: Vec<String> = (Board::CLASSIC.mirror_classes().iter())
            .map(|class| format!("{} {:?}", class.name, class.fields))
            .collect();
        assert_eq!(
            classes,
            ["corner {0, 2, 6, 8}", "edge {1, 3, 5, 7}", "centre {4}"]
        );
    }

    #[test]
    fn the_classes_of_a_board_number_the_fields_of_one_octant() {
        for size in 1..=10_usize {
            let classes = Board::new(size).unwrap().mirror_classes();
            let half = size.div_ceil(2);
            assert_eq!(classes.len(), half * (half + 1) / 2);
            assert_eq!(
                classes
                    .iter()
                    .map(|class| class.fields.len())
                    .sum::<usize>(),
                size * size
            );
        }
    }
}
