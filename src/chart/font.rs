//! The built-in font, and text measured in it.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::style::Text;

/// The others are for viewers of an SVG who lack the first.
pub(super) const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";

pub(super) fn face(bold: bool) -> &'static [u8] {
    if bold {
        dejavu::sans::bold()
    } else {
        dejavu::sans::regular()
    }
}

pub(super) fn font(bold: bool) -> FontRef<'static> {
    FontRef::new(face(bold)).expect("the built-in font is valid")
}

/// Each character with its width; None if the font lacks it.
pub(super) fn advances(text: &str, style: Text) -> impl Iterator<Item = (char, Option<f64>)> {
    let font = font(style.bold);
    let (glyphs, metrics) = (
        font.charmap(),
        font.glyph_metrics(Size::new(style.size as f32), LocationRef::default()),
    );
    text.chars().map(move |character| {
        (
            character,
            glyphs
                .map(character)
                .and_then(|glyph| metrics.advance_width(glyph))
                .map(f64::from),
        )
    })
}

/// A viewer may draw a glyph that our font lacks a full em wide.
pub(super) fn width(text: &str, style: Text) -> f64 {
    advances(text, style)
        .map(|(_, advance)| advance.unwrap_or(style.size))
        .sum()
}

pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a String>, style: Text) -> f64 {
    texts
        .into_iter()
        .map(|text| width(text, style))
        .fold(0.0, f64::max)
}

/// The bytes of `text` that fit in `room`; at least one character.
fn fitting(text: &str, style: Text, mut room: f64) -> usize {
    let fits = |(place, (_, advance)): &(usize, (char, Option<f64>))| {
        room -= advance.unwrap_or(style.size);
        room >= 0.0 || *place == 0
    };
    advances(text, style)
        .enumerate()
        .take_while(fits)
        .map(|(_, (character, _))| character.len_utf8())
        .sum()
}

/// Breaks `text` into at most `most_lines` of at most `room`, at spaces if it can. An ellipsis
/// stands for what is left over.
pub(super) fn wrapped(text: &str, style: Text, room: f64, most_lines: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let end = fitting(rest, style, room);
        if end < rest.len() && lines.len() + 1 >= most_lines {
            lines.push(format!(
                "{}…",
                &rest[..fitting(rest, style, room - style.size)]
            ));
            break;
        }
        let is_break = end == rest.len() || rest[end..].starts_with(' ');
        let (line, after) = rest.split_at(if is_break {
            end
        } else {
            rest[..end].rfind(' ').unwrap_or(end)
        });
        lines.push(line.to_owned());
        rest = after.trim_start();
    }
    lines
}
