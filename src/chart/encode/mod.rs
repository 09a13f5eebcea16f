//! Writes a drawing as the bytes of a file.
//!
//! An SVG leaves its text to the viewer. For PNG and PDF, `typeset` places every glyph, so the two
//! show the same picture.

mod glyph_mask;
mod glyph_outline;
mod pdf;
mod pdf_font;
mod png;
mod svg;
mod typeset;

pub(super) use self::pdf::to_pdf;
pub(crate) use self::png::is_own_png;
pub(super) use self::png::to_png;
pub(super) use self::svg::to_svg;
pub(super) use self::typeset::Typeset;
