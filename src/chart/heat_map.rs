//! Lays out heat maps: one with the ranking of its classes next to it, or one for each of several files.

use super::bars::{Bars, Grouping, Measure};
use super::board;
use super::canvas::{Canvas, DrawingResult};
use super::frame::{Extent, Frame, Titles};
use super::geometry::{Area, Point};
use super::heat_cells::{self, ColourScale};
use super::legend::{Entries, Swatch};
use super::legend_entries::{self, ShownBy};
use super::palette::INK;
use super::rows::{self, RowMark};
use super::ruler::Ruler;
use super::subject::Subject;
use super::text::{Paragraph, Room, TextStyle, fit_labels};
use super::value_cells;
use crate::chart_options::ChartOptions;
use crate::rules::Board;

const GAP_TO_CLASSES: f64 = 24.0;
const GAP_BETWEEN_MAPS: f64 = 10.0;
/// The distance of a heading or a label from what is below it.
const CAPTION_GAP: f64 = 2.0;
/// How much wider than its map the label of a file may be.
const LABEL_OVERHANG: f64 = 120.0;
const MAX_LABEL_LINES: usize = 3;
/// Of more classes, only this many of the best get a row.
const MAX_CLASSES: usize = 15;
/// Several maps get no rulers if those would leave their cells smaller than this.
const SMALLEST_CELL_WITH_RULERS: f64 = 4.0;
/// The colour scale of a flat map is still this high, to keep its labels apart.
const LOWEST_SCALE: f64 = 70.0;

/// Draws a heat map for each file. A single map gets the ranking of its classes too, if that fits.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Area,
    subject: &Subject<'_>,
    options: &ChartOptions,
) -> DrawingResult {
    let small = canvas.small;
    let scale = ColourScale::of(subject);
    let title = if has_rates(subject) {
        format!("{} by start field", subject.rate_title())
    } else {
        format!(
            "Result of {} under perfect play, by start field",
            subject.openings().player()
        )
    };
    let titles = Titles {
        below: &title,
        left: "",
    };
    let frame_with =
        |entries: &Entries| Frame::new(area, titles.overridden_by(options), entries, small);

    if subject.verdict().is_some() && subject.has_classes() {
        let mut classes = Bars::new(subject, Grouping::ByClass, Measure::Rate);
        let heading = heading_of_classes(subject, classes.groups.len());
        classes.groups.truncate(MAX_CLASSES);
        let mut entries = legend_entries::of_heat_map(subject, ShownBy::ColoursAndSigns);
        if classes.has_true_rates() {
            entries.note(Swatch::TrueRate, "exact rate");
        }
        let frame = frame_with(&entries);
        if let Some(split) = Split::fitting(frame.inner, &classes, scale.width(small), small) {
            let map = draw_maps(canvas, split.map, subject, &scale)?;
            draw_classes(canvas, split.classes, &heading, &classes)?;
            let whole = map.whole.joined(split.classes);
            return frame.draw(canvas, Extent { whole, plot: whole });
        }
    }
    let frame = frame_with(&legend_entries::of_heat_map(subject, ShownBy::Signs(INK)));
    let extent = draw_maps(canvas, frame.inner, subject, &scale)?;
    frame.draw(canvas, extent)
}

fn has_rates(subject: &Subject<'_>) -> bool {
    subject.with_rates().next().is_some()
}

/// The places of a single map and of the ranking of its classes.
struct Split {
    map: Area,
    /// It includes the heading of the ranking.
    classes: Area,
}

impl Split {
    /// Puts the classes beside the map or below it, if there is room for them. Where both would
    /// do, the larger map decides.
    fn fitting(area: Area, classes: &Bars, scale_width: f64, small: TextStyle) -> Option<Self> {
        let board = classes.openings.board();
        let splits = [
            Self::one_below_the_other(area, board, scale_width),
            Self::side_by_side(area, board, scale_width, small),
        ];
        let has_room = |split: &Self| {
            let mut below_heading = split.classes;
            below_heading.cut_top(heading_height(small));
            rows::fit(below_heading, classes, small)
        };
        let cell_side = |split: &Self| {
            board::cell_side(board, split.map.width() - scale_width, split.map.height())
        };
        splits
            .into_iter()
            .filter(has_room)
            .max_by(|one, other| cell_side(one).total_cmp(&cell_side(other)))
    }

