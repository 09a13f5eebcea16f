//! A row for each class, with a lying bar or a dot, its name, and an icon of where on the board it is.

use plotters::chart::LabelAreaPosition;

use super::axis::Axis;
use super::bars::{Bars, Group, Grouping, Measure, PlacedBars, middle_of_group};
use super::board;
use super::canvas::{Canvas, DrawingResult};
use super::frame::Extent;
use super::games;
use super::geometry::{Area, Point};
use super::palette::{self, CROSS, INK, MUTED};
use super::plot::{LINE, Plot, Values};
use super::text::{Anchor, Orientation, TextStyle};
use crate::text::percent;

/// A narrower area would leave too little for the bars beside the names.
const NARROWEST_AREA: f64 = 330.0;
/// The room below the rows for the labels of the axis of rates.
const RATE_LABELS_HEIGHT: f64 = 20.0;
/// The least distance between two labels on the axis of rates.
const WIDTH_PER_RATE_LABEL: f64 = 52.0;
/// The last label of that axis is centred on its end, and sticks out by up to this much.
const RATE_LABEL_OVERHANG: f64 = 22.0;

const THINNEST_BAR: f64 = 6.0;
const THICKEST_BAR: f64 = 110.0;
/// How much of a row's height its bars take.
const FILLED_SHARE: f64 = 0.78;
const WIDEST_CAP: f64 = 8.0;

const LARGEST_ICON: f64 = 44.0;
/// How much of a row's height its icon takes.
const ICON_SHARE: f64 = 0.86;
/// The distance between a name, its icon, its bar and its rate.
const GAP: f64 = 7.0;
/// The least distance from the name of a row to that of the next.
const ROW_GAP: f64 = 3.0;

const DOT_SIDE: f64 = 9.0;

/// What shows the rate of a row.
#[derive(Clone, Copy)]
pub(super) enum RowMark {
    Bar,
    /// Unlike a bar, a dot needs no axis that begins at 0, and so shows small differences.
    Dot,
}

/// Whether these are bars of classes, and have room in `area` as rows.
pub(super) fn fit(area: Area, bars: &Bars, small: TextStyle) -> bool {
    let lowest_row = (small.size + ROW_GAP).max(THINNEST_BAR * bars.bars_per_group() as f64);
    bars.grouping == Grouping::ByClass
        && area.width() >= NARROWEST_AREA
        && area.height() - RATE_LABELS_HEIGHT >= lowest_row * bars.group_count()
}

/// Draws the rows so that they fill `area`.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Area,
    bars: &Bars,
    mark: RowMark,
) -> DrawingResult<Extent> {
    let small = canvas.small;
    let pitch = (area.height() - RATE_LABELS_HEIGHT) / bars.group_count();
    let thickness = (FILLED_SHARE * pitch / bars.bars_per_group() as f64).min(THICKEST_BAR);
    let has_room_for_text = bars.bars_per_group() == 1 || thickness >= small.size;
    let shows_rates = bars.measure == Measure::Rate && has_room_for_text;
    let shows_shares = bars.measure == Measure::Outcomes && thickness >= small.size;

    let mut inner = area;
    if bars.any_games().is_some() {
        inner.cut_right(GAP + small.width_of(games::WIDEST_TEXT));
    }
    if shows_rates {
        inner.cut_right(GAP + small.width_of(&percent(1.0, bars.decimals)));
    } else {
        inner.cut_right(RATE_LABEL_OVERHANG);
    }
    let icon_side = (ICON_SHARE * pitch).min(LARGEST_ICON);
    let classes = axis_of_classes(bars, icon_side, small);
    let max_steps = ((inner.width() - classes.depth()) / WIDTH_PER_RATE_LABEL) as usize;
    let side = LabelAreaPosition::Bottom;
    let rates = match mark {
        RowMark::Bar => Axis::of_rates(side, bars.highest(), max_steps, small),
        RowMark::Dot => Axis::around_rates(side, bars.lowest()..=bars.highest(), max_steps, small),
    };
    let mut plot = Plot::with_axes(canvas, inner, &rates, &classes)?;

    let thickness = match mark {
        RowMark::Bar => thickness,
        RowMark::Dot => thickness.min(3.0 * DOT_SIDE),
    };
    let placed = PlacedBars::new(bars, Orientation::Horizontal, pitch, thickness);
    if let RowMark::Bar = mark {
        placed.draw(&mut plot)?;
    }
    placed.draw_intervals(&mut plot, WIDEST_CAP)?;
    if let RowMark::Dot = mark {
        draw_dots(canvas, &plot, &placed)?;
    }
    placed.draw_true_rates(canvas, &plot)?;
    draw_icons(canvas, &plot, bars, icon_side)?;
    if shows_rates {
        write_rates(canvas, &plot, &placed, bars.decimals)?;
    }
    if bars.any_games().is_some() {
        write_games(canvas, &plot, bars, area)?;
    }
    if shows_shares {
        write_shares(canvas, &plot, &placed, bars.decimals)?;
    }
    Ok(Extent {
        whole: area,
        plot: plot.area(),
    })
}

