//! One board of a heat map: the colour of each cell, and what is written in it.

use plotters::chart::LabelAreaPosition;

use super::axis::Axis;
use super::board::{self, Cell};
use super::canvas::{Canvas, DrawingResult};
use super::games::GamesBehind;
use super::geometry::{Area, Point};
use super::palette::{self, CROSS, Colour, GRID, MUTED, STAR};
use super::plot::{Patch, Plot, Values};
use super::subject::Subject;
use super::text::{Anchor, TextStyle};
use crate::analysis::Estimate;
use crate::answer::Answer;
use crate::rules::Field;
use crate::text::percent;

const GAP_BETWEEN_CELLS: f64 = 1.0;
/// The distance of a text from the edge of its cell.
const PADDING: f64 = 2.5;
const SMALLEST_TEXT: f64 = 10.0;
/// The share of a small cell's side that the sign in its corner takes.
const CORNER_SHARE: f64 = 0.36;
/// The share of a small cell's height that the gauge of its games takes.
const GAUGE_SHARE: f64 = 0.06;

/// The rates at the two ends of the colours.
pub(super) struct ColourScale {
    lowest: f64,
    highest: f64,
    decimals: usize,
}

impl ColourScale {
    const GAP_TO_MAP: f64 = 8.0;
    const BAR_WIDTH: f64 = 12.0;

    /// The scale spans the intervals and not only the rates, so that noise takes only a part of it.
    /// Where there is nothing but noise, it spans all of 0% to 100%.
    pub(super) fn of(subject: &Subject<'_>) -> Self {
        const ROUNDING_ERROR: f64 = 1e-9;
        let mut lowest: f64 = 1.0;
        let mut highest: f64 = 0.0;
        for answer in subject.with_rates() {
            for estimate in answer.analysis().estimates.iter().flatten() {
                lowest = lowest.min(estimate.low);
                highest = highest.max(estimate.high);
            }
        }
        if subject.is_flat() || highest - lowest < ROUNDING_ERROR {
            lowest = 0.0;
            highest = 1.0;
        }
        Self {
            lowest,
            highest,
            decimals: subject.first().decimals(),
        }
    }

    fn colour_of(&self, estimate: Option<Estimate>) -> Colour {
        match estimate {
            Some(Estimate { rate, .. }) => {
                palette::heat((rate - self.lowest) / (self.highest - self.lowest))
            }
            None => GRID,
        }
    }

    /// The axis along the colours, from 0 at the lowest rate to 1 at the highest.
    fn axis(&self, small: TextStyle) -> Axis {
        let mut axis = Axis::new(LabelAreaPosition::Right, 1.0);
        axis.label_style = small.coloured(MUTED);
        for share in [0.0, 0.5, 1.0] {
            let rate = self.lowest + share * (self.highest - self.lowest);
            axis.add_label(share, percent(rate, self.decimals));
        }
        axis
    }

    /// The room that the scale takes to the right of the maps.
    pub(super) fn width(&self, small: TextStyle) -> f64 {
        Self::GAP_TO_MAP + Self::BAR_WIDTH + self.axis(small).depth()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Area) -> DrawingResult {
        const STEPS: u32 = 48;
        area.cut_left(Self::GAP_TO_MAP);
        // The labels at the two ends are centred on them, and must not stick out.
        area.cut_top(canvas.small.size / 2.0);
        area.cut_bottom(canvas.small.size / 2.0);

        // Each step runs on under the next ones, so that no seam shows.
        let block = |step: u32| Patch {
            from: Values {
                x: 0.0,
                y: f64::from(step) / f64::from(STEPS),
            },
            to: Values { x: 1.0, y: 1.0 },
            colour: palette::heat(f64::from(step) / f64::from(STEPS - 1)),
        };
        let blocks: Vec<Patch> = (0..STEPS).map(block).collect();
        let across = Axis::new(LabelAreaPosition::Bottom, 1.0);
        Plot::with_axes(canvas, area, &across, &self.axis(canvas.small))?.draw_blocks(&blocks)
    }
}

/// Draws the series at `index` of the subject as a board in `area`, which has its shape.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Area,
    subject: &Subject<'_>,
    index: usize,
    scale: &ColourScale,
) -> DrawingResult {
    let answer = subject.series[index].answer;
    let colour_of = |field: Field| {
        let is_covered = answer.covered().contains(field);
        is_covered.then(|| scale.colour_of(answer.estimate(field.into())))
    };
    let cells = board::draw_cells(
        canvas,
        area,
        subject.openings(),
        GAP_BETWEEN_CELLS,
        &colour_of,
    )?;

    let side = cells[0].area.width();
    let rates = RateTexts::fitting(answer, side, canvas.small);
    let has_room_for_two_lines = has_room_for_label(side + GAP_BETWEEN_CELLS, canvas.small);
    // The rates step down a little if any cell needs its corners for signs.
    let has_signs = subject.verdict().is_some() || !subject.off().is_empty();
    let corner_side = if has_signs { CORNER_SHARE * side } else { 0.0 };
    for cell in &cells {
        // Marks are about the first series, which in a check is the file.
        let marks = match index {
            0 => CellSigns::of(subject, cell.field),
            _ => CellSigns::default(),
        };
        if let Some(games) = GamesBehind::of(answer, cell.field.into()) {
            let height = (GAUGE_SHARE * side).min(PADDING);
            let gauge = cell.area.shrunk(height).cut_bottom(height);
            games.draw_gauge(canvas, gauge, palette::ink_on(cell.colour))?;
        }
        if has_room_for_two_lines {
            write_in_large_cell(canvas, cell, marks, rates.as_ref())?;
        } else {
            write_in_small_cell(canvas, cell, corner_side, marks, rates.as_ref())?;
        }
    }
    Ok(())
}

