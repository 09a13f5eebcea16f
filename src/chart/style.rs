//! Colours and kinds of text. The colours of a set differ in lightness, so that they can be told
//! apart in grey print and with red-green blindness.

use crate::analysis::Standing;

/// Red, green and blue as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub(super) u32);

pub(super) const WHITE: Colour = Colour(0xffffff);
pub(super) const INK: Colour = Colour(0x1f2933);
pub(super) const MUTED: Colour = Colour(0x55616e);
pub(super) const GRID: Colour = Colour(0xe4e7eb);
pub(super) const ACCENT: Colour = Colour(0xb34700);

/// Wins, draws and losses.
pub(super) const OUTCOMES: [Colour; 3] = [Colour(0x1b4f8a), Colour(0xdde2e7), Colour(0xe89a2c)];
pub(super) const SERIES: [Colour; 6] = [
    Colour(0x2f6fb0),
    Colour(0xf2b632),
    Colour(0x0b2545),
    Colour(0xc9e2f5),
    Colour(0x7a3000),
    Colour(0x9a9a9a),
];

pub(super) const STAR: &str = "★";
pub(super) const RING: &str = "○";
pub(super) const CROSS: &str = "✕";

/// The better, the darker.
pub(super) fn fill(rank: Standing) -> Colour {
    match rank {
        Standing::Leading => ACCENT,
        Standing::NotRuledOut => Colour(0xf0a868),
        Standing::Behind => Colour(0xd3dae1),
    }
}

/// Viridis, for a `share` from 0 to 1.
pub(super) fn heat(share: f64) -> Colour {
    let (red, green, blue) = colorous::VIRIDIS
        .eval_continuous(share.clamp(0.0, 1.0))
        .as_tuple();
    Colour(u32::from_be_bytes([0, red, green, blue]))
}

/// Dark or white, whichever reads better on `background`.
pub(super) fn ink_on(background: Colour) -> Colour {
    let [_, red, green, blue] = background.0.to_be_bytes().map(u32::from);
    if 299 * red + 587 * green + 114 * blue < 128_000 {
        WHITE
    } else {
        INK
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// A kind of text. It is placed by its mid height.
#[derive(Clone, Copy)]
pub(super) struct Text {
    pub(super) size: f64,
    pub(super) bold: bool,
    pub(super) colour: Colour,
    pub(super) anchor: Anchor,
    pub(super) upright: bool,
}

impl Text {
    pub(super) const LABEL: Self = Self {
        size: 14.0,
        bold: false,
        colour: INK,
        anchor: Anchor::Start,
        upright: false,
    };

    pub(super) fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub(super) fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(super) fn bold_if(self, bold: bool) -> Self {
        Self { bold, ..self }
    }

    pub(super) fn centred(self) -> Self {
        Self {
            anchor: Anchor::Middle,
            ..self
        }
    }

    pub(super) fn ending_here(self) -> Self {
        Self {
            anchor: Anchor::End,
            ..self
        }
    }

    pub(super) fn line_height(self) -> f64 {
        1.3 * self.size
    }
}