    fn side_by_side(mut area: Area, board: Board, scale_width: f64, small: TextStyle) -> Self {
        let cell_side = board::cell_side(board, area.width() / 2.0, area.height());
        let mut width = cell_side * board.columns() as f64 + scale_width;
        if !heat_cells::has_room_for_label(cell_side, small) {
            width += Ruler::new(board, small).width();
        }
        let map = area.cut_left(width);
        area.cut_left(GAP_TO_CLASSES);
        Self { map, classes: area }
    }

    fn one_below_the_other(mut area: Area, board: Board, scale_width: f64) -> Self {
        let cell_side = (area.width() - scale_width) / board.columns() as f64;
        let map = area.cut_top(cell_side * board.rows() as f64);
        area.cut_top(GAP_TO_CLASSES);
        Self { map, classes: area }
    }
}

fn heading_height(small: TextStyle) -> f64 {
    small.line_height() + CAPTION_GAP
}

fn heading_of_classes(subject: &Subject<'_>, class_count: usize) -> String {
    if class_count > MAX_CLASSES {
        format!("The best {MAX_CLASSES} of {class_count} classes, with 95% intervals")
    } else if subject.first().is_exact() {
        "Mirror fields".to_owned()
    } else {
        "Mirror fields pooled, with 95% intervals".to_owned()
    }
}

fn draw_classes(canvas: &mut Canvas, mut area: Area, heading: &str, bars: &Bars) -> DrawingResult {
    let heading = Paragraph::wrapped(heading, canvas.small, area.width());
    canvas.paragraph(&heading, area.cut_top(heading_height(canvas.small)))?;
    rows::draw(canvas, area, bars, RowMark::Dot)?;
    Ok(())
}

/// Draws a map for each series and their colour scale, in the middle of `area`.
fn draw_maps(
    canvas: &mut Canvas,
    area: Area,
    subject: &Subject<'_>,
    scale: &ColourScale,
) -> DrawingResult<Extent> {
    let scale_width = if has_rates(subject) {
        scale.width(canvas.small)
    } else {
        0.0
    };
    let mut room = area;
    room.cut_right(scale_width);
    let ruler = Ruler::new(subject.board(), canvas.small);
    let ruled = ruled_grid(subject, room, &ruler, canvas.small);
    let has_ruler = ruled.is_some();
    let grid =
        ruled.unwrap_or_else(|| MapGrid::for_subject(subject, room, RulerRoom::NONE, canvas.small));

    let mut whole = Area::around(area.middle(), grid.width() + scale_width, grid.height());
    let mut maps = whole;
    let mut scale_area = maps.cut_right(scale_width);
    for (index, answer) in subject.answers().enumerate() {
        let mut place = grid.place(index, maps.top_left());
        place.cut_left(grid.ruler.left);
        let mut label_area = place.cut_top(grid.label_height);
        place.cut_top(grid.ruler.top);
        if let Some(label) = grid.labels.get(index) {
            canvas.paragraph(label, label_area.cut_bottom(label.height() + CAPTION_GAP))?;
        }
        let map = Area::around(place.middle(), grid.map_width(), grid.map_height());
        if answer.has_rates() {
            heat_cells::draw(canvas, map, subject, index, scale)?;
        } else {
            value_cells::draw(canvas, map, answer)?;
        }
        if has_ruler {
            whole = whole.joined(ruler.draw(canvas, map)?);
        }
    }
    if has_rates(subject) {
        scale_area.cut_top(grid.label_height + grid.ruler.top);
        let scale_height = scale_area.height().max(LOWEST_SCALE);
        scale_area = Area::around(scale_area.middle(), scale_width, scale_height);
        scale.draw(canvas, scale_area)?;
        whole = whole.joined(scale_area);
    }
    maps.cut_left(grid.ruler.left);
    maps.cut_top(grid.ruler.top);
    Ok(Extent { whole, plot: maps })
}

