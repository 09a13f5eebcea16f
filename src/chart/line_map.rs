//! Lays out the line of a proof, with the values of the fields next to it unless it stands alone.

use super::canvas::{Canvas, DrawingResult};
use super::frame::{Extent, Frame, Titles};
use super::geometry::Area;
use super::ruler::Ruler;
use super::subject::Subject;
use super::{board, legend_entries, value_cells};
use crate::chart_options::ChartOptions;
use crate::rules::{Board, Field};

const GAP_BETWEEN_MAPS: f64 = 24.0;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Area,
    subject: &Subject<'_>,
    line: &[Field],
    options: &ChartOptions,
) -> DrawingResult {
    let openings = subject.openings();
    let title = if subject.has_only_a_line() {
        "A game with perfect play, move by move".to_owned()
    } else {
        let player = openings.player();
        format!("Result of {player} by start field, and a game with perfect play")
    };
    let titles = Titles {
        below: &title,
        left: "",
    };
    let entries = legend_entries::of_line(subject);
    let frame = Frame::new(area, titles.overridden_by(options), &entries, canvas.small);

    let ruler = Ruler::new(subject.board(), canvas.small);
    let count = if subject.has_only_a_line() { 1 } else { 2 };
    let maps = places(frame.inner, subject.board(), &ruler, count);
    let mut extent = Extent {
        whole: maps[0],
        plot: maps[0],
    };
    for (index, &map) in maps.iter().enumerate() {
        if index + 1 < count {
            value_cells::draw(canvas, map, subject.series[0].answer)?;
        } else {
            value_cells::draw_line(canvas, map, openings, line)?;
        }
        extent.whole = extent.whole.joined(ruler.draw(canvas, map)?);
        extent.plot = extent.plot.joined(map);
    }
    frame.draw(canvas, extent)
}

/// The places of so many maps in the middle of `area`, each with room for its ruler. They stand in a
/// row or in a column, whichever leaves them larger.
fn places(area: Area, board: Board, ruler: &Ruler, count: usize) -> Vec<Area> {
    let share_of = |length: f64| (length + GAP_BETWEEN_MAPS) / count as f64 - GAP_BETWEEN_MAPS;
    let side_in = |width: f64, height: f64| {
        board::cell_side(board, width - ruler.width(), height - ruler.height())
    };
    let in_a_row = side_in(share_of(area.width()), area.height());
    let in_a_column = side_in(area.width(), share_of(area.height()));
    let side = in_a_row.max(in_a_column);
    let width = side * board.columns() as f64;
    let height = side * board.rows() as f64;

    let middle = area
        .middle()
        .moved(ruler.width() / 2.0, ruler.height() / 2.0);
    let place = |index: usize| {
        let steps = index as f64 - (count - 1) as f64 / 2.0;
        let middle = if in_a_row >= in_a_column {
            middle.moved(steps * (width + ruler.width() + GAP_BETWEEN_MAPS), 0.0)
        } else {
            middle.moved(0.0, steps * (height + ruler.height() + GAP_BETWEEN_MAPS))
        };
        Area::around(middle, width, height)
    };
    (0..count).map(place).collect()
}
