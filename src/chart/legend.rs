//! The legend, in rows below the plot.

use super::canvas::{Area, Canvas};
use super::font;
use super::style::{Colour, Text};

const SWATCH: f64 = 22.0;
const GAP: f64 = 18.0;

/// More rows than this take too much from the plot, so long texts are shortened.
const MAX_ROWS: usize = 3;

pub(super) const CLOSE_TO_BEST: &str = "alone, cannot be told from the best";
pub(super) const INTERVAL: &str = "95% interval";

#[derive(Clone, Copy)]
pub(super) enum Swatch {
    Fill(Colour),
    Mark(&'static str, Colour),
    Whisker,
}

pub(super) type Legend = Vec<(Swatch, String)>;

/// Takes its room from the bottom of `area`.
pub(super) fn draw(canvas: &mut Canvas, area: &mut Area, legend: &Legend) {
    let (style, width) = (canvas.small, area.width());
    let layouts = (1..=4).map(|per_row| {
        flow(
            legend,
            style,
            width,
            width / f64::from(per_row) - SWATCH - GAP,
        )
    });
    let layouts: Vec<Vec<Vec<(f64, Swatch, String)>>> = layouts.collect();
    let rows = layouts
        .iter()
        .find(|rows| rows.len() <= MAX_ROWS)
        .unwrap_or(&layouts[3]);
    let mut strip = area.cut_bottom(rows.len() as f64 * style.line_height());
    area.cut_bottom(if rows.is_empty() { 0.0 } else { 6.0 });
    for row in rows {
        let y = strip.cut_top(style.line_height()).middle().1;
        for (offset, swatch, text) in row {
            let x = strip.left + offset;
            match *swatch {
                Swatch::Fill(colour) => canvas.rectangle(Area::square((x, y - 6.5), 13.0), colour),
                Swatch::Mark(mark, colour) => {
                    canvas.text(mark, (x + 7.0, y), style.coloured(colour).centred())
                }
                Swatch::Whisker => {
                    canvas.whisker((x + 7.0, y - 6.0), (x + 7.0, y + 6.0), (4.0, 0.0))
                }
            }
            canvas.text(text, (x + SWATCH - 3.0, y), style);
        }
    }
}

/// The entries in rows, each with its offset and with its text cut to `room`.
fn flow(legend: &Legend, style: Text, width: f64, room: f64) -> Vec<Vec<(f64, Swatch, String)>> {
    let (mut rows, mut offset) = (Vec::new(), width);
    for (swatch, text) in legend {
        let text = font::wrapped(text, style, room, 1).concat();
        let needed = SWATCH + font::width(&text, style);
        if offset + needed > width {
            rows.push(Vec::new());
            offset = 0.0;
        }
        rows.last_mut()
            .into_iter()
            .for_each(|row| row.push((offset, *swatch, text.clone())));
        offset += needed + GAP;
    }
    rows
}
