//! A bar per field, with a key to the board and a legend beside it.

use plotters::prelude::*;

use super::canvas::{CLOSE_TO_BEST, Canvas, Drawn, INTERVAL, Point, STAR};
use super::font;
use super::style::{self, ACCENT, GRID, MARGIN, MUTED, Text, WIDTH};
use crate::analysis::{Analysis, Rank};
use crate::text::percent;

/// The plot area. Above it there is room for the labels of a bar that reaches the top.
const LEFT: i32 = 112;
const RIGHT: i32 = 812;
const TOP: i32 = 160;
const BOTTOM: i32 = 556;

const SIDE: i32 = 840;
const KEY_SIZE: i32 = WIDTH - MARGIN - SIDE - 4;
const WIDEST_BAR: f64 = 110.0;

pub(super) fn draw(canvas: &Canvas<'_>, analysis: &Analysis) -> Drawn {
    draw_plot(canvas, analysis)?;
    draw_key(canvas, analysis)?;
    draw_legend(canvas, analysis)
}

fn draw_plot(canvas: &Canvas<'_>, analysis: &Analysis) -> Drawn {
    let count = analysis.board.field_count() as f64;
    let axis = style::axis_for(analysis.estimates.iter().flatten());
    let area = canvas.0.clone().shrink((LEFT, TOP), (RIGHT - LEFT, BOTTOM - TOP + 1));
    let mut chart = ChartBuilder::on(&area).build_cartesian_2d(-0.5..count - 0.5, 0.0..axis.0)?;

    for (tick, label) in style::ticks(axis) {
        let (_, y) = chart.backend_coord(&(0.0, tick));
        canvas.line((LEFT, y), (RIGHT, y), GRID)?;
        canvas.text(&label, (LEFT - 8, y), Text::NOTE.sized(13.0).ending_here())?;
    }
    let slot = f64::from(RIGHT - LEFT) / count;
    let half_bar = f64::min(0.36, WIDEST_BAR / 2.0 / slot);
    chart.draw_series(analysis.board.fields().zip(&analysis.estimates).filter_map(|(field, estimate)| {
        let (centre, height) = (field.index() as f64, 100.0 * estimate.as_ref()?.rate);
        let colour = style::fill(analysis.rank(field));
        Some(Rectangle::new([(centre - half_bar, 0.0), (centre + half_bar, height)], colour.filled()))
    }))?;
    canvas.line((LEFT, BOTTOM), (RIGHT, BOTTOM), MUTED)?;

    let (values, value_style) = value_labels(analysis, slot as i32 - 3);
    for ((field, estimate), value) in analysis.board.fields().zip(&analysis.estimates).zip(values) {
        let at = |rate: f64| chart.backend_coord(&(field.index() as f64, 100.0 * rate));
        let is_best = analysis.rank(field) == Rank::Best;
        let (x, y) = at(estimate.map_or(0.0, |estimate| estimate.high));
        canvas.text(&field.to_string(), (x, BOTTOM + 17), Text::LABEL.centred().bold_if(is_best))?;
        canvas.label(&value, (x, y - 13), value_style)?;
        if let Some(estimate) = estimate.filter(|_| !analysis.is_exact()) {
            canvas.whisker(at(estimate.low), (x, y), true)?;
        }
        if is_best {
            let (marker, size) =
                if slot > 60.0 { (format!("{STAR} best"), 14.0) } else { (format!("{STAR}best"), 11.0) };
            canvas.label(&marker, (x, y - 32), Text::LABEL.sized(size).coloured(ACCENT).bold_if(true))?;
        }
    }
    canvas.text("Start field of X", ((LEFT + RIGHT) / 2, BOTTOM + 44), Text::LABEL.centred())?;
    let upright = Text { upright: true, ..Text::LABEL.centred() };
    canvas.text(style::axis_name(analysis.metric), (MARGIN + 8, (TOP + BOTTOM) / 2), upright)
}

/// The value of each bar, in the largest type and then the most decimals that fit in `room`.
fn value_labels(analysis: &Analysis, room: i32) -> (Vec<String>, Text) {
    let labelled = |decimals: usize, size: f64| {
        let none = if room > 60 { "no games" } else { "none" };
        let values = analysis
            .estimates
            .iter()
            .map(|value| value.map_or(none.to_owned(), |value| percent(value.rate, decimals)));
        (values.collect::<Vec<String>>(), Text::LABEL.sized(size))
    };
    ((1..=analysis.decimals()).rev())
        .flat_map(|decimals| [14.0, 13.0, 11.0].map(|size| labelled(decimals, size)))
        .find(|(values, style)| values.iter().all(|value| font::width(value, *style) <= room))
        .unwrap_or_else(|| labelled(1, 10.0))
}

fn draw_key(canvas: &Canvas<'_>, analysis: &Analysis) -> Drawn {
    canvas.text("The board", (SIDE, TOP - 16), Text::NOTE)?;
    let cell = KEY_SIZE / analysis.board.size().max(3) as i32;
    for field in analysis.board.fields() {
        let (row, column) = analysis.board.row_and_column(field);
        let (x, y) = (SIDE + cell * column as i32, TOP + cell * row as i32);
        let (rank, colour) = (analysis.rank(field), style::fill(analysis.rank(field)));
        canvas.rectangle((x, y), (x + cell - 2, y + cell - 2), colour.filled())?;
        let number = Text::LABEL.centred().coloured(style::ink_on(colour)).bold_if(rank == Rank::Best);
        canvas.text(&field.to_string(), (x + cell / 2 - 1, y + cell / 2 - 1), number)?;
    }
    Ok(())
}

fn draw_legend(canvas: &Canvas<'_>, analysis: &Analysis) -> Drawn {
    let caption = |text: &str, (x, y): Point| {
        canvas.paragraph(text, (x + 24, y), WIDTH - MARGIN - SIDE - 24, Text::LABEL.sized(12.0))
    };
    let behind = if analysis.is_exact() { "behind" } else { "clearly behind" };
    let mut y = TOP + KEY_SIZE + 32;
    for (rank, text, height) in [
        (Rank::Best, &*format!("{STAR} best"), 28),
        (Rank::Contender, CLOSE_TO_BEST, 44),
        (Rank::Behind, behind, 28),
    ] {
        if !analysis.best.is_empty() && analysis.board.fields().any(|field| analysis.rank(field) == rank) {
            canvas.rectangle((SIDE, y - 8), (SIDE + 16, y + 8), style::fill(rank).filled())?;
            caption(text, (SIDE, y))?;
            y += height;
        }
    }
    if !analysis.is_exact() {
        canvas.whisker((SIDE + 8, y - 8), (SIDE + 8, y + 8), true)?;
        caption(INTERVAL, (SIDE, y))?;
    }
    Ok(())
}
