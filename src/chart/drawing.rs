//! A finished chart, as a list of shapes from which each file format is written.

use super::geometry::{Area, Point};
use super::palette::Colour;
use super::text::{Orientation, TextStyle};

/// The shapes on a white page.
pub(super) struct Drawing {
    pub(super) page: Page,
    /// Later shapes cover earlier ones.
    pub(super) shapes: Vec<Shape>,
    /// The whole texts of which only a part is drawn.
    pub(super) cut_texts: Vec<String>,
}

/// The size of a chart.
#[derive(Clone, Copy)]
pub(super) struct Page {
    pub(super) width_in_pixels: u32,
    pub(super) height_in_pixels: u32,
    /// How many pixels of the PNG make one unit of the page.
    pub(super) pixels_per_unit: f64,
}

impl Page {
    pub(super) fn area(self) -> Area {
        Area::new(
            Point::ORIGIN,
            f64::from(self.width_in_pixels) / self.pixels_per_unit,
            f64::from(self.height_in_pixels) / self.pixels_per_unit,
        )
    }
}

/// All lines in a chart are horizontal or vertical, so they are thin rectangles too.
pub(super) enum Shape {
    Rectangle(Area, Colour),
    Text(TextLine),
}

pub(super) struct TextLine {
    pub(super) text: String,
    /// Where the anchor of the style is.
    pub(super) place: Point,
    pub(super) style: TextStyle,
}

impl TextLine {
    /// The distance from the line's mid height to its baseline. It is half the height of a capital.
    pub(super) fn baseline_offset(&self) -> f64 {
        0.36 * self.style.size
    }

    /// The point that is `right` and `down` from `start`, as a reader of this line sees it.
    pub(super) fn step(&self, start: Point, right: f64, down: f64) -> Point {
        match self.style.orientation {
            Orientation::Horizontal => start.moved(right, down),
            Orientation::Vertical => start.moved(down, -right),
        }
    }
}
