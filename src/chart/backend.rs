//! The backend on which plotters draws. It records shapes, and measures text in the built-in font.
//!
//! Plotters counts in whole pixels. To place things more finely, it is given a grid of a hundred
//! "pixels" to each unit of the page. The functions here convert both ways.

use std::convert::Infallible;

use plotters::style::{FontDesc, RGBColor, ShapeStyle};
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontFamily, FontStyle, FontTransform,
};

use super::drawing::{Shape, TextLine};
use super::geometry::{Area, Point};
use super::palette::Colour;
use super::text::{Anchor, Orientation, TextStyle, Weight};

const GRID_STEPS_PER_UNIT: f64 = 100.0;

type Recorded = Result<(), DrawingErrorKind<Infallible>>;

pub(super) struct Recorder {
    page: Area,
    pub(super) shapes: Vec<Shape>,
}

impl Recorder {
    pub(super) fn new(page: Area) -> Self {
        Self {
            page,
            shapes: Vec::new(),
        }
    }

    fn fill(&mut self, area: Area, colour: BackendColor) {
        let is_visible = colour.alpha > 0.0 && area.width() > 0.0 && area.height() > 0.0;
        if is_visible {
            self.shapes.push(Shape::Rectangle(area, to_colour(colour)));
        }
    }
}

impl DrawingBackend for Recorder {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let (width, height) = to_grid_point(self.page.bottom_right());
        (width.unsigned_abs(), height.unsigned_abs())
    }

    fn ensure_prepared(&mut self) -> Recorded {
        Ok(())
    }

    fn present(&mut self) -> Recorded {
        Ok(())
    }

    /// A pixel of the grid is too small to be seen.
    fn draw_pixel(&mut self, _: BackendCoord, _: BackendColor) -> Recorded {
        Ok(())
    }

    /// The line must be horizontal or vertical.
    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Recorded {
        let thickness = from_grid(f64::from(style.stroke_width()));
        let line = Area::between(from_grid_point(from), from_grid_point(to));
        self.fill(line.grown(thickness / 2.0), style.color());
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Recorded {
        let corners: Vec<BackendCoord> = path.into_iter().collect();
        for ends in corners.windows(2) {
            self.draw_line(ends[0], ends[1], style)?;
        }
        Ok(())
    }

    /// Every rectangle in a chart is filled.
    fn draw_rect<S: BackendStyle>(
        &mut self,
        top_left: BackendCoord,
        bottom_right: BackendCoord,
        style: &S,
        _is_filled: bool,
    ) -> Recorded {
        let area = Area::between(from_grid_point(top_left), from_grid_point(bottom_right));
        self.fill(area, style.color());
        Ok(())
    }

    /// The only circle that plotters draws here is the one on an error bar at its estimate. It is
    /// left out, because the end of the bar shows the estimate.
    fn draw_circle<S: BackendStyle>(
        &mut self,
        _: BackendCoord,
        _: u32,
        _: &S,
        _: bool,
    ) -> Recorded {
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        plotters_style: &S,
        position: BackendCoord,
    ) -> Recorded {
        if text.is_empty() {
            return Ok(());
        }
        let style = from_plotters_style(plotters_style);
        let down_to_mid_height = match plotters_style.anchor().v_pos {
            VPos::Top => style.size / 2.0,
            VPos::Center => 0.0,
            VPos::Bottom => -style.size / 2.0,
        };
        let mut line = TextLine {
            text: text.to_owned(),
            place: from_grid_point(position),
            style,
        };
        line.place = line.step(line.place, 0.0, down_to_mid_height);
        self.shapes.push(Shape::Text(line));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        plotters_style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        let style = from_plotters_style(plotters_style);
        let width = to_grid(style.width_of(text));
        let height = to_grid(style.size);
        Ok((width.unsigned_abs(), height.unsigned_abs()))
    }
}

/// A length on the page, in steps of the grid.
pub(super) fn to_grid(length: f64) -> i32 {
    (length * GRID_STEPS_PER_UNIT).round() as i32
}

pub(super) fn from_grid(steps: f64) -> f64 {
    steps / GRID_STEPS_PER_UNIT
}

pub(super) fn to_grid_point(point: Point) -> BackendCoord {
    (to_grid(point.x), to_grid(point.y))
}

pub(super) fn from_grid_point((x, y): BackendCoord) -> Point {
    Point::new(from_grid(f64::from(x)), from_grid(f64::from(y)))
}

/// The style of a line whose thickness is given in units of the page.
pub(super) fn stroke(colour: Colour, thickness: f64) -> ShapeStyle {
    ShapeStyle::from(colour).stroke_width(to_grid(thickness).unsigned_abs())
}

pub(super) fn to_plotters_style(style: TextStyle) -> plotters::style::TextStyle<'static> {
    let font_style = match style.weight {
        Weight::Regular => FontStyle::Normal,
        Weight::Bold => FontStyle::Bold,
    };
    let transform = match style.orientation {
        Orientation::Horizontal => FontTransform::None,
        Orientation::Vertical => FontTransform::Rotate270,
    };
    let anchor = match style.anchor {
        Anchor::Left => HPos::Left,
        Anchor::Middle => HPos::Center,
        Anchor::Right => HPos::Right,
    };
    let size = f64::from(to_grid(style.size));
    FontDesc::new(FontFamily::SansSerif, size, font_style)
        .transform(transform)
        .color(&style.colour)
        .pos(Pos::new(anchor, VPos::Center))
}

fn from_plotters_style(style: &impl BackendTextStyle) -> TextStyle {
    TextStyle {
        size: from_grid(style.size()),
        weight: match style.style() {
            FontStyle::Bold => Weight::Bold,
            _ => Weight::Regular,
        },
        colour: to_colour(style.color()),
        anchor: match style.anchor().h_pos {
            HPos::Left => Anchor::Left,
            HPos::Center => Anchor::Middle,
            HPos::Right => Anchor::Right,
        },
        orientation: match style.transform() {
            FontTransform::Rotate270 => Orientation::Vertical,
            _ => Orientation::Horizontal,
        },
    }
}

fn to_colour(colour: BackendColor) -> Colour {
    let (red, green, blue) = colour.rgb;
    RGBColor(red, green, blue)
}