/// The grid with room for a `ruler` at each map, if the cells cannot show their labels. Several
/// maps of a small board need none, since their few fields are easily counted.
fn ruled_grid(
    subject: &Subject<'_>,
    area: Area,
    ruler: &Ruler,
    small: TextStyle,
) -> Option<MapGrid> {
    let plain = MapGrid::for_subject(subject, area, RulerRoom::NONE, small);
    let has_labels = if has_rates(subject) {
        heat_cells::has_room_for_label(plain.cell_side, small)
    } else {
        value_cells::has_room_for_label(plain.cell_side)
    };
    if has_labels {
        return None;
    }
    let room = RulerRoom {
        left: ruler.width(),
        top: ruler.height(),
    };
    let ruled = MapGrid::for_subject(subject, area, room, small);
    let suits_several = !subject.board().is_small() && ruled.cell_side >= SMALLEST_CELL_WITH_RULERS;
    (subject.series.len() == 1 || suits_several).then_some(ruled)
}

/// What a ruler takes at the edges of a map.
#[derive(Clone, Copy)]
struct RulerRoom {
    left: f64,
    top: f64,
}

impl RulerRoom {
    const NONE: Self = Self {
        left: 0.0,
        top: 0.0,
    };
}

/// Maps in rows and columns, each below its label.
struct MapGrid {
    columns: usize,
    rows: usize,
    board: Board,
    /// The side of each cell of each map.
    cell_side: f64,
    column_width: f64,
    ruler: RulerRoom,
    label_height: f64,
    /// A single map has none.
    labels: Vec<Paragraph>,
}

impl MapGrid {
    fn for_subject(subject: &Subject<'_>, area: Area, ruler: RulerRoom, small: TextStyle) -> Self {
        let board = subject.board();
        if subject.series.len() == 1 {
            let cell_side =
                board::cell_side(board, area.width() - ruler.left, area.height() - ruler.top);
            return Self {
                columns: 1,
                rows: 1,
                board,
                cell_side,
                column_width: ruler.left + cell_side * board.columns() as f64,
                ruler,
                label_height: 0.0,
                labels: Vec::new(),
            };
        }
        // Labels get more lines only if that shows them whole, and leaves the maps the larger part.
        for lines in 1..=MAX_LABEL_LINES {
            let grid = Self::with_labels(subject, area, ruler, small, lines);
            if !grid.labels.iter().any(Paragraph::is_cut)
                && grid.map_height() > 2.0 * grid.label_height
            {
                return grid;
            }
        }
        Self::with_labels(subject, area, ruler, small, 1)
    }

    /// The grid with the largest maps, if each label has this many lines.
    fn with_labels(
        subject: &Subject<'_>,
        area: Area,
        ruler: RulerRoom,
        small: TextStyle,
        lines: usize,
    ) -> Self {
        let board = subject.board();
        let count = subject.series.len();
        let label_height = lines as f64 * small.line_height() + 2.0 * CAPTION_GAP;
        let side_with = |columns: usize| {
            let by_width = area.width() / columns as f64 - GAP_BETWEEN_MAPS;
            let by_height = area.height() / count.div_ceil(columns) as f64 - label_height;
            board::cell_side(board, by_width - ruler.left, by_height - ruler.top)
        };
        // Of equally good grids `max_by` takes the last, and fewer columns leave labels more room.
        let columns = (1..=count)
            .rev()
            .max_by(|&one, &other| side_with(one).total_cmp(&side_with(other)))
            .unwrap_or(1);
        let cell_side = side_with(columns);
        let map_width = cell_side * board.columns() as f64;
        let column_width =
            (area.width() / columns as f64).min(ruler.left + map_width + LABEL_OVERHANG);
        let room = Room {
            width: column_width - ruler.left - GAP_BETWEEN_MAPS,
            lines,
        };
        Self {
            columns,
            rows: count.div_ceil(columns),
            board,
            cell_side,
            column_width,
            ruler,
            label_height,
            labels: fit_labels(&subject.labels(), small.centred(), room),
        }
    }

    fn map_width(&self) -> f64 {
        self.cell_side * self.board.columns() as f64
    }

    fn map_height(&self) -> f64 {
        self.cell_side * self.board.rows() as f64
    }

    fn row_height(&self) -> f64 {
        self.label_height + self.ruler.top + self.map_height()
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
