//! Lays out and draws a legend.
//!
//! Plotters' own legend is a box inside the plot, which would hide bars. This one stands outside,
//! and its entries flow in rows like the words of a text.

use super::canvas::{Canvas, DrawingResult};
use super::geometry::{Area, Point};
use super::palette::{Colour, EXACT, INK};
use super::plot::{HEAVY_LINE, LINE};
use super::text::{Label, Paragraph, Room, TextStyle, fit_labels};

const SWATCH_SIDE: f64 = 13.0;
/// From the left of a swatch to its text.
const SWATCH_WIDTH: f64 = 19.0;
const GAP_BETWEEN_ENTRIES: f64 = 18.0;

/// The share of the height of its area that a legend may take to show long labels whole.
const LARGEST_SHARE: f64 = 0.42;
/// The lines that a legend may take whose labels are cut anyway.
const MAX_LINES_IF_CUT: usize = 4;
const MAX_LABELS_PER_ROW: usize = 3;

/// The sample that stands before the text of an entry.
#[derive(Clone, Copy)]
pub(super) enum Swatch {
    Fill(Colour),
    Sign(&'static str, Colour),
    Interval,
    TrueRate,
    None,
}

impl Swatch {
    fn width(self) -> f64 {
        match self {
            Self::None => 0.0,
            _ => SWATCH_WIDTH,
        }
    }

    fn draw(self, canvas: &mut Canvas, area: Area) -> DrawingResult {
        let middle = area.middle();
        match self {
            Self::Fill(colour) => canvas.fill(area, colour),
            Self::Sign(sign, colour) => {
                canvas.text(sign, middle, canvas.small.coloured(colour).centred())
            }
            Self::Interval => {
                const CAP_WIDTH: f64 = 9.0;
                canvas.fill(Area::around(middle, LINE, area.height()), INK)?;
                for y in [area.top, area.bottom] {
                    canvas.fill(Area::around(Point::new(middle.x, y), CAP_WIDTH, LINE), INK)?;
                }
                Ok(())
            }
            Self::TrueRate => canvas.fill(Area::around(middle, area.width(), HEAVY_LINE), EXACT),
            Self::None => Ok(()),
        }
    }
}

/// What a legend says.
#[derive(Default)]
pub(super) struct Entries {
    /// The labels of files, which may be of any length. They come first.
    pub(super) files: Vec<(Swatch, Label)>,
    /// Our own short explanations, which are never cut.
    pub(super) notes: Vec<(Swatch, String)>,
}

impl Entries {
    pub(super) fn note(&mut self, swatch: Swatch, text: impl Into<String>) {
        self.notes.push((swatch, text.into()));
    }
}

/// A legend that is laid out.
#[derive(Default)]
pub(super) struct Legend {
    entries: Vec<PlacedEntry>,
    pub(super) height: f64,
}

struct PlacedEntry {
    /// From the top left of the legend.
    offset: Point,
    swatch: Swatch,
    text: Paragraph,
}

impl Legend {
    /// Lays out a legend that takes its room from `area`. Long labels are wrapped. If they would
    /// take too much from the plot that way, each is cut to one line.
    pub(super) fn new(entries: &Entries, area: Area, style: TextStyle) -> Self {
        let max_height = LARGEST_SHARE * area.height();
        let lowest_whole = (1..=MAX_LABELS_PER_ROW)
            .map(|per_row| Self::flowed(entries, area.width(), style, per_row, usize::MAX))
            .min_by(|one, other| one.height.total_cmp(&other.height));
        if let Some(legend) = lowest_whole
            && legend.height <= max_height
        {
            return legend;
        }

        for per_row in 1..MAX_LABELS_PER_ROW {
            let legend = Self::flowed(entries, area.width(), style, per_row, 1);
            let lines = (legend.height / style.line_height()).round() as usize;
            if lines <= MAX_LINES_IF_CUT {
                return legend;
            }
        }
        Self::flowed(entries, area.width(), style, MAX_LABELS_PER_ROW, 1)
    }

    /// Lays out a legend with one note below the other.
    pub(super) fn in_a_column(entries: &Entries, width: f64, style: TextStyle) -> Self {
        let mut legend = Self::default();
        for (swatch, text) in &entries.notes {
            let text = Paragraph::wrapped(text, style, width - swatch.width());
            legend.place(Point::new(0.0, legend.height), *swatch, text);
        }
        legend
    }

    /// Lays the entries out in rows. Each label has up to `max_lines`, and is narrow enough for
    /// `per_row` of them to share a row.
    fn flowed(
        entries: &Entries,
        width: f64,
        style: TextStyle,
        per_row: usize,
        max_lines: usize,
    ) -> Self {
        let room = Room {
            width: (width + GAP_BETWEEN_ENTRIES) / per_row as f64
                - GAP_BETWEEN_ENTRIES
                - SWATCH_WIDTH,
            lines: max_lines,
        };
        let (swatches, labels): (Vec<Swatch>, Vec<Label>) = entries.files.iter().cloned().unzip();
        let files = swatches.into_iter().zip(fit_labels(&labels, style, room));
        let notes = entries.notes.iter().map(|(swatch, text)| {
            (
                *swatch,
                Paragraph::wrapped(text, style, width - swatch.width()),
            )
        });

        let mut legend = Self::default();
        let mut offset = Point::ORIGIN;
        for (swatch, text) in files.chain(notes) {
            let needed = swatch.width() + text.width();
            if offset.x + needed > width {
                offset = Point::new(0.0, legend.height);
            }
            legend.place(offset, swatch, text);
            offset.x += needed + GAP_BETWEEN_ENTRIES;
        }
        legend
    }

    fn place(&mut self, offset: Point, swatch: Swatch, text: Paragraph) {
        // A file may have an empty label, and its swatch still needs a line.
        let height = text.height().max(text.style.line_height());
        self.height = self.height.max(offset.y + height);
        self.entries.push(PlacedEntry {
            offset,
            swatch,
            text,
        });
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, top_left: Point) -> DrawingResult {
        for entry in &self.entries {
            let text = &entry.text;
            let corner = top_left.moved(entry.offset.x, entry.offset.y);
            let above_swatch = (text.style.line_height() - SWATCH_SIDE) / 2.0;
            let swatch_area = Area::new(corner.moved(0.0, above_swatch), SWATCH_SIDE, SWATCH_SIDE);
            entry.swatch.draw(canvas, swatch_area)?;
            let text_corner = corner.moved(entry.swatch.width(), 0.0);
            canvas.paragraph(text, Area::new(text_corner, text.width(), text.height()))?;
        }
        Ok(())
    }
}