/// Whether cells that are `pitch` apart show their field's label as well as its rate.
pub(super) fn has_room_for_label(pitch: f64, small: TextStyle) -> bool {
    pitch - GAP_BETWEEN_CELLS >= 2.0 * small.line_height() + 1.5 * PADDING
}

/// The signs in a cell. Each may be empty.
#[derive(Clone, Copy, Default)]
struct CellSigns {
    /// The sign of the field's standing.
    standing: &'static str,
    /// The star of the best field, or the cross of one that is off.
    highlight: &'static str,
}

impl CellSigns {
    fn of(subject: &Subject<'_>, field: Field) -> Self {
        let standing = subject.standing_of(field.into());
        let highlight = if subject.best().contains(field) {
            STAR
        } else if subject.off().contains(field) {
            CROSS
        } else {
            ""
        };
        Self {
            standing: standing.and_then(palette::standing_sign).unwrap_or(""),
            highlight,
        }
    }
}

/// Writes the field's label and its marks in a first line, and its rate below.
fn write_in_large_cell(
    canvas: &mut Canvas,
    cell: &Cell,
    marks: CellSigns,
    rates: Option<&RateTexts>,
) -> DrawingResult {
    let ink = palette::ink_on(cell.colour);
    let small = canvas.small.coloured(ink);
    let mut inner = cell.area.shrunk(PADDING);
    let first_line = inner.cut_top(small.size);
    let y = first_line.middle().y;

    // The label steps back behind the rate, except on a page whose text must all be large.
    let is_text_large = small.size >= TextStyle::LABEL.size;
    let label_style = if is_text_large {
        small
    } else {
        small.sized(SMALLEST_TEXT)
    };
    canvas.text(&cell.label, Point::new(first_line.left, y), label_style)?;

    let signs = format!("{}{}", marks.highlight, marks.standing);
    let room = first_line.width() - label_style.width_of(&cell.label);
    let sign_style = small.shrunk_to_fit(&signs, room).anchored(Anchor::Right);
    canvas.text(&signs, Point::new(first_line.right, y), sign_style)?;

    let Some(rates) = rates else {
        return Ok(());
    };
    let mut middle = cell.area.middle();
    middle.y = middle
        .y
        .max(inner.top + rates.style.line_height() / 2.0 + 1.0);
    canvas.text(rates.of(cell.field), middle, rates.style.coloured(ink))
}

/// Writes the rate, with the sign of the standing in one corner and a star or a cross in the other.
/// Without room for rates, those two take the middle.
fn write_in_small_cell(
    canvas: &mut Canvas,
    cell: &Cell,
    corner_side: f64,
    marks: CellSigns,
    rates: Option<&RateTexts>,
) -> DrawingResult {
    let ink = palette::ink_on(cell.colour);
    let style = canvas.small.coloured(ink).centred();
    let side = cell.area.width();

    let corner =
        Point::new(cell.area.right, cell.area.top).moved(-corner_side / 2.0, corner_side / 2.0);
    canvas.text(marks.standing, corner, style.sized(corner_side))?;

    let middle = cell.area.middle().moved(0.0, corner_side / 3.0);
    let Some(rates) = rates else {
        let size = style.size.min(0.9 * (side - corner_side));
        return canvas.text(marks.highlight, middle, style.sized(size));
    };
    let other_corner = Point::new(cell.area.left + corner_side / 2.0, corner.y);
    canvas.text(marks.highlight, other_corner, style.sized(corner_side))?;
    canvas.text(rates.of(cell.field), middle, rates.style.coloured(ink))
}

/// The rate of each field as it is written in its cell, in percent.
struct RateTexts {
    texts: Vec<String>,
    style: TextStyle,
}

impl RateTexts {
    /// The texts with the most decimals, and then in the largest style, that fit in cells of this
    /// `side`.
    fn fitting(answer: &Answer, side: f64, small: TextStyle) -> Option<Self> {
        let analysis = answer.analysis();
        // Whole numbers say too little about rates below 10%.
        let mut estimates = analysis.estimates.iter().flatten();
        let are_small = estimates.all(|estimate| estimate.rate < 0.1);
        let fewest_decimals = if are_small { 1 } else { 0 };
        // Decimals are worth a smaller text, except on a page whose text must all be large.
        let smallest = if small.size < TextStyle::LABEL.size {
            small.sized(SMALLEST_TEXT)
        } else {
            small
        };
        let styles = [TextStyle::LABEL, small, smallest].map(TextStyle::centred);
        for decimals in (fewest_decimals..=analysis.decimals()).rev() {
            let text = |field: Field| match answer.estimate(field.into()) {
                Some(estimate) => format!("{:.decimals$}", 100.0 * estimate.rate),
                None => "–".to_owned(),
            };
            let texts: Vec<String> = analysis.openings.board().fields().map(text).collect();
            for style in styles {
                if style.widest_of(&texts) + PADDING <= side && style.line_height() <= side {
                    return Some(Self { texts, style });
                }
            }
        }
        None
    }

    fn of(&self, field: Field) -> &str {
        &self.texts[field.index()]
    }
}
