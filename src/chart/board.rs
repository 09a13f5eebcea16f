//! A board as a plot of coloured cells.

use plotters::chart::LabelAreaPosition;

use super::axis::Axis;
use super::canvas::{Canvas, DrawingResult};
use super::geometry::Area;
use super::palette::{ACCENT, Colour, GRID, INK, STAR, WHITE};
use super::plot::{Patch, Plot, Values};
use super::text::TextStyle;
use crate::rules::{Board, Field, FieldSet, Openings};

/// A lone star is drawn larger than its cell in an icon, since it fills only a part of its size.
const STAR_PER_CELL: f64 = 1.5;
const SMALLEST_STAR: f64 = 7.0;

/// How much of its cell's side the letter of a mark takes.
const MARK_PER_CELL: f64 = 0.75;

/// A coloured field as it was drawn.
pub(super) struct Cell {
    pub(super) field: Field,
    pub(super) label: String,
    pub(super) area: Area,
    pub(super) colour: Colour,
}

/// The side of a cell if `board` is as large as `width` and `height` allow.
pub(super) fn cell_side(board: Board, width: f64, height: f64) -> f64 {
    let by_width = width / board.columns() as f64;
    let by_height = height / board.rows() as f64;
    by_width.min(by_height)
}

/// The largest part in the middle of `area` that has the shape of `board`.
fn fitted(board: Board, area: Area) -> Area {
    let side = cell_side(board, area.width(), area.height());
    let width = side * board.columns() as f64;
    let height = side * board.rows() as f64;
    Area::around(area.middle(), width, height)
}

/// Draws the board in `area`, which must have its shape, with `gap` between neighbours. A taken
/// field shows its mark, and a free one without a colour is blank. Returns the coloured fields.
pub(super) fn draw_cells(
    canvas: &mut Canvas,
    area: Area,
    openings: &Openings,
    gap: f64,
    colour_of: &dyn Fn(Field) -> Option<Colour>,
) -> DrawingResult<Vec<Cell>> {
    let board = openings.board();
    let mut plot = plot_of(canvas, area, board)?;
    let margin = gap / 2.0 * board.columns() as f64 / area.width();
    let mut blocks: Vec<Patch> = Vec::new();
    let mut cells: Vec<Cell> = Vec::new();
    for field in board.fields() {
        let colour = colour_of(field);
        let block = block_of(board, field, margin, colour.unwrap_or(GRID));
        if let Some(colour) = colour {
            let area = plot.area_of(&block);
            cells.push(Cell {
                field,
                label: board.label(field),
                area,
                colour,
            });
        }
        blocks.push(block);
    }
    plot.draw_blocks(&blocks)?;
    draw_marks(canvas, &plot, openings)?;
    Ok(cells)
}

/// Writes X or O on each taken field.
fn draw_marks(canvas: &mut Canvas, plot: &Plot, openings: &Openings) -> DrawingResult {
    const MARGIN: f64 = 0.06;
    for field in openings.board().fields() {
        if let Some(owner) = openings.owner(field) {
            let cell = plot.area_of(&block_of(openings.board(), field, MARGIN, WHITE));
            let style = TextStyle::LABEL.bold().sized(MARK_PER_CELL * cell.width());
            canvas.fill(cell, WHITE)?;
            canvas.text(&owner.to_string(), cell.middle(), style.centred())?;
        }
    }
    Ok(())
}

/// Draws a tiny board that shows where `fields` lie. Those among the `best` are stars.
pub(super) fn draw_icon(
    canvas: &mut Canvas,
    area: Area,
    openings: &Openings,
    fields: FieldSet,
    best: FieldSet,
) -> DrawingResult {
    let board = openings.board();
    let area = fitted(board, area);
    canvas.fill(area, GRID)?;
    let mut plot = plot_of(canvas, area, board)?;
    let block = |field: Field| block_of(board, field, 0.0, INK);
    let blocks: Vec<Patch> = (fields - best).iter().map(block).collect();
    plot.draw_blocks(&blocks)?;
    draw_marks(canvas, &plot, openings)?;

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
    let columns = Axis::new(LabelAreaPosition::Bottom, board.columns() as f64);
    let rows = Axis::new(LabelAreaPosition::Left, board.rows() as f64).reversed();
    Plot::with_axes(canvas, area, &columns, &rows)
}

/// The square of a field. `margin` is the share of its side that stays blank at each edge.
fn block_of(board: Board, field: Field, margin: f64, colour: Colour) -> Patch {
    let (row, column) = board.row_and_column(field);
    let corner = |offset: f64| Values {
        x: column as f64 + offset,
        y: row as f64 + offset,
    };
    Patch {
        from: corner(margin),
        to: corner(1.0 - margin),
        colour,
    }
}
