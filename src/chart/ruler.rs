//! The headings at the edges of a map whose cells are too small to show their labels.

use super::canvas::{Canvas, DrawingResult};
use super::geometry::{Area, Point};
use super::palette::MUTED;
use super::text::{Anchor, TextStyle};
use crate::rules::{Board, Headings};

/// The distance of a heading from the map, and the least from the next heading.
const GAP: f64 = 3.0;

pub(super) struct Ruler {
    style: TextStyle,
    headings: Headings,
}

impl Ruler {
    pub(super) fn new(board: Board, small: TextStyle) -> Self {
        Self {
            style: small.coloured(MUTED),
            headings: board.headings(),
        }
    }

    /// The room that it takes to the left of the map.
    pub(super) fn width(&self) -> f64 {
        self.style.widest_of(&self.headings.of_rows) + GAP
    }

    /// The room that it takes above the map.
    pub(super) fn height(&self) -> f64 {
        self.style.line_height()
    }

    /// Writes as many headings as have room beside `map`. Returns the map together with them.
    pub(super) fn draw(&self, canvas: &mut Canvas, map: Area) -> DrawingResult<Area> {
        let side = map.width() / self.headings.of_columns.len() as f64;
        let middle_of = |index: usize| (index as f64 + 0.5) * side;
        let step_for = |room: f64| (room / side).ceil() as usize;

        let step = step_for(self.style.line_height());
        for (row, heading) in self.headings.of_rows.iter().enumerate().step_by(step) {
            let end = Point::new(map.left - GAP, map.top + middle_of(row));
            canvas.text(heading, end, self.style.anchored(Anchor::Right))?;
        }
        let step = step_for(self.style.widest_of(&self.headings.of_columns) + GAP);
        for (column, heading) in self.headings.of_columns.iter().enumerate().step_by(step) {
            let middle = Point::new(map.left + middle_of(column), map.top - self.height() / 2.0);
            canvas.text(heading, middle, self.style.centred())?;
        }
        let corner = map.top_left().moved(-self.width(), -self.height());
        Ok(Area::between(corner, map.bottom_right()))
    }
}
