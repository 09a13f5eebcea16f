//! Lays out heat maps: one with bars for its classes next to it, or one for each of several files.

use super::bars::{Bars, Grouping, Measure};
use super::canvas::{Canvas, Drawn};
use super::frame::{Extent, Frame, Titles};
use super::geometry::{Area, Point};
use super::heat_cells::{self, ColourScale};
use super::legend_entries::{self, ShownBy};
use super::palette::INK;
use super::rows;
use super::subject::Subject;
use super::text::{Paragraph, Room, TextStyle, fit_labels};
use crate::chart_options::ChartOptions;

const GAP_TO_CLASSES: f64 = 24.0;
const GAP_BETWEEN_MAPS: f64 = 10.0;
/// The distance of a heading or a label from what is below it.
const CAPTION_GAP: f64 = 2.0;
/// How much wider than its map the label of a file may be.
const LABEL_OVERHANG: f64 = 120.0;
const MAX_LABEL_LINES: usize = 3;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Area,
    subject: &Subject<'_>,
    options: &ChartOptions,
) -> Drawn {
    let small = canvas.small;
    let scale = ColourScale::of(subject);
    let title = format!("{} by start field", subject.rate_title());
    let titles = Titles {
        below: &title,
        left: "",
    };
    let frame_with = |standings: ShownBy| {
        let entries = legend_entries::of_heat_map(subject, standings);
        Frame::new(area, titles.overridden_by(options), &entries, small)
    };

    if subject.series.len() == 1 && subject.has_classes() {
        let classes = Bars::new(subject, Grouping::ByClass, Measure::Rate);
        let frame = frame_with(ShownBy::ColoursAndSigns);
        if let Some(split) = Split::fitting(frame.inner, &classes, scale.width(small), small) {
            let map = draw_maps(canvas, split.map, subject, &scale)?;
            draw_classes(canvas, split.classes, subject, &classes)?;
            let whole = map.whole.joined(split.classes);
            return frame.draw(canvas, Extent { whole, plot: whole });
        }
    }
    let frame = frame_with(ShownBy::Signs(INK));
    let extent = draw_maps(canvas, frame.inner, subject, &scale)?;
    frame.draw(canvas, extent)
}

/// The places of a single map and of the bars of its classes.
struct Split {
    map: Area,
    /// It includes the heading of the bars.
    classes: Area,
}

impl Split {
    /// Puts the classes beside the map, or else below it, if there is room for them.
    fn fitting(area: Area, classes: &Bars, scale_width: f64, small: TextStyle) -> Option<Self> {
        let splits = [
            Self::side_by_side(area, scale_width),
            Self::one_below_the_other(area, scale_width),
        ];
        splits.into_iter().find(|split| {
            let mut below_heading = split.classes;
            below_heading.cut_top(heading_height(small));
            rows::fit(below_heading, classes, small)
        })
    }

    fn side_by_side(mut area: Area, scale_width: f64) -> Self {
        let side = area.height().min(area.width() / 2.0);
        let map = area.cut_left(side + scale_width);
        area.cut_left(GAP_TO_CLASSES);
        Self { map, classes: area }
    }

    fn one_below_the_other(mut area: Area, scale_width: f64) -> Self {
        let side = area.width() - scale_width;
        let map = area.cut_top(side);
        area.cut_top(GAP_TO_CLASSES);
        Self { map, classes: area }
    }
}

fn heading_height(small: TextStyle) -> f64 {
    small.line_height() + CAPTION_GAP
}

fn draw_classes(canvas: &mut Canvas, mut area: Area, subject: &Subject<'_>, bars: &Bars) -> Drawn {
    let heading = if subject.first().is_exact() {
        "Mirror fields"
    } else {
        "Mirror fields pooled, with 95% intervals"
    };
    let heading = Paragraph::wrapped(heading, canvas.small, area.width());
    canvas.paragraph(&heading, area.cut_top(heading_height(canvas.small)))?;
    rows::draw(canvas, area, bars)?;
    Ok(())
}

