//! A board as a plot of coloured cells.

use plotters::chart::LabelAreaPosition;

use super::axis::Axis;
use super::canvas::{Canvas, DrawingResult};
use super::geometry::Area;
use super::palette::{ACCENT, Colour, GRID, INK, STAR};
use super::plot::{Block, Plot, Values};
use super::text::TextStyle;
use crate::rules::{Board, Field, FieldSet};

/// A lone star is drawn larger than its cell in an icon, since it fills only a part of its size.
const STAR_PER_CELL: f64 = 1.5;
const SMALLEST_STAR: f64 = 7.0;

/// A field as it was drawn.
pub(super) struct Cell {
    pub(super) field: Field,
    pub(super) area: Area,
    pub(super) colour: Colour,
}

/// Draws every field of `board` in the square `area`, with `gap` between neighbours.
pub(super) fn draw_cells(
    canvas: &mut Canvas,
    area: Area,
    board: Board,
    gap: f64,
    colour_of: &dyn Fn(Field) -> Colour,
) -> DrawingResult<Vec<Cell>> {
    let mut plot = plot_of(canvas, area, board)?;
    let margin = gap / 2.0 * board.size() as f64 / area.width();
    let blocks: Vec<Block> = board
        .fields()
        .map(|field| block_of(board, field, margin, colour_of(field)))
        .collect();
    plot.draw_blocks(&blocks)?;

    let cell = |(field, block): (Field, &Block)| Cell {
        field,
        area: plot.area_of(block),
        colour: block.colour,
    };
    Ok(board.fields().zip(&blocks).map(cell).collect())
}

/// Draws a tiny board that shows where `fields` lie. Those among the `best` are stars.
pub(super) fn draw_icon(
    canvas: &mut Canvas,
    area: Area,
    board: Board,
    fields: FieldSet,
    best: FieldSet,
) -> DrawingResult {
    canvas.fill(area, GRID)?;
    let mut plot = plot_of(canvas, area, board)?;
    let block = |field: Field| block_of(board, field, 0.0, INK);
    let blocks: Vec<Block> = (fields - best).iter().map(block).collect();
    plot.draw_blocks(&blocks)?;

    let starred = fields & best;
    for field in starred.iter() {
        let cell = plot.area_of(&block(field));
        // Several stars may be neighbours, so each must stay within its cell.
        let size = if starred.has_several() {
            cell.width()
        } else {
            (STAR_PER_CELL * cell.width()).max(SMALLEST_STAR)
        };
        let style = TextStyle::LABEL.coloured(ACCENT).sized(size).centred();
        canvas.text(STAR, cell.middle(), style)?;
    }
    Ok(())
}

/// A plot with one unit to each column and each row, and row 0 at the top.
fn plot_of(canvas: &Canvas, area: Area, board: Board) -> DrawingResult<Plot> {
    let size = board.size() as f64;
    let columns = Axis::new(LabelAreaPosition::Bottom, size);
    let rows = Axis::new(LabelAreaPosition::Left, size).reversed();
    Plot::with_axes(canvas, area, &columns, &rows)
}

/// The square of a field. `margin` is the share of its side that stays blank at each edge.
fn block_of(board: Board, field: Field, margin: f64, colour: Colour) -> Block {
    let (row, column) = board.row_and_column(field);
    let corner = |offset: f64| Values {
        x: column as f64 + offset,
        y: row as f64 + offset,
    };
    Block {
        from: corner(margin),
        to: corner(1.0 - margin),
        colour,
    }
}
