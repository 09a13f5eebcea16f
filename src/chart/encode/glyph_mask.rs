//! Rasterises one glyph: how much of each pixel it covers.

use ab_glyph_rasterizer::Rasterizer;
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};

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
    /// The mask of a glyph in `line`. A glyph without an outline, such as a space, has none.
    pub(super) fn of(glyph: &Glyph, line: &TextLine, pixels_per_unit: f64) -> Option<Self> {
        let font = glyph.face.font();
        let outline = font.outline_glyphs().get(glyph.id)?;
        let extents = font.glyph_metrics().extents(glyph.id)?;
        if extents.width == 0.0 {
            return None;
        }

        let mut placement = Placement {
            line,
            origin: Point::new(
                glyph.origin.x * pixels_per_unit,
                glyph.origin.y * pixels_per_unit,
            ),
            scale: line.style.size * pixels_per_unit / UNITS_PER_EM,
        };
        let top_left = placement.pixel_of(extents.x_bearing, extents.y_bearing);
        let bottom_right = placement.pixel_of(
            extents.x_bearing + extents.width,
            extents.y_bearing - extents.height.abs(),
        );
        // A spare pixel on each side keeps rounding errors inside the mask.
        let bounds = Area::between(top_left, bottom_right).grown(1.0);
        let left = bounds.left.floor();
        let top = bounds.top.floor();
        let width = (bounds.right - left).ceil() as usize;
        let height = (bounds.bottom - top).ceil() as usize;
        placement.origin = placement.origin.moved(-left, -top);

        let mut pen = Pen::new(placement, Rasterizer::new(width, height));
        outline
            .draw(&DrawOptions::default(), DrawMemory::Scratch, &mut pen)
            .ok()?;
        let mut coverage = vec![0; width * height];
        pen.rasterizer.for_each_pixel(|index, share| {
            // Where two contours overlap the share is above 1, and the cast stops at 255.
            coverage[index] = (share * 255.0 + 0.5) as u8;
        });
        Some(Self {
            left: left as i64,
            top: top as i64,
            width,
            coverage,
        })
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
    fn pixel_of(&self, x: f32, y: f32) -> Point {
        let right = self.scale * f64::from(x);
        let up = self.scale * f64::from(y);
        self.line.step(self.origin, right, -up)
    }
}

/// Passes an outline on to the rasteriser.
struct Pen<'a> {
    placement: Placement<'a>,
    rasterizer: Rasterizer,
    contour_start: ab_glyph_rasterizer::Point,
    current: ab_glyph_rasterizer::Point,
}

impl<'a> Pen<'a> {
    fn new(placement: Placement<'a>, rasterizer: Rasterizer) -> Self {
        Self {
            placement,
            rasterizer,
            contour_start: Default::default(),
            current: Default::default(),
        }
    }

    fn point(&self, x: f32, y: f32) -> ab_glyph_rasterizer::Point {
        let pixel = self.placement.pixel_of(x, y);
        ab_glyph_rasterizer::point(pixel.x as f32, pixel.y as f32)
    }
}

impl PathSink for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.current = self.point(x, y);
        self.contour_start = self.current;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let end = self.point(x, y);
        self.rasterizer.draw_line(self.current, end);
        self.current = end;
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let control = self.point(control_x, control_y);
        let end = self.point(x, y);
        self.rasterizer.draw_quad(self.current, control, end);
        self.current = end;
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let first_control = self.point(x1, y1);
        let second_control = self.point(x2, y2);
        let end = self.point(x, y);
        self.rasterizer
            .draw_cubic(self.current, first_control, second_control, end);
        self.current = end;
    }

    fn close(&mut self) {
        self.rasterizer.draw_line(self.current, self.contour_start);
        self.current = self.contour_start;
    }
}
