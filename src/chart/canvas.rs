//! The drawing surface, and the pieces that both kinds of chart use.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{Pos, VPos};

use super::font;
use super::style::{self, INK};

pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Point = (i32, i32);

/// Plotters divides a font size by this when it writes SVG.
const SVG_FONT_SCALE: f64 = 1.24;

pub(super) const STAR: &str = "★";
pub(super) const CLOSE_TO_BEST: &str = "cannot be told from the best";
pub(super) const INTERVAL: &str = "95% interval";

pub(super) struct Canvas<'a>(pub(super) DrawingArea<SVGBackend<'a>, Shift>);

impl Canvas<'_> {
    pub(super) fn text(&self, text: &str, at: Point, style: style::Text) -> Drawn {
        let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
        let turn = if style.upright { FontTransform::Rotate270 } else { FontTransform::None };
        let font = FontDesc::new(FontFamily::Name(font::FAMILIES), style.size * SVG_FONT_SCALE, weight)
            .transform(turn);
        self.0.draw_text(text, &font.color(&style.colour).pos(Pos::new(style.anchor, VPos::Center)), at)
    }

    pub(super) fn paragraph(&self, text: &str, (x, y): Point, room: i32, style: style::Text) -> Drawn {
        let baselines = (y..).step_by((1.35 * style.size) as usize);
        font::wrapped(text, style, room)
            .iter()
            .zip(baselines)
            .try_for_each(|(line, y)| self.text(line, (x, y), style))
    }

    /// Centred text on a white ground, so that no grid line runs through it.
    pub(super) fn label(&self, text: &str, (x, y): Point, style: style::Text) -> Drawn {
        let (half_width, half_height) = (font::width(text, style) / 2 + 1, (0.6 * style.size) as i32);
        self.rectangle((x - half_width, y - half_height), (x + half_width, y + half_height), WHITE.filled())?;
        self.text(text, (x, y), style.centred())
    }

    pub(super) fn rectangle(&self, corner: Point, opposite: Point, style: ShapeStyle) -> Drawn {
        self.0.draw(&Rectangle::new([corner, opposite], style))
    }

    pub(super) fn line(&self, from: Point, to: Point, colour: RGBColor) -> Drawn {
        self.0.draw(&PathElement::new([from, to], colour))
    }

    /// An upright or level line with a cap at each end.
    pub(super) fn whisker(&self, from: Point, to: Point, upright: bool) -> Drawn {
        let (across, down) = if upright { (6, 0) } else { (0, 4) };
        self.line(from, to, INK)?;
        [from, to]
            .into_iter()
            .try_for_each(|(x, y)| self.line((x - across, y - down), (x + across, y + down), INK))
    }
}
