//! The geometry of a square board: coordinates and mirror images.

use std::fmt;

use super::field::{Field, FieldSet};
use super::symmetry::Symmetry;

/// A square of 1x1 to 10x10 fields. Boards are ordered by their size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Board(u8);

/// Fields that turning or flipping the board maps onto each other, such as the four corners.
#[derive(Clone, Debug)]
pub(crate) struct MirrorClass {
    pub(crate) name: String,
    pub(crate) fields: FieldSet,
}

impl Board {
    /// The board of tic-tac-toe itself.
    pub(crate) const CLASSIC: Self = Self(3);
    /// The largest board whose positions can all be visited.
    pub(crate) const LARGEST_SOLVED: Self = Self(4);
    pub(crate) const LARGEST: Self = Self(10);

    /// The board with `size` rows and columns, if that is 1 to 10.
    pub(crate) fn new(size: usize) -> Option<Self> {
        let exists = (1..=Self::LARGEST.size()).contains(&size);
        exists.then_some(Self(size as u8))
    }

    /// The number of rows, and of columns.
    pub(crate) const fn size(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn field_count(self) -> usize {
        self.size() * self.size()
    }

    /// The set of all fields.
    pub(crate) fn all(self) -> FieldSet {
        FieldSet((1 << self.field_count()) - 1)
    }

    /// All fields in ascending order.
    pub(crate) fn fields(self) -> impl Iterator<Item = Field> {
        (0..self.field_count() as u8).map(Field)
    }

    /// The field with this number, if the board has it.
    pub(crate) fn field(self, index: usize) -> Option<Field> {
        let is_on_board = index < self.field_count();
        is_on_board.then_some(Field(index as u8))
    }

    /// The field in this row and column, both counted from 0, if the board has it.
    pub(crate) fn field_at(self, row: usize, column: usize) -> Option<Field> {
        if row >= self.size() || column >= self.size() {
            return None;
        }
        self.field(row * self.size() + column)
    }

    /// The row and the column of `field`, both counted from 0.
    pub(crate) fn row_and_column(self, field: Field) -> (usize, usize) {
        (field.index() / self.size(), field.index() % self.size())
    }

    /// The one of `fields` that is nearest to the middle of the board. The lowest wins a tie.
    pub(crate) fn most_central(self, fields: FieldSet) -> Option<Field> {
        fields
            .iter()
            .min_by_key(|&field| self.squared_distance_from_middle(field))
    }

    /// Measures in half fields, because the middle of an even board lies between fields.
    fn squared_distance_from_middle(self, field: Field) -> usize {
        let (row, column) = self.row_and_column(field);
        let vertical = (2 * row + 1).abs_diff(self.size());
        let horizontal = (2 * column + 1).abs_diff(self.size());
        vertical.pow(2) + horizontal.pow(2)
    }

    /// The field to which `symmetry` takes `field`.
    pub(crate) fn image(self, field: Field, symmetry: Symmetry) -> Field {
        let (from_top, from_left) = self.row_and_column(field);
        let from_bottom = self.size() - 1 - from_top;
        let from_right = self.size() - 1 - from_left;
        let (row, column) = match symmetry {
            Symmetry::Identity => (from_top, from_left),
            Symmetry::FlipTopToBottom => (from_bottom, from_left),
            Symmetry::FlipLeftToRight => (from_top, from_right),
            Symmetry::HalfTurn => (from_bottom, from_right),
            Symmetry::FlipAboutFallingDiagonal => (from_left, from_top),
            Symmetry::TurnClockwise => (from_left, from_bottom),
            Symmetry::TurnAnticlockwise => (from_right, from_top),
            Symmetry::FlipAboutRisingDiagonal => (from_right, from_bottom),
        };
        Field((row * self.size() + column) as u8)
    }

    /// The fields to which `symmetry` takes `fields`.
    pub(crate) fn image_of_set(self, fields: FieldSet, symmetry: Symmetry) -> FieldSet {
        fields
            .iter()
            .map(|field| self.image(field, symmetry))
            .collect()
    }

    /// The image of `field` under each symmetry, in the order of [`Symmetry::ALL`].
    pub(crate) fn images(self, field: Field) -> [Field; Symmetry::COUNT] {
        Symmetry::ALL.map(|symmetry| self.image(field, symmetry))
    }

    /// The set of `field` and its mirror images.
    pub(crate) fn mirror_images(self, field: Field) -> FieldSet {
        self.images(field).into_iter().collect()
    }

    /// The classes of mirror fields, ordered by their lowest field.
    pub(crate) fn mirror_classes(self) -> Vec<MirrorClass> {
        let is_lowest_of_class = |&field: &Field| self.mirror_images(field).first() == Some(field);
        self.fields()
            .filter(is_lowest_of_class)
            .map(|lowest| MirrorClass {
                name: self.class_name(lowest),
                fields: self.mirror_images(lowest),
            })
            .collect()
    }

    /// Names the class whose lowest field is `lowest`. Where "centre", "corner" and "edge" are not
    /// enough, the name gives the way to that field from the top left corner.
    fn class_name(self, lowest: Field) -> String {
        let (down, across) = self.row_and_column(lowest);
        let middle_row = (self.size() - 1) / 2;
        let has_only_corners = self.size() == 2;
        let has_one_class_of_edges = self.size() <= 4;
        if down == middle_row && !has_only_corners {
            "centre".to_owned()
        } else if down == 0 && across == 0 {
            "corner".to_owned()
        } else if has_one_class_of_edges {
            "edge".to_owned()
        } else if down == 0 {
            format!("{across} along the edge")
        } else {
            format!("{down} down, {across} across")
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{0}x{0}", self.size())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_board_has_corners_edges_and_a_centre() {
        let classes: Vec<String> = Board::CLASSIC
            .mirror_classes()
            .iter()
            .map(|class| format!("{} {:?}", class.name, class.fields))
            .collect();
        assert_eq!(
            classes,
            ["corner {0, 2, 6, 8}", "edge {1, 3, 5, 7}", "centre {4}"]
        );
    }

    #[test]
    fn a_board_has_a_class_for_each_field_of_one_octant() {
        for size in 1..=10_usize {
            let classes = Board::new(size).unwrap().mirror_classes();
            let half = size.div_ceil(2);
            let fields_of_an_octant = half * (half + 1) / 2;
            assert_eq!(classes.len(), fields_of_an_octant);

            let fields_in_classes: usize = classes.iter().map(|class| class.fields.len()).sum();
            assert_eq!(fields_in_classes, size * size);
        }
    }
}
