//! The outline of a glyph, read from its font.

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};

use super::typeset::Glyph;

/// The `x` and `y` of a point in the font's units.
pub(super) type FontPoint = [f32; 2];

/// A piece of a contour: its start, its control points and its end.
#[derive(Clone, Copy)]
pub(super) enum Stroke {
    Line([FontPoint; 2]),
    Quadratic([FontPoint; 3]),
    Cubic([FontPoint; 4]),
}

pub(super) struct GlyphOutline {
    pub(super) top_left: FontPoint,
    pub(super) bottom_right: FontPoint,
    pub(super) strokes: Vec<Stroke>,
}

impl GlyphOutline {
    /// A glyph such as a space has none.
    pub(super) fn of(glyph: &Glyph) -> Option<Self> {
        let font = glyph.face.font();
        let outline = font.outline_glyphs().get(glyph.id)?;
        let extents = font.glyph_metrics().extents(glyph.id)?;
        if extents.width == 0.0 {
            return None;
        }
        let mut pen = Pen::default();
        outline
            .draw(&DrawOptions::default(), DrawMemory::Scratch, &mut pen)
            .ok()?;
        Some(Self {
            top_left: [extents.x_bearing, extents.y_bearing],
            bottom_right: [
                extents.x_bearing + extents.width,
                extents.y_bearing - extents.height.abs(),
            ],
            strokes: pen.strokes,
        })
    }
}

/// Collects the strokes that the font draws.
#[derive(Default)]
struct Pen {
    strokes: Vec<Stroke>,
    contour_start: FontPoint,
    current: FontPoint,
}

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.current = [x, y];
        self.contour_start = self.current;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.strokes.push(Stroke::Line([self.current, [x, y]]));
        self.current = [x, y];
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.strokes
            .push(Stroke::Quadratic([self.current, [x1, y1], [x, y]]));
        self.current = [x, y];
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.strokes
            .push(Stroke::Cubic([self.current, [x1, y1], [x2, y2], [x, y]]));
        self.current = [x, y];
    }

    fn close(&mut self) {
        let [x, y] = self.contour_start;
        self.line_to(x, y);
    }
}
