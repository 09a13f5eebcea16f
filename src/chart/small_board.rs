//! The small board beside upright bars. It shows where each numbered field lies, in colours that
//! tell the chart's story.

use super::bars::Measure;
use super::board::{self, Cell};
use super::canvas::{Canvas, DrawingResult};
use super::geometry::{Area, Point};
use super::legend::{Entries, Legend, Swatch};
use super::legend_entries::{self, ShownBy};
use super::palette::{self, ACCENT, AGREEMENT, Colour, MUTED, PLAIN, STAR};
use super::subject::{Story, Subject};
use super::text::{Anchor, TextStyle};
use crate::rules::{Field, FieldSet};
use crate::text::percent;

const GAP_TO_BARS: f64 = 20.0;
/// Puts the heading about level with the top of the bars' axis.
const GAP_ABOVE: f64 = 24.0;
const HEADING_HEIGHT: f64 = 20.0;
const GAP_TO_LEGEND: f64 = 8.0;
const GAP_BETWEEN_CELLS: f64 = 2.0;
const LARGEST_CELL: f64 = 40.0;
/// A smaller cell has no room for its number.
const SMALLEST_CELL: f64 = 21.0;
/// A higher board would reach below the bars.
const HIGHEST_BOARD: f64 = 320.0;

/// The rates of more classes would reach below the bars.
const MAX_LISTED_CLASSES: usize = 6;

/// The small board of a subject, laid out.
pub(super) struct SmallBoard {
    /// The width of the board's column, without the gap to the bars.
    column_width: f64,
    board_width: f64,
    board_height: f64,
    legend: Legend,
}

impl SmallBoard {
    pub(super) fn new(subject: &Subject<'_>, measure: Measure, small: TextStyle) -> Self {
        // This is enough for each entry of the legend to stay on one line.
        let legend_width = 10.0 * small.size;
        let board = subject.board();
        let cell_side = board::cell_side(board, legend_width, HIGHEST_BOARD);
        let cell_side = cell_side.clamp(SMALLEST_CELL, LARGEST_CELL);
        let board_width = cell_side * board.columns() as f64;
        let column_width = legend_width.max(board_width);
        let entries = legend_entries(subject, measure);
        Self {
            column_width,
            board_width,
            board_height: cell_side * board.rows() as f64,
            legend: Legend::in_a_column(&entries, column_width, small),
        }
    }

    pub(super) fn width(&self) -> f64 {
        GAP_TO_BARS + self.column_width
    }

    pub(super) fn height(&self) -> f64 {
        GAP_ABOVE + HEADING_HEIGHT + self.board_height + GAP_TO_LEGEND + self.legend.height
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        mut area: Area,
        subject: &Subject<'_>,
    ) -> DrawingResult {
        area.cut_left(GAP_TO_BARS);
        area.cut_top(GAP_ABOVE);
        let heading = area.cut_top(HEADING_HEIGHT);
        let heading_start = Point::new(heading.left, heading.middle().y);
        canvas.text("The board", heading_start, canvas.small.coloured(MUTED))?;

        let board_area = Area::new(area.top_left(), self.board_width, self.board_height);
        let colour_of = |field| colour_of(subject, field);
        let cells = board::draw_cells(
            canvas,
            board_area,
            subject.openings(),
            GAP_BETWEEN_CELLS,
            &colour_of,
        )?;
        for cell in cells {
            write_in_cell(canvas, &cell, subject.best())?;
        }
        area.cut_top(self.board_height + GAP_TO_LEGEND);
        self.legend.draw(canvas, area.top_left())
    }
}

fn colour_of(subject: &Subject<'_>, field: Field) -> Option<Colour> {
    let colour = match marked_fields(subject) {
        Some((marked, _)) if marked.contains(field) => ACCENT,
        Some(_) => AGREEMENT,
        None => subject
            .standing_of(field.into())
            .map_or(PLAIN, palette::standing_colour),
    };
    subject.covered().contains(field).then_some(colour)
}

/// The fields on which the series differ, with the words for those and for the others.
fn marked_fields(subject: &Subject<'_>) -> Option<(FieldSet, [&'static str; 2])> {
    match subject.story {
        Story::Ranking(_) | Story::Values => None,
        #[cfg(feature = "cli")]
        Story::Comparison { differing }
            if subject.answers().all(|answer| answer.counts().is_none()) =>
        {
            Some((differing, ["files differ", "the same"]))
        }
        #[cfg(feature = "cli")]
        Story::Comparison { differing } => Some((differing, ["files differ", "within chance"])),
        #[cfg(feature = "cli")]
        Story::Check { off } => Some((off, ["clearly off", "not clearly off"])),
    }
}

/// Explains the board's colours, unless the bars have them too and the main legend does. Pooled
/// rates then show why a short bar may lead.
fn legend_entries(subject: &Subject<'_>, measure: Measure) -> Entries {
    let mut entries = Entries::default();
    if let Some((marked, [marked_words, other_words])) = marked_fields(subject) {
        if !marked.is_empty() {
            entries.note(Swatch::Fill(ACCENT), marked_words);
        }
        if marked != subject.covered() {
            entries.note(Swatch::Fill(AGREEMENT), other_words);
        }
    } else if subject.best().is_empty() {
        entries.note(Swatch::Fill(PLAIN), "none is best");
    } else if measure == Measure::Outcomes {
        legend_entries::add_standings(&mut entries, subject, ShownBy::Colours);
    } else if (1..=MAX_LISTED_CLASSES).contains(&subject.pooled_classes().len()) {
        add_pooled_rates(&mut entries, subject);
    }
    entries
}

fn add_pooled_rates(entries: &mut Entries, subject: &Subject<'_>) {
    entries.note(Swatch::None, "Judged together:");
    for class in subject.pooled_classes() {
        if let Some(estimate) = class.estimate
            && let Some(standing) = subject.standing_of(class.fields)
        {
            let rate = percent(estimate.rate, subject.first().decimals());
            entries.note(
                Swatch::Fill(palette::standing_colour(standing)),
                format!("{} {rate}", subject.openings().class_label(class.fields)),
            );
        }
    }
}

/// Writes the field's number, and a star in the corner if it is among the `best`.
fn write_in_cell(canvas: &mut Canvas, cell: &Cell, best: FieldSet) -> DrawingResult {
    let style = TextStyle::LABEL.coloured(palette::ink_on(cell.colour));
    if !best.contains(cell.field) {
        return canvas.text(&cell.label, cell.area.middle(), style.centred());
    }
    canvas.text(&cell.label, cell.area.middle(), style.bold().centred())?;
    // This size keeps the star clear of the number.
    let size = (cell.area.height() - style.size * 0.7) / 2.0;
    let corner = Point::new(cell.area.right - 0.5, cell.area.top + size / 2.0);
    canvas.text(STAR, corner, style.sized(size).anchored(Anchor::Right))
}
