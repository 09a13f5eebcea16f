//! Sizes, colours and kinds of text.

use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use crate::analysis::{Estimate, Metric, Rank};

pub(super) const WIDTH: i32 = 1000;
pub(super) const HEIGHT: i32 = 660;
pub(super) const MARGIN: i32 = 36;

pub(super) const INK: RGBColor = RGBColor(0x1f, 0x29, 0x33);
pub(super) const MUTED: RGBColor = RGBColor(0x55, 0x61, 0x6e);
pub(super) const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);
pub(super) const ACCENT: RGBColor = RGBColor(0xc2, 0x4e, 0x00);

/// Three distinct lightnesses, so that they differ in grey print too.
pub(super) fn fill(rank: Rank) -> RGBColor {
    match rank {
        Rank::Best => ACCENT,
        Rank::Contender => RGBColor(0xf8, 0xcf, 0xa8),
        Rank::Behind => RGBColor(0x8f, 0xa3, 0xb5),
    }
}

/// Dark or white, whichever reads better on `background`.
pub(super) fn ink_on(background: RGBColor) -> RGBColor {
    let RGBColor(red, green, blue) = background;
    let brightness = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
    if brightness < 128_000 { WHITE } else { INK }
}

pub(super) fn axis_name(metric: Metric) -> &'static str {
    match metric {
        Metric::Wins => "Win rate of X (%)",
        Metric::Score => "Score of X: wins + draws/2 (%)",
        Metric::Unbeaten => "Games that X did not lose (%)",
    }
}

/// The top of a percent axis that shows every whisker, and the step between its ticks.
pub(super) fn axis_for<'a>(estimates: impl Iterator<Item = &'a Estimate> + Clone) -> (f64, f64) {
    // Without any bar, a short axis would be all whiskers.
    let has_bars = estimates.clone().any(|estimate| estimate.rate > 0.0);
    let highest =
        100.0 * if has_bars { estimates.map(|estimate| estimate.high).fold(0.0, f64::max) } else { 1.0 };
    let steps = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0];
    let step = steps.into_iter().find(|step| highest <= 6.0 * step).unwrap_or(20.0);
    ((highest / step).ceil() * step, step)
}

/// The ticks of an axis from `axis_for`, each with its label.
pub(super) fn ticks((top, step): (f64, f64)) -> impl Iterator<Item = (f64, String)> {
    let decimals = usize::from(step < 1.0) + usize::from(step < 0.1);
    (0..=(top / step).round() as u32)
        .map(move |count| f64::from(count) * step)
        .map(move |at| (at, format!("{at:.decimals$}%")))
}

/// A kind of text. Its anchor is at mid height.
#[derive(Clone, Copy)]
pub(super) struct Text {
    pub(super) size: f64,
    pub(super) bold: bool,
    pub(super) colour: RGBColor,
    pub(super) anchor: HPos,
    pub(super) upright: bool,
}

impl Text {
    pub(super) const LABEL: Self =
        Self { size: 14.0, bold: false, colour: INK, anchor: HPos::Left, upright: false };
    pub(super) const HEADING: Self = Self { size: 25.0, bold: true, ..Self::LABEL };
    pub(super) const SUBTITLE: Self = Self::LABEL.sized(15.0);
    pub(super) const NOTE: Self = Self::LABEL.sized(12.0).coloured(MUTED);

    pub(super) const fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub(super) const fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub(super) const fn bold_if(self, bold: bool) -> Self {
        Self { bold, ..self }
    }

    pub(super) const fn centred(self) -> Self {
        Self { anchor: HPos::Center, ..self }
    }

    pub(super) const fn ending_here(self) -> Self {
        Self { anchor: HPos::Right, ..self }
    }
}
