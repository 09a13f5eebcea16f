//! The board as a heat map, beside bars for the classes of mirror fields.

use plotters::prelude::*;

use super::canvas::{CLOSE_TO_BEST, Canvas, Drawn, INTERVAL, STAR};
use super::style::{self, ACCENT, GRID, MARGIN, MUTED, Text};
use crate::analysis::{Analysis, Rank};
use crate::text::percent;

const TOP: i32 = 136;
const MAP_SIZE: i32 = 430;
const SCALE_LEFT: i32 = MARGIN + MAP_SIZE + 14;
const SCALE_STEPS: i32 = 43;

/// The plot area of the bars.
const LEFT: i32 = 700;
const RIGHT: i32 = 890;
const BOTTOM: i32 = TOP + MAP_SIZE - 20;

const LEGEND_Y: i32 = TOP + MAP_SIZE + 28;

pub(super) fn draw(canvas: &Canvas<'_>, analysis: &Analysis) -> Drawn {
    let rates = || analysis.estimates.iter().flatten().map(|estimate| estimate.rate);
    let (lowest, highest) = (rates().fold(1.0, f64::min), rates().fold(0.0, f64::max));
    // Equal rates have no range of their own to spread the colours over.
    let range = if lowest < highest { (lowest, highest) } else { (0.0, 1.0) };
    canvas.text(
        &format!("{} by start field", style::axis_name(analysis.metric)),
        (MARGIN, TOP - 16),
        Text::LABEL,
    )?;
    draw_board(canvas, analysis, range)?;
    draw_scale(canvas, range, analysis.decimals())?;
    draw_classes(canvas, analysis)?;
    draw_legend(canvas, analysis)
}

/// Viridis keeps its order in grey print and for the colour-blind.
fn colour_at(share: f64) -> RGBColor {
    ViridisRGB::get_color(share)
}

fn draw_board(canvas: &Canvas<'_>, analysis: &Analysis, (lowest, highest): (f64, f64)) -> Drawn {
    let cell = MAP_SIZE / analysis.board.size() as i32;
    let roomy = cell >= 60;
    let (small, large, decimals) =
        if roomy { (11.0, 14.0, analysis.decimals().min(2)) } else { (9.0, 12.0, 1) };
    for (field, estimate) in analysis.board.fields().zip(&analysis.estimates) {
        let (row, column) = analysis.board.row_and_column(field);
        let (x, y) = (MARGIN + cell * column as i32, TOP + cell * row as i32);
        let colour =
            estimate.map_or(GRID, |estimate| colour_at((estimate.rate - lowest) / (highest - lowest)));
        let (rank, ink) = (analysis.rank(field), Text::LABEL.coloured(style::ink_on(colour)));
        canvas.rectangle((x, y), (x + cell - 1, y + cell - 1), colour.filled())?;
        canvas.text(&field.to_string(), (x + 4, y + 10), ink.sized(small))?;
        let value =
            estimate.map_or("none".to_owned(), |estimate| format!("{:.decimals$}", 100.0 * estimate.rate));
        canvas.text(&value, (x + cell / 2, y + cell / 2 + 5), ink.sized(large).centred())?;
        let corner = (x + cell - 5, y + 10);
        match rank {
            Rank::Best => {
                canvas.rectangle((x + 1, y + 1), (x + cell - 2, y + cell - 2), ACCENT.stroke_width(3))?;
                canvas.text(STAR, corner, ink.sized(large).ending_here())?;
            }
            Rank::Contender => canvas.text("○", corner, ink.sized(small).ending_here())?,
            Rank::Behind => {}
        }
    }
    Ok(())
}

