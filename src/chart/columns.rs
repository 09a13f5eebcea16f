//! Upright bars, with as many labels as there is room for.

use super::axis::Axis;
use super::canvas::{Area, Canvas};
use super::font;
use super::plot::{Bar, Plot, Slot};
use super::style::{self, ACCENT, GRID, MUTED, STAR, Text};
use crate::analysis::Standing;
use crate::text::percent;

const WIDEST_BAR: f64 = 110.0;
const LARGEST_ICON: f64 = 44.0;

pub(super) fn draw(canvas: &mut Canvas, mut area: Area, plot: &Plot) {
    let (small, count) = (canvas.small, plot.slots.len() as f64);
    let has_marks = plot.slots.iter().any(|slot| slot.mark.is_some());
    area.cut_top(
        small.line_height() * if plot.is_stacked { 0.4 } else { 1.1 }
            + if has_marks { 18.0 } else { 0.0 },
    );
    let icon = ((area.width() - 50.0) / count - 4.0)
        .min(LARGEST_ICON)
        .min(area.height() / 4.0);
    area.cut_bottom(if plot.by_class { icon + 6.0 } else { 22.0 });
    let axis = Axis::new(plot.highest(), area.height() / 26.0);
    area.cut_left(font::widest(axis.ticks.iter().map(|(_, label)| label), small) + 7.0);
    let height_of = |share: f64| area.bottom - area.height() * share / axis.top;
    for (share, label) in &axis.ticks {
        canvas.line(
            (area.left, height_of(*share)),
            (area.right, height_of(*share)),
            GRID,
        );
        canvas.text(
            label,
            (area.left - 7.0, height_of(*share)),
            small.coloured(MUTED).ending_here(),
        );
    }

    let (pitch, per_slot) = (area.width() / count, plot.slots[0].bars.len() as f64);
    let width = (pitch * if per_slot > 1.0 { 0.84 } else { 0.74 } / per_slot).min(WIDEST_BAR);
    let values = Values::fitting(
        plot,
        small,
        if per_slot > 1.0 || plot.is_stacked {
            width
        } else {
            pitch
        } - 3.0,
    );
    let centre_of = |place: usize| area.left + pitch * (place as f64 + 0.5);
    for (place, slot) in plot.slots.iter().enumerate() {
        for (number, bar) in slot.bars.iter().enumerate() {
            let x = centre_of(place) + width * (number as f64 + 0.5 - per_slot / 2.0);
            let half = width / 2.0
                - if plot.is_stacked && per_slot > 1.0 {
                    (width / 8.0).min(1.0)
                } else {
                    0.0
                };
            for (from, to, colour) in bar.spans() {
                let part = Area::between((x - half, height_of(from)), (x + half, height_of(to)));
                canvas.rectangle(part, colour);
                if let Some(values) =
                    values.filter(|values| plot.is_stacked && part.height() >= values.style.size)
                {
                    canvas.text(
                        &values.text(Some(to - from)),
                        part.middle(),
                        values.style.centred().coloured(style::ink_on(colour)),
                    );
                }
            }
            if let Some(values) = values.filter(|_| !plot.is_stacked) {
                canvas.label(
                    &values.of_bar(bar),
                    (x, height_of(bar.reach()) - 11.0),
                    values.style,
                );
            }
            if let Some((low, high)) = bar.interval.filter(|_| width >= 5.0) {
                canvas.whisker(
                    (x, height_of(low)),
                    (x, height_of(high)),
                    ((width / 4.0).min(6.0), 0.0),
                );
            }
        }
        let above = height_of(slot.bars.iter().map(Bar::reach).fold(0.0, f64::max));
        draw_mark(
            canvas,
            slot,
            (
                centre_of(place),
                above
                    - if values.is_some() && !plot.is_stacked {
                        29.0
                    } else {
                        11.0
                    },
            ),
            pitch,
        );
    }
    canvas.line((area.left, area.bottom), (area.right, area.bottom), MUTED);

    let widest = font::widest(
        plot.slots.iter().map(|slot| &slot.name),
        Text::LABEL.bold_if(true),
    ) + 3.0;
    let every = [1, plot.board.size(), 2 * plot.board.size()]
        .into_iter()
        .find(|&every| pitch * every as f64 >= widest)
        .unwrap_or(50);
    for (place, slot) in plot.slots.iter().enumerate() {
        if plot.by_class {
            canvas.icon(
                Area::square((centre_of(place) - icon / 2.0, area.bottom + 5.0), icon),
                plot.board,
                slot.fields,
            );
        } else if place % every == 0 {
            canvas.text(
                &slot.name,
                (centre_of(place), area.bottom + 13.0),
                Text::LABEL
                    .centred()
                    .bold_if(slot.rank == Standing::Leading),
            );
        }
    }
}

/// Where the bars are too close for a sign each, a dot marks them.
fn draw_mark(canvas: &mut Canvas, slot: &Slot, (x, y): (f64, f64), pitch: f64) {
    let (Some(mark), style) = (slot.mark, Text::LABEL.coloured(ACCENT).bold_if(true)) else {
        return;
    };
    let with_word = format!("{mark} {}", if mark == STAR { "best" } else { "off" });
    match [&*with_word, mark]
        .into_iter()
        .find(|text| font::width(text, style) + 1.0 <= pitch)
    {
        Some(text) => canvas.label(text, (x, y), style),
        None => canvas.rectangle(Area::square((x - 0.4 * pitch, y), 0.8 * pitch), ACCENT),
    }
}

/// How the values are written.
#[derive(Clone, Copy)]
struct Values {
    style: Text,
    decimals: usize,
    has_sign: bool,
}

impl Values {
    /// With the most digits, and then in the largest type, that fit in `room`.
    fn fitting(plot: &Plot, small: Text, room: f64) -> Option<Self> {
        let forms = (1..=plot.decimals)
            .rev()
            .flat_map(|decimals| [(decimals, true), (decimals, false)]);
        // Whole numbers say too little about small rates.
        let forms = forms.chain((plot.highest() >= 0.1).then_some((0, false)));
        let mut choices = forms.flat_map(|(decimals, has_sign)| {
            [Text::LABEL, small].map(|style| Self {
                style,
                decimals,
                has_sign,
            })
        });
        let shares = || {
            plot.bars()
                .flat_map(|bar| bar.parts.iter().map(|(share, _)| Some(*share)))
        };
        choices.find(|values| {
            shares().all(|share| font::width(&values.text(share), values.style) <= room)
        })
    }

    fn of_bar(self, bar: &Bar) -> String {
        self.text(bar.parts.first().map(|(share, _)| *share))
    }

    fn text(self, share: Option<f64>) -> String {
        let text = share.map_or("–".to_owned(), |share| percent(share, self.decimals));
        if self.has_sign {
            text
        } else {
            text.replace('%', "")
        }
    }
}
