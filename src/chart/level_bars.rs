//! Level bars for classes, each with its name and a small board that shows where it lies.

use super::axis::Axis;
use super::canvas::{Area, Canvas};
use super::font;
use super::plot::{Plot, Slot};
use super::style::{self, GRID, MUTED};
use crate::text::percent;

const TICKS: f64 = 20.0;
const TALLEST_ROW: f64 = 48.0;
const NARROWEST: f64 = 330.0;

/// Whether the names and the bars have room.
pub(super) fn fit(canvas: &Canvas, area: Area, plot: &Plot) -> bool {
    let row = (canvas.small.size + 3.0).max(6.0 * plot.slots[0].bars.len() as f64);
    plot.by_class
        && area.width() >= NARROWEST
        && area.height() - TICKS >= row * plot.slots.len() as f64
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Area, plot: &Plot) {
    let (small, per_slot) = (canvas.small, plot.slots[0].bars.len() as f64);
    let pitch = ((area.height() - TICKS) / plot.slots.len() as f64).min(TALLEST_ROW * per_slot);
    area.bottom = area.top + pitch * plot.slots.len() as f64;
    let name = |slot: &Slot| {
        slot.mark
            .map_or(slot.name.clone(), |mark| format!("{mark} {}", slot.name))
    };
    let names: Vec<String> = plot.slots.iter().map(name).collect();
    let icon = (pitch - 3.0).min(36.0);
    area.cut_left(font::widest(&names, small) + icon + 14.0);
    let thickness = 0.78 * pitch / per_slot;
    let has_values = !plot.is_stacked && (per_slot == 1.0 || thickness >= small.size);
    area.cut_right(if has_values {
        font::width(&percent(1.0, plot.decimals), small) + 8.0
    } else {
        20.0
    });

    let axis = Axis::new(plot.highest(), area.width() / 52.0);
    let place_of = |share: f64| area.left + area.width() * share / axis.top;
    for (share, label) in &axis.ticks {
        canvas.line(
            (place_of(*share), area.top),
            (place_of(*share), area.bottom),
            GRID,
        );
        canvas.text(
            label,
            (place_of(*share), area.bottom + 12.0),
            small.coloured(MUTED).centred(),
        );
    }
    for (place, (slot, name)) in plot.slots.iter().zip(&names).enumerate() {
        let centre = area.top + pitch * (place as f64 + 0.5);
        canvas.text(name, (area.left - icon - 13.0, centre), small.ending_here());
        canvas.icon(
            Area::square((area.left - icon - 7.0, centre - icon / 2.0), icon),
            plot.board,
            slot.fields,
        );
        for (number, bar) in slot.bars.iter().enumerate() {
            let y = centre + thickness * (number as f64 + 0.5 - per_slot / 2.0);
            let half = thickness / 2.0
                - if plot.is_stacked && per_slot > 1.0 {
                    0.5
                } else {
                    0.0
                };
            for (from, to, colour) in bar.spans() {
                let (part, value) = (
                    Area::between((place_of(from), y - half), (place_of(to), y + half)),
                    percent(to - from, plot.decimals),
                );
                canvas.rectangle(part, colour);
                if has_values {
                    canvas.text(&value, (area.right + 8.0, y), small);
                } else if plot.is_stacked
                    && thickness >= small.size
                    && font::width(&value, small) + 4.0 <= part.width()
                {
                    canvas.text(
                        &value,
                        part.middle(),
                        small.centred().coloured(style::ink_on(colour)),
                    );
                }
            }
            if let Some((low, high)) = bar.interval {
                canvas.whisker(
                    (place_of(low), y),
                    (place_of(high), y),
                    (0.0, (thickness / 4.0).min(4.0)),
                );
            }
        }
    }
    canvas.line((area.left, area.top), (area.left, area.bottom), MUTED);
}
