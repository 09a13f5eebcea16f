//! What surrounds a plot: the titles of its axes, and the legend below.

use super::canvas::{Canvas, DrawingResult};
use super::geometry::{Area, Point};
use super::legend::{Entries, Legend};
use super::text::{Paragraph, Room, TextStyle};
use crate::chart_options::ChartOptions;
use crate::text::printable;

const MAX_TITLE_LINES: usize = 2;
/// The distance of a title from the labels of its axis.
const TITLE_GAP: f64 = 6.0;
const LEGEND_GAP: f64 = 7.0;

/// The titles of the axes.
#[derive(Clone, Copy)]
pub(super) struct Titles<'a> {
    pub(super) below: &'a str,
    pub(super) left: &'a str,
}

impl<'a> Titles<'a> {
    /// These titles, except where the user gave their own.
    pub(super) fn overridden_by(self, options: &'a ChartOptions) -> Self {
        Self {
            below: options.x_label.as_deref().unwrap_or(self.below),
            left: options.y_label.as_deref().unwrap_or(self.left),
        }
    }
}

/// Where a plot was drawn, so that the titles can stand next to it.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The plot with all its labels.
    pub(super) whole: Area,
    /// The part between the axes, on which the titles are centred.
    pub(super) plot: Area,
}

/// The titles and the legend, laid out.
pub(super) struct Frame {
    /// What is left for the plot.
    pub(super) inner: Area,
    title_below: Paragraph,
    title_left: Paragraph,
    legend: Legend,
    legend_corner: Point,
}

impl Frame {
    pub(super) fn new(area: Area, titles: Titles<'_>, entries: &Entries, small: TextStyle) -> Self {
        let mut inner = area;
        let legend = Legend::new(entries, area, small);
        let legend_corner = inner.cut_bottom(legend.height).top_left();
        if legend.height > 0.0 {
            inner.cut_bottom(LEGEND_GAP);
        }

        let style = TextStyle::LABEL.centred();
        let title = |text: &str, style: TextStyle, length: f64| {
            let room = Room {
                width: length,
                lines: MAX_TITLE_LINES,
            };
            Paragraph::fitted(&printable(text), style, room)
        };
        // Each title takes room from the other. The lower one is fitted first, as if the left one
        // had the most lines allowed.
        let widest_left = MAX_TITLE_LINES as f64 * style.line_height() + TITLE_GAP;
        let title_below = title(titles.below, style, inner.width() - widest_left);
        inner.cut_bottom(title_below.height_with_gap(TITLE_GAP));
        let title_left = title(titles.left, style.vertical(), inner.height());
        inner.cut_left(title_left.height_with_gap(TITLE_GAP));
        Self {
            inner,
            title_below,
            title_left,
            legend,
            legend_corner,
        }
    }

    /// Draws the titles next to a plot that was drawn in `inner`, and the legend.
    pub(super) fn draw(&self, canvas: &mut Canvas, extent: Extent) -> DrawingResult {
        let middle = extent.plot.middle();

        let length = self.title_below.width();
        let left = start_within(middle.x, length, self.inner.left, self.inner.right);
        let corner = Point::new(left, extent.whole.bottom + TITLE_GAP);
        let area_below = Area::new(corner, length, self.title_below.height());
        canvas.paragraph(&self.title_below, area_below)?;

        let length = self.title_left.width();
        let thickness = self.title_left.height();
        let top = start_within(middle.y, length, self.inner.top, self.inner.bottom);
        // A long title reaches down to the one below, and must then pass it on the left.
        let right = if top + length > area_below.top {
            extent.whole.left.min(area_below.left)
        } else {
            extent.whole.left
        };
        let corner = Point::new(right - TITLE_GAP - thickness, top);
        canvas.paragraph(&self.title_left, Area::new(corner, thickness, length))?;

        self.legend.draw(canvas, self.legend_corner)
    }
}

/// Where something of `length` starts that is centred on `middle` as far as the limits allow.
fn start_within(middle: f64, length: f64, lower_limit: f64, upper_limit: f64) -> f64 {
    (middle - length / 2.0)
        .min(upper_limit - length)
        .max(lower_limit)
}
