//! The board as a heat map: one beside bars for its classes, or several side by side.

use super::canvas::{Area, Canvas};
use super::legend::{CLOSE_TO_BEST, Legend, Swatch};
use super::plot::Plot;
use super::style::{self, CROSS, Colour, GRID, INK, MUTED, RING, STAR, Text};
use super::subject::{Series, Subject};
use super::{font, level_bars};
use crate::analysis::Standing;
use crate::rules::Field;
use crate::text::percent;

const SCALE_STEPS: u32 = 48;

/// The rates at the ends of the colour scale. It spans the intervals, so that noise takes only a
/// part of it, and all of 0% to 100% where there is nothing but noise.
struct Scale(f64, f64);

impl Scale {
    fn new(subject: &Subject<'_>) -> Self {
        let estimates = || {
            subject
                .series
                .iter()
                .flat_map(|series| series.analysis.estimates.iter().flatten())
        };
        let (lowest, highest) = (
            estimates().map(|value| value.low).fold(1.0, f64::min),
            estimates().map(|value| value.high).fold(0.0, f64::max),
        );
        if is_flat(subject) || highest - lowest < 1e-9 {
            Self(0.0, 1.0)
        } else {
            Self(lowest, highest)
        }
    }

    fn colour(&self, rate: f64) -> Colour {
        style::heat((rate - self.0) / (self.1 - self.0))
    }
}

fn is_flat(subject: &Subject<'_>) -> bool {
    subject.series.iter().all(|series| series.analysis.is_flat)
}

