//! How a text looks, and how wide that makes it.

use super::font::Weight;
use crate::chart::palette::{Colour, INK};

/// Which point of a line of text is put at the given place. It is always at mid height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::chart) enum Anchor {
    Left,
    Middle,
    Right,
}

/// Which way a text or a bar runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::chart) enum Orientation {
    Horizontal,
    /// From the bottom up.
    Vertical,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::chart) struct TextStyle {
    /// The height of the em square.
    pub(in crate::chart) size: f64,
    pub(in crate::chart) weight: Weight,
    pub(in crate::chart) colour: Colour,
    pub(in crate::chart) anchor: Anchor,
    pub(in crate::chart) orientation: Orientation,
}

impl TextStyle {
    /// The style of an ordinary label, from which all others are made.
    pub(in crate::chart) const LABEL: Self = Self {
        size: 14.0,
        weight: Weight::Regular,
        colour: INK,
        anchor: Anchor::Left,
        orientation: Orientation::Horizontal,
    };

    pub(in crate::chart) const fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub(in crate::chart) const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(in crate::chart) const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub(in crate::chart) const fn centred(self) -> Self {
        self.anchored(Anchor::Middle)
    }

    pub(in crate::chart) const fn bold(self) -> Self {
        Self {
            weight: Weight::Bold,
            ..self
        }
    }

    pub(in crate::chart) const fn vertical(self) -> Self {
        Self {
            orientation: Orientation::Vertical,
            ..self
        }
    }

    /// This style, made smaller if `text` would else be wider than `width`.
    pub(in crate::chart) fn shrunk_to_fit(self, text: &str, width: f64) -> Self {
        let factor = (width / self.width_of(text)).min(1.0);
        self.sized(self.size * factor)
    }

    pub(in crate::chart) fn line_height(self) -> f64 {
        1.3 * self.size
    }

    /// The width of a line of text. Kerning is left out, since it rarely makes a line wider.
    pub(in crate::chart) fn width_of(self, text: &str) -> f64 {
        let widths = text.chars().map(|character| self.advance(character));
        widths.sum()
    }

    pub(in crate::chart) fn widest_of(self, texts: &[String]) -> f64 {
        let widths = texts.iter().map(|text| self.width_of(text));
        widths.fold(0.0, f64::max)
    }

    pub(super) fn advance(self, character: char) -> f64 {
        self.size * self.weight.advance(character)
    }
}
