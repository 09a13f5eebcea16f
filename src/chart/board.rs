//! A board as a plot of coloured cells.

use plotters::chart::LabelAreaPosition;

use super::axis::Axis;
use super::canvas::{Canvas, Drawn};
use super::geometry::Area;
use super::palette::{Colour, GRID, INK};
use super::plot::{Block, Plot, Values};
use crate::rules::{Board, Field, FieldSet};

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
) -> Drawn<Vec<Cell>> {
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

/// Draws a tiny board that shows where `fields` lie.
pub(super) fn draw_icon(canvas: &mut Canvas, area: Area, board: Board, fields: FieldSet) -> Drawn {
    canvas.fill(area, GRID)?;
    let blocks: Vec<Block> = fields
        .iter()
        .map(|field| block_of(board, field, 0.0, INK))
        .collect();
    plot_of(canvas, area, board)?.draw_blocks(&blocks)
}

/// A plot with one unit to each column and each row, and row 0 at the top.
fn plot_of(canvas: &Canvas, area: Area, board: Board) -> Drawn<Plot> {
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