fn mark(subject: &Subject<'_>, place: usize, field: Field) -> Option<&'static str> {
    match subject.only().map(|analysis| analysis.verdict()) {
        Some(verdict) if verdict.best.contains(field) => Some(STAR),
        // Rings on most of the board would only hide that it is plain.
        Some(verdict) => match verdict.standing(field) {
            Some(Standing::Leading | Standing::NotRuledOut) => (!is_flat(subject)).then_some(RING),
            Some(Standing::Behind) | None => None,
        },
        None => subject
            .off
            .filter(|off| place == 0 && off.contains(field))
            .map(|_| CROSS),
    }
}

pub(super) fn legend(subject: &Subject<'_>) -> Legend {
    let is_used = |sign: &str| {
        subject
            .board()
            .fields()
            .any(|field| mark(subject, 0, field) == Some(sign))
    };
    let signs = [
        (STAR, "best single field"),
        (RING, CLOSE_TO_BEST),
        (CROSS, "off"),
    ]
    .into_iter()
    .filter(|(sign, _)| is_used(sign));
    let flat = (is_flat(subject) && subject.board().size() > 1)
        .then_some(("≈", "single fields differ by no more than chance"));
    signs
        .chain(flat)
        .map(|(sign, text)| (Swatch::Mark(sign, INK), text.to_owned()))
        .collect()
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Area, subject: &Subject<'_>) {
    let (scale, small, count) = (Scale::new(subject), canvas.small, subject.series.len());
    let scale_width = 26.0 + font::width(&percent(1.0, subject.first().decimals()), small);
    let mut classes = Plot::new(subject, true, false);
    let mut beside = area;
    beside.cut_left(area.height().min(0.5 * area.width()) + scale_width + 24.0);
    if count == 1 && level_bars::fit(canvas, beside, &classes) {
        classes
            .slots
            .iter_mut()
            .flat_map(|slot| &mut slot.bars)
            .flat_map(|bar| &mut bar.parts)
            .for_each(|(rate, colour)| *colour = scale.colour(*rate));
        let heading = if subject.first().is_exact() {
            "Mirror fields"
        } else {
            "Mirror fields pooled, with 95% intervals"
        };
        canvas.lines(
            &[heading.to_owned()],
            beside.cut_top(small.line_height() + 2.0),
            small,
        );
        level_bars::draw(canvas, beside, &classes);
        area.right = beside.left - 24.0;
    }

    // The grid of maps in which each is largest.
    let (caption, gap) = if count == 1 {
        (0.0, 0.0)
    } else {
        (small.line_height() + 2.0, 10.0)
    };
    let pitch = |across: usize| (area.width() - scale_width) / across as f64;
    let side = |across: usize| {
        (pitch(across) - gap).min(area.height() / count.div_ceil(across) as f64 - caption)
    };
    let across = (1..=count)
        .max_by(|&one, &other| side(one).total_cmp(&side(other)))
        .unwrap_or(1);
    let (side, rows) = (side(across), count.div_ceil(across) as f64);
    let pitch = if count == 1 {
        side
    } else {
        pitch(across).min(side + 80.0)
    };
    let left = area.middle().0 - (pitch * across as f64 + scale_width) / 2.0;
    let top = area.middle().1 - rows * (side + caption) / 2.0;
    for (place, series) in subject.series.iter().enumerate() {
        let (middle, top) = (
            left + pitch * ((place % across) as f64 + 0.5),
            top + (side + caption) * (place / across) as f64,
        );
        for line in font::wrapped(&subject.numbered_label(place), small, pitch - gap, 1) {
            canvas.text(&line, (middle, top + caption / 2.0), small.centred());
        }
        draw_map(
            canvas,
            Area::square((middle - side / 2.0, top + caption), side),
            series,
            &scale,
            |field| mark(subject, place, field),
        );
    }
    let bar = Area::between(
        (left + pitch * across as f64 + 8.0, top + caption),
        (
            left + pitch * across as f64 + 20.0,
            top + rows * (side + caption),
        ),
    );
    draw_scale(canvas, bar, &scale, subject.first().decimals());
}

fn draw_map(
    canvas: &mut Canvas,
    area: Area,
    series: &Series<'_>,
    scale: &Scale,
    mark: impl Fn(Field) -> Option<&'static str>,
) {
    let (analysis, small) = (series.analysis, canvas.small);
    let side = area.width() / analysis.board.size() as f64;
    let values = |decimals: usize| -> Vec<String> {
        analysis
            .estimates
            .iter()
            .map(|value| {
                value.map_or("–".to_owned(), |value| {
                    format!("{:.decimals$}", 100.0 * value.rate)
                })
            })
            .collect()
    };
    // Whole numbers say too little about small rates.
    let fewest = usize::from(
        analysis
            .estimates
            .iter()
            .flatten()
            .all(|value| value.rate < 0.1),
    );
    let mut choices = (fewest..=analysis.decimals())
        .rev()
        .flat_map(|decimals| [Text::LABEL, small].map(|style| (values(decimals), style)));
    let values =
        choices.find(|(values, style)| font::widest(values, *style).max(style.size) + 4.0 <= side);
    let has_two_lines = side >= 2.0 * small.size + 12.0;
    for field in analysis.board.fields() {
        let cell = area.cell(analysis.board, analysis.board.row_and_column(field));
        let colour =
            analysis.estimates[field.index()].map_or(GRID, |estimate| scale.colour(estimate.rate));
        let (ink, (x, y)) = (style::ink_on(colour), cell.middle());
        canvas.rectangle(cell.inset(0.5), colour);
        if has_two_lines {
            canvas.text(
                &field.to_string(),
                (cell.left + 3.0, cell.top + 9.0),
                small
                    .sized(small.size - 2.0 * f64::from(small.size < Text::LABEL.size))
                    .coloured(ink),
            );
        }
        match mark(field) {
            Some(sign) if has_two_lines => canvas.text(
                sign,
                (cell.right - 3.0, cell.top + 9.0),
                small.coloured(ink).ending_here(),
            ),
            // A small cell has room for one thing, and its sign matters more.
            Some(sign) => canvas.text(
                sign,
                (x, y),
                small
                    .sized(small.size.min(0.9 * side))
                    .coloured(ink)
                    .centred(),
            ),
            None => {}
        }
        if let Some((values, style)) = values
            .as_ref()
            .filter(|_| has_two_lines || mark(field).is_none())
        {
            let y = if has_two_lines {
                y.max(cell.top + 2.0 * small.size + 1.0)
            } else {
                y
            };
            canvas.text(
                &values[field.index()],
                (x, y),
                style.centred().coloured(ink),
            );
        }
    }
}

fn draw_scale(canvas: &mut Canvas, bar: Area, scale: &Scale, decimals: usize) {
    for step in 0..SCALE_STEPS {
        // Each step runs on under the next ones, so that no seam shows.
        let top = bar.top + bar.height() * f64::from(step) / f64::from(SCALE_STEPS);
        canvas.rectangle(
            Area { top, ..bar },
            style::heat(1.0 - f64::from(step) / f64::from(SCALE_STEPS - 1)),
        );
    }
    for (rate, y) in [
        (scale.1, bar.top + 6.0),
        ((scale.0 + scale.1) / 2.0, bar.middle().1),
        (scale.0, bar.bottom - 6.0),
    ] {
        canvas.text(
            &percent(rate, decimals),
            (bar.right + 5.0, y),
            canvas.small.coloured(MUTED),
        );
    }
}
