//! Classes of mirror fields, and their names.

use super::board::Board;
use super::field::{Field, FieldSet};
use super::names::numbers_in_words;
use super::openings::Openings;

/// Fields that turning or flipping the board maps onto each other, such as the four corners.
#[derive(Clone, Debug)]
pub(crate) struct MirrorClass {
    /// What the JSON calls it. People are shown its [label](Openings::class_label).
    pub(crate) name: String,
    /// Its start fields.
    pub(crate) fields: FieldSet,
    /// Those and its other fields.
    pub(crate) all_fields: FieldSet,
}

impl Openings {
    /// The classes of the start fields, ordered by their lowest field.
    pub(crate) fn mirror_classes(&self) -> Vec<MirrorClass> {
        let mut classes = Vec::new();
        for field in self.fields().iter() {
            let fields = self.mirror_images(field);
            if fields.first() != Some(field) {
                continue;
            }
            // Once the marks tell the corners apart, a way from a corner no longer names a class.
            let name = if self.has_all_symmetries() {
                self.board().class_name(field)
            } else {
                numbers_in_words(fields)
            };
            classes.push(MirrorClass {
                name,
                fields,
                all_fields: self.all_mirror_images(field),
            });
        }
        classes
    }

    /// What people are shown of the class with these start `fields`. It differs from the name only
    /// where that lists the fields of a large board.
    #[cfg(feature = "chart")]
    pub(crate) fn class_label(&self, fields: FieldSet) -> String {
        match fields.first() {
            Some(field) if self.has_all_symmetries() => self.board().class_name(field),
            _ => self.board().in_words(fields),
        }
    }
}

impl Board {
    /// The classes of the empty board, ordered by their lowest field.
    #[cfg(feature = "cli")]
    pub(crate) fn mirror_classes(self) -> Vec<MirrorClass> {
        Openings::of_empty(self).mirror_classes()
    }

    /// Names the class of `field`. Where "centre", "corner" and "edge" are not enough, the name
    /// gives the way from the top left corner to the lowest field of the class.
    fn class_name(self, field: Field) -> String {
        let lowest = self.mirror_images(field).first().unwrap_or(field);
        let (down, across) = self.row_and_column(lowest);
        let is_central = down == (self.rows() - 1) / 2 && across == (self.columns() - 1) / 2;
        let has_only_corners = self.longer_side() == 2;
        match (down, across, self.size()) {
            _ if is_central && !has_only_corners => "centre".to_owned(),
            (0, 0, _) => "corner".to_owned(),
            (_, _, Some(3 | 4)) => "edge".to_owned(),
            (0, _, Some(_)) => format!("{across} along the edge"),
            (0, _, None) => format!("{across} across"),
            (_, 0, _) => format!("{down} down"),
            _ => format!("{down} down, {across} across"),
        }
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::rules::question::Question;
    use crate::rules::variant::Rules;

    fn classes(rows: usize, columns: usize, moves: &[usize]) -> Vec<String> {
        let rules = Rules::rectangle(rows, columns, 3).unwrap();
        let question = Question::after(rules, moves).unwrap();
        let describe = |class: MirrorClass| format!("{} {:?}", class.name, class.fields);
        let classes = question.openings().mirror_classes();
        classes.into_iter().map(describe).collect()
    }

    #[test]
    fn the_classic_board_has_corners_edges_and_a_centre() {
        assert_eq!(
            classes(3, 3, &[]),
            ["corner {0, 2, 6, 8}", "edge {1, 3, 5, 7}", "centre {4}"]
        );
    }

    #[test]
    fn a_rectangle_tells_its_long_edges_from_its_short_ones() {
        assert_eq!(
            classes(3, 4, &[]),
            [
                "corner {0, 3, 8, 11}",
                "1 across {1, 2, 9, 10}",
                "1 down {4, 7}",
                "centre {5, 6}"
            ]
        );
    }

    #[test]
    fn a_position_pools_only_the_images_that_leave_it_as_it_is() {
        assert_eq!(
            classes(3, 3, &[4]),
            ["corner {0, 2, 6, 8}", "edge {1, 3, 5, 7}"]
        );
        assert_eq!(
            classes(3, 3, &[4, 0]),
            [
                "fields 1 and 3 {1, 3}",
                "fields 2 and 6 {2, 6}",
                "fields 5 and 7 {5, 7}",
                "field 8 {8}"
            ]
        );
        // A half turn keeps the taken fields, but would swap their owners.
        assert_eq!(classes(3, 3, &[1, 7]).len(), 4);
        assert_eq!(classes(3, 3, &[0, 1]).len(), 7);
    }

    #[test]
    fn a_square_has_a_class_for_each_field_of_one_octant() {
        for size in 1..=Board::MAX_SIDE {
            let classes = Board::square(size).unwrap().mirror_classes();
            let half = size.div_ceil(2);
            let fields_of_an_octant = half * (half + 1) / 2;
            assert_eq!(classes.len(), fields_of_an_octant);

            let fields_in_classes: usize = classes.iter().map(|class| class.fields.len()).sum();
            assert_eq!(fields_in_classes, size * size);
        }
    }
}