/// The axis to the left of the rows. Its labels leave room for the icons.
fn axis_of_classes(bars: &Bars, icon_side: f64, style: TextStyle) -> Axis {
    let mut axis = Axis::new(LabelAreaPosition::Left, bars.group_count()).reversed();
    axis.label_style = style;
    axis.label_gap = GAP + icon_side + GAP;
    for (index, group) in bars.groups.iter().enumerate() {
        axis.add_label(middle_of_group(index), name_with_sign(group));
    }
    axis
}

fn name_with_sign(group: &Group) -> String {
    let sign = if group.is_off {
        Some(CROSS)
    } else {
        group.standing.and_then(palette::standing_sign)
    };
    match sign {
        Some(sign) => format!("{sign} {}", group.name),
        None => group.name.clone(),
    }
}

fn draw_dots(canvas: &mut Canvas, plot: &Plot, placed: &PlacedBars<'_>) -> DrawingResult {
    for (position, bar) in placed.positions() {
        if let Some(segment) = bar.segments.first() {
            let middle = plot.point_of(placed.values(position, segment.share));
            let dot = Area::around(middle, DOT_SIDE, DOT_SIDE);
            canvas.fill(dot.grown(LINE), INK)?;
            canvas.fill(dot, segment.colour)?;
        }
    }
    Ok(())
}

fn draw_icons(canvas: &mut Canvas, plot: &Plot, bars: &Bars, side: f64) -> DrawingResult {
    for (index, group) in bars.groups.iter().enumerate() {
        let y = start_of_row(plot, index).y;
        let middle = Point::new(plot.area().left - GAP - side / 2.0, y);
        board::draw_icon(
            canvas,
            Area::around(middle, side, side),
            &bars.openings,
            group.fields,
            bars.best,
        )?;
    }
    Ok(())
}

/// Writes the rates in a column to the right of the plot.
fn write_rates(
    canvas: &mut Canvas,
    plot: &Plot,
    placed: &PlacedBars<'_>,
    decimals: usize,
) -> DrawingResult {
    let x = plot.area().right + GAP;
    for (position, bar) in placed.positions() {
        if let Some(segment) = bar.segments.first() {
            let y = plot.point_of(placed.values(position, 0.0)).y;
            canvas.text(
                &percent(segment.share, decimals),
                Point::new(x, y),
                canvas.small,
            )?;
        }
    }
    Ok(())
}

/// Writes the games per field of each row at the right edge of `area`, with a title below them.
fn write_games(canvas: &mut Canvas, plot: &Plot, bars: &Bars, area: Area) -> DrawingResult {
    let style = canvas.small.coloured(MUTED).anchored(Anchor::Right);
    for (index, group) in bars.groups.iter().enumerate() {
        if let Some(games) = group.games {
            let y = start_of_row(plot, index).y;
            canvas.text(&games.text(), Point::new(area.right, y), style)?;
        }
    }
    let y = plot.area().bottom.midpoint(area.bottom);
    canvas.text("games", Point::new(area.right, y), style)
}

fn start_of_row(plot: &Plot, index: usize) -> Point {
    plot.point_of(Values {
        x: 0.0,
        y: middle_of_group(index),
    })
}

/// Writes each segment's share into it, if it is long enough.
fn write_shares(
    canvas: &mut Canvas,
    plot: &Plot,
    placed: &PlacedBars<'_>,
    decimals: usize,
) -> DrawingResult {
    const PADDING: f64 = 2.0;
    for (position, bar) in placed.positions() {
        for &segment in &bar.segments {
            let area = plot.area_of(&placed.block(position, segment));
            let text = percent(segment.share, decimals);
            let style = canvas.small.coloured(palette::ink_on(segment.colour));
            if style.width_of(&text) + 2.0 * PADDING <= area.width() {
                canvas.text(&text, area.middle(), style.centred())?;
            }
        }
    }
    Ok(())
}
