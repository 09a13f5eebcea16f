//! One board of proofs: a colour and a sign for each value, or for each move of the line.

use super::board::{self, Cell};
use super::canvas::{Canvas, DrawingResult};
use super::geometry::{Area, Point};
use super::palette::{self, move_colour, value_colour, value_sign};
use super::text::TextStyle;
use crate::answer::Answer;
use crate::rules::{Field, Openings, Player};

const GAP_BETWEEN_CELLS: f64 = 1.5;
/// The distance of a text from the edge of its cell.
const PADDING: f64 = 2.0;
/// How much of its cell's side a sign takes.
const SIGN_PER_CELL: f64 = 0.55;
/// How much of its cell's side the label of a field may take, and the least size that is legible.
const LABEL_PER_CELL: f64 = 0.3;
const SMALLEST_LABEL: f64 = 7.0;

/// Draws the values of `answer` as a board in `area`, which has its shape.
pub(super) fn draw(canvas: &mut Canvas, area: Area, answer: &Answer) -> DrawingResult {
    let colour_of = |field: Field| answer.value(field).map(value_colour);
    for cell in board::draw_cells(
        canvas,
        area,
        answer.openings(),
        GAP_BETWEEN_CELLS,
        &colour_of,
    )? {
        if let Some(value) = answer.value(cell.field) {
            write_in_cell(canvas, &cell, &value_sign(value))?;
        }
    }
    Ok(())
}

/// Draws the numbered moves of a `line` from `openings` as a board in `area`, which has its shape.
pub(super) fn draw_line(
    canvas: &mut Canvas,
    area: Area,
    openings: &Openings,
    line: &[Field],
) -> DrawingResult {
    let index_of = |field: Field| line.iter().position(|&played| played == field);
    let colour_of = |field: Field| {
        let moves_before = openings.moves().len() + index_of(field)?;
        Some(move_colour(Player::BOTH[moves_before % 2]))
    };
    for cell in board::draw_cells(canvas, area, openings, GAP_BETWEEN_CELLS, &colour_of)? {
        if let Some(index) = index_of(cell.field) {
            write_in_cell(canvas, &cell, &(index + 1).to_string())?;
        }
    }
    Ok(())
}

/// Whether cells that are `pitch` apart show their field's label.
pub(super) fn has_room_for_label(pitch: f64) -> bool {
    LABEL_PER_CELL * (pitch - GAP_BETWEEN_CELLS) >= SMALLEST_LABEL
}

/// Writes a `sign` in the middle, and the field's label in the corner if there is room.
fn write_in_cell(canvas: &mut Canvas, cell: &Cell, sign: &str) -> DrawingResult {
    let side = cell.area.width();
    let style = TextStyle::LABEL.coloured(palette::ink_on(cell.colour));
    let mut middle = cell.area.middle();

    let label_size = canvas.small.size.min(LABEL_PER_CELL * side);
    if label_size >= SMALLEST_LABEL {
        let start = Point::new(
            cell.area.left + PADDING,
            cell.area.top + PADDING + label_size / 2.0,
        );
        canvas.text(&cell.label, start, style.sized(label_size))?;
        middle.y += label_size / 3.0;
    }
    let style = style.bold().sized(SIGN_PER_CELL * side);
    canvas.text(
        sign,
        middle,
        style.shrunk_to_fit(sign, side - 2.0 * PADDING).centred(),
    )
}
