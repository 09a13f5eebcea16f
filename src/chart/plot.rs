//! A plot with two axes, built and drawn by plotters. Bars, intervals and the cells of a board are
//! series in such a plot.

use plotters::chart::{ChartBuilder, ChartContext};
use plotters::coord::cartesian::Cartesian2d;
use plotters::element::{ErrorBar, Rectangle};
use plotters::style::{Color, ShapeStyle, TRANSPARENT};

use super::axis::{Axis, Coordinates, billionths};
use super::backend::{Recorder, from_grid_point, stroke, to_grid, to_plotters_style};
use super::canvas::{Canvas, DrawingResult};
use super::geometry::{Area, Point};
use super::palette::{Colour, GRID, INK, MUTED, WHITE};
use super::text::Orientation;
use crate::analysis::Estimate;

/// The thickness of grid lines, baselines and intervals.
pub(super) const LINE: f64 = 1.0;
/// The thickness of the line that marks an exact rate.
pub(super) const HEAVY_LINE: f64 = 2.5;

/// A place in a plot, as the values on its two axes.
#[derive(Clone, Copy)]
pub(super) struct Values {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Values {
    fn to_plotters(self) -> (i64, i64) {
        (billionths(self.x), billionths(self.y))
    }
}

/// A filled rectangle in a plot, given by two opposite corners.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) from: Values,
    pub(super) to: Values,
    pub(super) colour: Colour,
}

/// The interval of an estimate, drawn as an error bar.
pub(super) struct Interval {
    /// The value on the axis across the bars.
    pub(super) position: f64,
    pub(super) estimate: Estimate,
}

pub(super) struct Plot {
    chart: ChartContext<'static, Recorder, Cartesian2d<Coordinates, Coordinates>>,
}

impl Plot {
    /// Builds a plot that fills `area` with its labels, and draws these and the grid lines.
    pub(super) fn with_axes(
        canvas: &Canvas,
        area: Area,
        x: &Axis,
        y: &Axis,
    ) -> DrawingResult<Self> {
        // Plotters draws an axis' line only if there is some area for its labels.
        let label_area = |axis: &Axis| to_grid(axis.depth()).max(1);
        let mut chart = ChartBuilder::on(&canvas.drawing_area(area))
            .set_label_area_size(x.side, label_area(x))
            .set_label_area_size(y.side, label_area(y))
            .build_cartesian_2d(x.coordinates(), y.coordinates())?;

        let x_label = |value: &i64| x.label_at(*value);
        let y_label = |value: &i64| y.label_at(*value);
        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(stroke(GRID, LINE))
            .x_label_formatter(&x_label)
            .y_label_formatter(&y_label)
            .x_label_style(to_plotters_style(x.label_style))
            .y_label_style(to_plotters_style(y.label_style));
        // Plotters puts a label two tick marks away from its axis, so invisible ones set the gap.
        mesh.axis_style(TRANSPARENT)
            .set_tick_mark_size(x.side, to_grid(x.label_gap / 2.0))
            .set_tick_mark_size(y.side, to_grid(y.label_gap / 2.0));
        if !x.has_grid_lines {
            mesh.disable_x_mesh();
        }
        if !y.has_grid_lines {
            mesh.disable_y_mesh();
        }
        mesh.draw()?;
        Ok(Self { chart })
    }

    /// Draws the line of the axis from which bars of this orientation start.
    pub(super) fn draw_baseline(&mut self, bars: Orientation) -> DrawingResult {
        let no_label = |_: &i64| String::new();
        let mut mesh = self.chart.configure_mesh();
        mesh.disable_mesh()
            .axis_style(stroke(MUTED, LINE))
            .set_all_tick_mark_size(0)
            .x_label_formatter(&no_label)
            .y_label_formatter(&no_label);
        match bars {
            Orientation::Vertical => mesh.disable_y_axis(),
            Orientation::Horizontal => mesh.disable_x_axis(),
        };
        mesh.draw()
    }

    pub(super) fn draw_blocks(&mut self, blocks: &[Patch]) -> DrawingResult {
        let rectangles = blocks.iter().map(|block| {
            let corners = [block.from.to_plotters(), block.to.to_plotters()];
            Rectangle::new(corners, block.colour.filled())
        });
        self.chart.draw_series(rectangles)?;
        Ok(())
    }

    /// Draws error bars that have a cap of `cap_width` at each end.
    pub(super) fn draw_intervals(
        &mut self,
        intervals: &[Interval],
        orientation: Orientation,
        cap_width: f64,
    ) -> DrawingResult {
        // A wider white line underneath keeps an interval in sight on a dark bar.
        self.draw_error_bars(intervals, orientation, stroke(WHITE, 1.8 * LINE), 0.0)?;
        self.draw_error_bars(intervals, orientation, stroke(INK, LINE), cap_width)
    }

    fn draw_error_bars(
        &mut self,
        intervals: &[Interval],
        orientation: Orientation,
        style: ShapeStyle,
        cap_width: f64,
    ) -> DrawingResult {
        let cap = to_grid(cap_width).unsigned_abs();
        for interval in intervals {
            let position = billionths(interval.position);
            let low = billionths(interval.estimate.low);
            let rate = billionths(interval.estimate.rate);
            let high = billionths(interval.estimate.high);
            match orientation {
                Orientation::Vertical => {
                    let error_bar = ErrorBar::new_vertical(position, low, rate, high, style, cap);
                    self.chart.draw_series([error_bar])?;
                }
                Orientation::Horizontal => {
                    let error_bar = ErrorBar::new_horizontal(position, low, rate, high, style, cap);
                    self.chart.draw_series([error_bar])?;
                }
            }
        }
        Ok(())
    }

    /// The part of the page between the axes.
    pub(super) fn area(&self) -> Area {
        let (across, down) = self.chart.plotting_area().get_pixel_range();
        Area::between(
            from_grid_point((across.start, down.start)),
            from_grid_point((across.end, down.end)),
        )
    }

    /// Where these values are on the page.
    pub(super) fn point_of(&self, values: Values) -> Point {
        from_grid_point(self.chart.backend_coord(&values.to_plotters()))
    }

    /// Where a block is on the page.
    pub(super) fn area_of(&self, block: &Patch) -> Area {
        Area::between(self.point_of(block.from), self.point_of(block.to))
    }
}