/// Draws a map for each series and their colour scale, in the middle of `area`.
fn draw_maps(
    canvas: &mut Canvas,
    area: Area,
    subject: &Subject<'_>,
    scale: &ColourScale,
) -> Drawn<Extent> {
    let scale_width = scale.width(canvas.small);
    let mut room = area;
    room.cut_right(scale_width);
    let grid = Grid::for_subject(subject, room, canvas.small);

    let whole = Area::around(area.middle(), grid.width() + scale_width, grid.height());
    let mut maps = whole;
    let mut scale_area = maps.cut_right(scale_width);
    for index in 0..subject.series.len() {
        let mut place = grid.place(index, maps.top_left());
        let mut label_area = place.cut_top(grid.label_height);
        if let Some(label) = grid.labels.get(index) {
            canvas.paragraph(label, label_area.cut_bottom(label.height() + CAPTION_GAP))?;
        }
        let square = Area::around(place.middle(), grid.side, grid.side);
        heat_cells::draw(canvas, square, subject, index, scale)?;
    }
    scale_area.cut_top(grid.label_height);
    scale.draw(canvas, scale_area)?;
    Ok(Extent { whole, plot: maps })
}

/// Maps in rows and columns, each below its label.
struct Grid {
    columns: usize,
    rows: usize,
    /// The side of each map.
    side: f64,
    column_width: f64,
    label_height: f64,
    /// A single map has none.
    labels: Vec<Paragraph>,
}

impl Grid {
    fn for_subject(subject: &Subject<'_>, area: Area, small: TextStyle) -> Self {
        if subject.series.len() == 1 {
            let side = area.width().min(area.height());
            return Self {
                columns: 1,
                rows: 1,
                side,
                column_width: side,
                label_height: 0.0,
                labels: Vec::new(),
            };
        }
        // Labels get more lines only if that shows them whole, and leaves the maps the larger part.
        for lines in 1..=MAX_LABEL_LINES {
            let grid = Self::with_labels(subject, area, small, lines);
            if !grid.labels.iter().any(Paragraph::is_cut) && grid.side > 2.0 * grid.label_height {
                return grid;
            }
        }
        Self::with_labels(subject, area, small, 1)
    }

    /// The grid with the largest maps, if each label has this many lines.
    fn with_labels(subject: &Subject<'_>, area: Area, small: TextStyle, lines: usize) -> Self {
        let count = subject.series.len();
        let label_height = lines as f64 * small.line_height() + 2.0 * CAPTION_GAP;
        let side_with = |columns: usize| {
            let by_width = area.width() / columns as f64 - GAP_BETWEEN_MAPS;
            let by_height = area.height() / count.div_ceil(columns) as f64 - label_height;
            by_width.min(by_height)
        };
        // Of equally good grids `max_by` takes the last, and fewer columns leave labels more room.
        let columns = (1..=count)
            .rev()
            .max_by(|&one, &other| side_with(one).total_cmp(&side_with(other)))
            .unwrap_or(1);
        let side = side_with(columns);
        let column_width = (area.width() / columns as f64).min(side + LABEL_OVERHANG);
        let room = Room {
            width: column_width - GAP_BETWEEN_MAPS,
            lines,
        };
        Self {
            columns,
            rows: count.div_ceil(columns),
            side,
            column_width,
            label_height,
            labels: fit_labels(&subject.labels(), small.centred(), room),
        }
    }

    fn row_height(&self) -> f64 {
        self.label_height + self.side
    }

    fn width(&self) -> f64 {
        self.columns as f64 * self.column_width
    }

    fn height(&self) -> f64 {
        self.rows as f64 * self.row_height()
    }

    /// The place of the map at `index` with its label, in a grid that starts at `top_left`.
    fn place(&self, index: usize, top_left: Point) -> Area {
        let column = (index % self.columns) as f64;
        let row = (index / self.columns) as f64;
        let corner = top_left.moved(column * self.column_width, row * self.row_height());
        Area::new(corner, self.column_width, self.row_height())
    }
}
