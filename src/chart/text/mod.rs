//! Text: its styles, its width in the built-in font, its direction, and its breaking into lines.

mod direction;
mod font;
mod labels;
mod paragraph;
mod style;

pub(super) use direction::TextDirection;
pub(super) use font::{UNITS_PER_EM, Weight};
pub(super) use labels::{Label, fit_labels};
pub(super) use paragraph::{Paragraph, Room};
pub(super) use style::{Anchor, Orientation, TextStyle};