fn draw_scale(canvas: &Canvas<'_>, (lowest, highest): (f64, f64), decimals: usize) -> Drawn {
    let height = MAP_SIZE / SCALE_STEPS;
    for step in 0..SCALE_STEPS {
        let (y, colour) =
            (TOP + step * height, colour_at(1.0 - f64::from(step) / f64::from(SCALE_STEPS - 1)));
        canvas.rectangle((SCALE_LEFT, y), (SCALE_LEFT + 12, y + height), colour.filled())?;
    }
    for (rate, y) in
        [(highest, TOP + 6), ((lowest + highest) / 2.0, TOP + MAP_SIZE / 2), (lowest, TOP + MAP_SIZE - 6)]
    {
        canvas.text(&percent(rate, decimals), (SCALE_LEFT + 18, y), Text::NOTE)?;
    }
    Ok(())
}

fn draw_classes(canvas: &Canvas<'_>, analysis: &Analysis) -> Drawn {
    let classes = analysis.ranked_classes();
    if classes.is_empty() {
        return Ok(());
    }
    canvas.text("Mirror fields, from a corner", (LEFT, TOP - 16), Text::LABEL)?;
    let axis = style::axis_for(classes.iter().flat_map(|(class, _)| &class.estimate));
    let area = canvas.0.clone().shrink((LEFT, TOP), (RIGHT - LEFT + 1, BOTTOM - TOP));
    let mut chart =
        ChartBuilder::on(&area).build_cartesian_2d(0.0..axis.0, 0.5 - classes.len() as f64..0.5)?;
    for (tick, label) in style::ticks(axis) {
        let (x, _) = chart.backend_coord(&(tick, 0.0));
        canvas.line((x, TOP), (x, BOTTOM), GRID)?;
        canvas.text(label.trim_end_matches('%'), (x, BOTTOM + 13), Text::NOTE.centred())?;
    }
    for (place, (class, rank)) in classes.iter().enumerate() {
        let centre = -(place as f64);
        let (_, y) = chart.backend_coord(&(0.0, centre));
        let (rank, estimate) = (Some(*rank), &class.estimate);
        let name =
            if rank == Some(Rank::Best) { format!("{STAR} {}", class.name) } else { class.name.clone() };
        canvas.text(&name, (LEFT - 8, y), Text::LABEL.sized(12.0).ending_here())?;
        let value =
            estimate.map_or("no games".to_owned(), |estimate| percent(estimate.rate, analysis.decimals()));
        canvas.text(&value, (RIGHT + 10, y), Text::LABEL.sized(12.0))?;
        if let Some(estimate) = estimate {
            let corners = [(0.0, centre - 0.34), (100.0 * estimate.rate, centre + 0.34)];
            chart
                .draw_series([Rectangle::new(corners, style::fill(rank.unwrap_or(Rank::Behind)).filled())])?;
            let at = |rate: f64| chart.backend_coord(&(100.0 * rate, centre));
            canvas.whisker(at(estimate.low), at(estimate.high), false)?;
        }
    }
    canvas.line((LEFT, TOP), (LEFT, BOTTOM), MUTED)?;
    canvas.text(style::axis_name(analysis.metric), ((LEFT + RIGHT) / 2, BOTTOM + 33), Text::NOTE.centred())
}

/// Each entry has the mark of the map beside the colour of a bar whose class holds such a field.
fn draw_legend(canvas: &Canvas<'_>, analysis: &Analysis) -> Drawn {
    let style = Text::LABEL.sized(12.0);
    let mut x = MARGIN;
    for (rank, text) in
        [(Rank::Best, format!("{STAR} best field")), (Rank::Contender, format!("○ {CLOSE_TO_BEST}"))]
    {
        if analysis.board.fields().any(|field| analysis.rank(field) == rank) {
            canvas.rectangle((x, LEGEND_Y - 7), (x + 14, LEGEND_Y + 7), style::fill(rank).filled())?;
            canvas.text(&text, (x + 20, LEGEND_Y), style)?;
            x += super::font::width(&text, style) + 44;
        }
    }
    canvas.whisker((x, LEGEND_Y), (x + 16, LEGEND_Y), false)?;
    canvas.text(INTERVAL, (x + 24, LEGEND_Y), style)
}
