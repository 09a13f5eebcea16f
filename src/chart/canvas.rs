//! The page while it is drawn: plotters' drawing area, addressed in the units of the page.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::drawing::{DrawingArea, DrawingAreaErrorKind};

use super::backend::{Recorder, from_grid, to_grid, to_grid_point, to_plotters_style};
use super::drawing::{Drawing, Page};
use super::geometry::{Area, Point};
use super::palette::{Colour, WHITE};
use super::text::{Anchor, Orientation, Paragraph, TextStyle};

/// The result of asking plotters to draw.
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<Infallible>>;

pub(super) struct Canvas {
    page: Page,
    recorder: Rc<RefCell<Recorder>>,
    root: DrawingArea<Recorder, Shift>,
    /// The smallest text that stays readable on this page.
    pub(super) small: TextStyle,
    /// The whole texts of which only a part was drawn.
    cut_texts: Vec<String>,
}

impl Canvas {
    pub(super) fn new(page: Page, small: TextStyle) -> Self {
        let recorder = Rc::new(RefCell::new(Recorder::new(page.area())));
        Self {
            page,
            root: DrawingArea::from(&recorder),
            recorder,
            small,
            cut_texts: Vec::new(),
        }
    }

    pub(super) fn finish(self) -> Drawing {
        Drawing {
            page: self.page,
            shapes: std::mem::take(&mut self.recorder.borrow_mut().shapes),
            cut_texts: self.cut_texts,
        }
    }

    /// A part of the page, as plotters needs it to build a chart there.
    pub(super) fn drawing_area(&self, area: Area) -> DrawingArea<Recorder, Shift> {
        let size = (to_grid(area.width()), to_grid(area.height()));
        self.root
            .clone()
            .shrink(to_grid_point(area.top_left()), size)
    }

    pub(super) fn fill(&mut self, area: Area, colour: Colour) -> Drawn {
        self.drawing_area(area).fill(&colour)
    }

    /// Writes one line of our own words or numbers. A user's text goes through a [`Paragraph`].
    pub(super) fn text(&mut self, text: &str, place: Point, style: TextStyle) -> Drawn {
        self.root
            .draw_text(text, &to_plotters_style(style), to_grid_point(place))
    }

    /// Writes a centred line on a white ground, so that no grid line runs through it.
    pub(super) fn text_on_white(&mut self, text: &str, middle: Point, style: TextStyle) -> Drawn {
        let (width, height) = self
            .root
            .estimate_text_size(text, &to_plotters_style(style))?;
        let ground = Area::around(middle, from_grid(width.into()), from_grid(height.into()));
        self.fill(ground, WHITE)?;
        self.text(text, middle, style.centred())
    }

    /// Writes a paragraph from the top of `area`, aligned by its anchor. A vertical one starts at
    /// the left, and is centred.
    pub(super) fn paragraph(&mut self, paragraph: &Paragraph, area: Area) -> Drawn {
        let style = paragraph.style;
        for (index, line) in paragraph.lines.iter().enumerate() {
            let offset = (index as f64 + 0.5) * style.line_height();
            let place = match (style.orientation, style.anchor) {
                (Orientation::Vertical, _) => Point::new(area.left + offset, area.middle().y),
                (_, Anchor::Left) => Point::new(area.left, area.top + offset),
                (_, Anchor::Middle) => Point::new(area.middle().x, area.top + offset),
                (_, Anchor::Right) => Point::new(area.right, area.top + offset),
            };
            self.text(line, place, style)?;
        }
        if let Some(whole) = &paragraph.cut_from
            && !self.cut_texts.contains(whole)
        {
            self.cut_texts.push(whole.clone());
        }
        Ok(())
    }
}
