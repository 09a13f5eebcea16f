//! The built-in font, and text measured in it. Plotters can only guess at widths.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::style::Text;

/// The others are for viewers of an SVG who lack the first.
pub(super) const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";

pub(super) fn face(bold: bool) -> &'static [u8] {
    if bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

fn advances(text: &str, style: Text) -> impl Iterator<Item = f64> {
    let font = FontRef::new(face(style.bold)).expect("the built-in font is valid");
    let (glyphs, metrics) =
        (font.charmap(), font.glyph_metrics(Size::new(style.size as f32), LocationRef::default()));
    // A viewer may draw a glyph that our font lacks a full em wide.
    text.chars().map(move |character| {
        glyphs.map(character).and_then(|glyph| metrics.advance_width(glyph)).map_or(style.size, f64::from)
    })
}

pub(super) fn width(text: &str, style: Text) -> i32 {
    advances(text, style).sum::<f64>().ceil() as i32
}

/// Breaks `text` at spaces into lines of at most `room`.
pub(super) fn wrapped(text: &str, style: Text, room: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), style) <= room => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// `text`, with an ellipsis in place of what does not fit in `room`.
pub(super) fn shortened(text: &str, style: Text, room: i32) -> String {
    if width(text, style) <= room {
        return text.to_owned();
    }
    let mut left = f64::from(room - width("…", style));
    let fitting = text.chars().zip(advances(text, style)).take_while(|(_, advance)| {
        left -= advance;
        left >= 0.0
    });
    fitting.map(|(character, _)| character).chain(['…']).collect()
}
