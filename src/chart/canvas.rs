//! The drawing surface, which is SVG text, and the areas that a layout cuts it into.

use super::font;
use super::style::{Anchor, Colour, GRID, INK, Text, WHITE};
use crate::rules::{Board, FieldSet};

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

/// Each `cut` takes a strip off one side, and returns it.
impl Area {
    pub(super) fn square((left, top): Point, side: f64) -> Self {
        Self {
            left,
            top,
            right: left + side,
            bottom: top + side,
        }
    }

    pub(super) fn cell(self, board: Board, (row, column): (usize, usize)) -> Self {
        let side = self.width() / board.size() as f64;
        Self::square(
            (
                self.left + side * column as f64,
                self.top + side * row as f64,
            ),
            side,
        )
    }

    pub(super) fn between(from: Point, to: Point) -> Self {
        Self {
            left: from.0.min(to.0),
            top: from.1.min(to.1),
            right: from.0.max(to.0),
            bottom: from.1.max(to.1),
        }
    }

    pub(super) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub(super) fn middle(self) -> Point {
        (
            (self.left + self.right) / 2.0,
            (self.top + self.bottom) / 2.0,
        )
    }

    pub(super) fn inset(self, by: f64) -> Self {
        Self {
            left: self.left + by,
            top: self.top + by,
            right: self.right - by,
            bottom: self.bottom - by,
        }
    }

    pub(super) fn cut_top(&mut self, by: f64) -> Self {
        self.top += by;
        Self {
            top: self.top - by,
            bottom: self.top,
            ..*self
        }
    }

    pub(super) fn cut_bottom(&mut self, by: f64) -> Self {
        self.bottom -= by;
        Self {
            top: self.bottom,
            bottom: self.bottom + by,
            ..*self
        }
    }

    pub(super) fn cut_left(&mut self, by: f64) -> Self {
        self.left += by;
        Self {
            left: self.left - by,
            right: self.left,
            ..*self
        }
    }

    pub(super) fn cut_right(&mut self, by: f64) -> Self {
        self.right -= by;
        Self {
            left: self.right,
            right: self.right + by,
            ..*self
        }
    }
}

pub(super) struct Canvas {
    pub(super) svg: String,
    /// The smallest text that stays readable.
    pub(super) small: Text,
    /// The characters that the font lacks.
    pub(super) missing: Vec<char>,
}

impl Canvas {
    /// `text` has no control characters.
    pub(super) fn text(&mut self, text: &str, (x, y): Point, style: Text) {
        self.missing.extend(
            font::advances(text, style)
                .filter_map(|(character, advance)| advance.is_none().then_some(character)),
        );
        let anchor = match style.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let weight = if style.bold {
            r#" font-weight="bold""#
        } else {
            ""
        };
        let turn = if style.upright {
            format!(r#" transform="rotate(-90 {x:.2} {y:.2})""#)
        } else {
            String::new()
        };
        let (baseline, size, colour) = (y + 0.36 * style.size, style.size, style.colour.0);
        let text = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        self.svg += &format!(
            "<text x=\"{x:.2}\" y=\"{baseline:.2}\" font-size=\"{size}\" fill=\"#{colour:06x}\" text-anchor=\"{anchor}\"{weight}{turn}>{text}</text>\n"
        );
    }

    /// Fills a strip that was cut for these lines.
    pub(super) fn lines(&mut self, lines: &[String], strip: Area, style: Text) {
        for (place, line) in lines.iter().enumerate() {
            let (offset, (x, y)) = ((place as f64 + 0.5) * style.line_height(), strip.middle());
            let at = match style.anchor {
                _ if style.upright => (strip.left + offset, y),
                Anchor::Middle => (x, strip.top + offset),
                Anchor::Start | Anchor::End => (strip.left, strip.top + offset),
            };
            self.text(line, at, style);
        }
    }

    /// Centred text on a white ground, so that no grid line runs through it.
    pub(super) fn label(&mut self, text: &str, (x, y): Point, style: Text) {
        let (across, down) = (font::width(text, style) / 2.0, 0.5 * style.size);
        self.rectangle(
            Area {
                left: x - across,
                top: y - down,
                right: x + across,
                bottom: y + down,
            },
            WHITE,
        );
        self.text(text, (x, y), style.centred());
    }

    pub(super) fn rectangle(&mut self, area: Area, Colour(colour): Colour) {
        let (Area { left, top, .. }, width, height) = (area, area.width(), area.height());
        if width > 0.0 && height > 0.0 {
            self.svg += &format!(
                "<rect x=\"{left:.2}\" y=\"{top:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" fill=\"#{colour:06x}\"/>\n"
            );
        }
    }

    /// An upright or level line.
    pub(super) fn line(&mut self, from: Point, to: Point, colour: Colour) {
        self.rectangle(Area::between(from, to).inset(-0.5), colour);
    }

    /// A line with a cap at each end, which reaches out by `cap`. A white edge keeps it in sight on a dark bar.
    pub(super) fn whisker(&mut self, from: Point, to: Point, cap: Point) {
        self.rectangle(Area::between(from, to).inset(-0.9), WHITE);
        self.line(from, to, INK);
        [from, to]
            .into_iter()
            .for_each(|(x, y)| self.line((x - cap.0, y - cap.1), (x + cap.0, y + cap.1), INK));
    }

    /// A small board that shows where `fields` lie.
    pub(super) fn icon(&mut self, area: Area, board: Board, fields: FieldSet) {
        self.rectangle(area, GRID);
        fields
            .iter()
            .for_each(|field| self.rectangle(area.cell(board, board.row_and_column(field)), INK));
    }
}
