//! The chart of proven values: the board, with a colour and a sign in each start field.

use super::board::{self, Cell};
use super::canvas::{Canvas, DrawingResult};
use super::captions::Captions;
use super::frame::{Extent, Frame, Titles};
use super::geometry::Point;
use super::legend::{Entries, Swatch};
use super::page::{self, Drawable, Picture};
use super::palette::{self, GRID, value_colour};
use super::text::TextStyle;
use crate::chart_options::{ChartError, ChartOptions, ImageFormat};
use crate::prove::{Proofs, Value};
use crate::rules::Field;

const GAP_BETWEEN_CELLS: f64 = 1.5;
/// The distance of a text from the edge of its cell.
const PADDING: f64 = 2.0;
/// How much of its cell's side a sign takes.
const SIGN_PER_CELL: f64 = 0.55;
/// How much of its cell's side the number of a field may take, and the least size that is legible.
const NUMBER_PER_CELL: f64 = 0.3;
const SMALLEST_NUMBER: f64 = 7.0;

impl Drawable for Proofs {
    fn draw(&self, options: &ChartOptions, format: ImageFormat) -> Result<Picture, ChartError> {
        options.validate()?;
        page::finish(draw_page(self, options), format)
    }
}

fn draw_page(proofs: &Proofs, options: &ChartOptions) -> DrawingResult<Canvas> {
    let openings = proofs.question.openings();
    let player = openings.player();
    let captions = Captions {
        heading: format!("What is each start field worth to {player}?"),
        subtitle: proofs.sentence(),
        footnote: proofs.caption(),
    };
    let (mut canvas, area) = page::begin(&captions, options)?;

    let title = format!("Result of {player} under perfect play, by start field");
    let titles = Titles {
        below: &title,
        left: "",
    };
    let mut entries = Entries::default();
    for value in proofs.values() {
        let words = format!("{} {}", sign_of(value), value.meaning());
        entries.note(Swatch::Fill(value_colour(value)), words);
    }
    if openings.fields() != openings.free() {
        entries.note(Swatch::Fill(GRID), "no sign: left out");
    }
    let frame = Frame::new(area, titles.overridden_by(options), &entries, canvas.small);

    let map = board::fitted(openings.board(), frame.inner);
    let value_of = |field: Field| proofs.about(field).map_or(Value::Open, |proof| proof.value);
    let colour_of = |field: Field| value_colour(value_of(field));
    for cell in board::draw_cells(&mut canvas, map, openings, GAP_BETWEEN_CELLS, &colour_of)? {
        write_in_cell(&mut canvas, &cell, value_of(cell.field))?;
    }
    let extent = Extent {
        whole: map,
        plot: map,
    };
    frame.draw(&mut canvas, extent)?;
    Ok(canvas)
}

/// Writes the sign of `value` in the middle, and the field's number in the corner if there is room.
fn write_in_cell(canvas: &mut Canvas, cell: &Cell, value: Value) -> DrawingResult {
    let side = cell.area.width();
    let style = TextStyle::LABEL.coloured(palette::ink_on(cell.colour));
    let mut middle = cell.area.middle();

    let number_size = canvas.small.size.min(NUMBER_PER_CELL * side);
    if number_size >= SMALLEST_NUMBER {
        let start = Point::new(
            cell.area.left + PADDING,
            cell.area.top + PADDING + number_size / 2.0,
        );
        canvas.text(&cell.field.to_string(), start, style.sized(number_size))?;
        middle.y += number_size / 3.0;
    }
    let sign = sign_of(value);
    let style = style.bold().sized(SIGN_PER_CELL * side);
    canvas.text(
        &sign,
        middle,
        style.shrunk_to_fit(&sign, side - 2.0 * PADDING).centred(),
    )
}

/// The sign of the terminal, with a true minus for the hyphen.
fn sign_of(value: Value) -> String {
    value.sign().replace('-', "−")
}
