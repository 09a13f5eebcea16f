//! Rasterises one glyph: how much of each pixel it covers.

use ab_glyph_rasterizer::Rasterizer;

use super::glyph_outline::{FontPoint, GlyphOutline, Stroke};
use super::typeset::Glyph;
use crate::chart::drawing::TextLine;
use crate::chart::geometry::{Area, Point};
use crate::chart::text::UNITS_PER_EM;

/// The pixels around a glyph. They may reach beyond the picture.
pub(super) struct GlyphMask {
    pub(super) left: i64,
    pub(super) top: i64,
    pub(super) width: usize,
    /// Row by row, from 0 for a pixel outside the glyph to 255 for one inside.
    pub(super) coverage: Vec<u8>,
}

impl GlyphMask {
    /// The mask of a glyph in `line`.
    pub(super) fn of(
        glyph: &Glyph,
        outline: &GlyphOutline,
        line: &TextLine,
        pixels_per_unit: f64,
    ) -> Self {
        let mut placement = Placement {
            line,
            origin: Point::new(
                glyph.origin.x * pixels_per_unit,
                glyph.origin.y * pixels_per_unit,
            ),
            scale: line.style.size * pixels_per_unit / UNITS_PER_EM,
        };
        let top_left = placement.pixel_of(outline.top_left);
        let bottom_right = placement.pixel_of(outline.bottom_right);
        // A spare pixel on each side keeps rounding errors inside the mask.
        let bounds = Area::between(top_left, bottom_right).grown(1.0);
        let left = bounds.left.floor();
        let top = bounds.top.floor();
        let width = (bounds.right - left).ceil() as usize;
        let height = (bounds.bottom - top).ceil() as usize;
        placement.origin = placement.origin.moved(-left, -top);

        let mut rasterizer = Rasterizer::new(width, height);
        for &stroke in &outline.strokes {
            placement.draw(stroke, &mut rasterizer);
        }
        let mut coverage = vec![0; width * height];
        rasterizer.for_each_pixel(|index, share| {
            // Where two contours overlap the share is above 1, and the cast stops at 255.
            coverage[index] = (share * 255.0 + 0.5) as u8;
        });
        Self {
            left: left as i64,
            top: top as i64,
            width,
            coverage,
        }
    }

    pub(super) fn height(&self) -> usize {
        self.coverage.len() / self.width
    }
}

/// Takes the points of a glyph from the font's units, in which `y` grows upwards, to pixels.
struct Placement<'a> {
    line: &'a TextLine,
    origin: Point,
    scale: f64,
}

impl Placement<'_> {
    fn pixel_of(&self, [x, y]: FontPoint) -> Point {
        let right = self.scale * f64::from(x);
        let up = self.scale * f64::from(y);
        self.line.step(self.origin, right, -up)
    }

    fn draw(&self, stroke: Stroke, rasterizer: &mut Rasterizer) {
        let place = |point: FontPoint| {
            let pixel = self.pixel_of(point);
            ab_glyph_rasterizer::point(pixel.x as f32, pixel.y as f32)
        };
        match stroke {
            Stroke::Line([start, end]) => rasterizer.draw_line(place(start), place(end)),
            Stroke::Quadratic([start, control, end]) => {
                rasterizer.draw_quad(place(start), place(control), place(end))
            }
            Stroke::Cubic([start, first, second, end]) => {
                rasterizer.draw_cubic(place(start), place(first), place(second), place(end))
            }
        }
    }
}
