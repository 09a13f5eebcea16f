//! A text that is broken into lines, and cut short if it has too many.

use super::direction::TextDirection;
use super::style::TextStyle;

/// Stands for what was cut out of a text.
pub(super) const ELLIPSIS: &str = "…";

/// The space that a paragraph may take.
#[derive(Clone, Copy, Debug)]
pub(in crate::chart) struct Room {
    pub(in crate::chart) width: f64,
    pub(in crate::chart) lines: usize,
}

impl Room {
    /// Whether all of `text` fits.
    pub(super) fn fits(self, text: &str, style: TextStyle) -> bool {
        break_into_lines(text, style, self.width).len() <= self.lines
    }

    /// The longest version of a text that fits. `shorten` makes the version that keeps a given
    /// number of the text's `length` characters.
    pub(super) fn longest_version(
        self,
        style: TextStyle,
        length: usize,
        shorten: &dyn Fn(usize) -> String,
    ) -> String {
        let counts: Vec<usize> = (1..length).collect();
        let kept = counts.partition_point(|&count| self.fits(&shorten(count), style));
        shorten(kept)
    }
}

/// The lines of a text, ready to be drawn. An empty text has none.
#[derive(Clone, Debug)]
pub(in crate::chart) struct Paragraph {
    pub(in crate::chart) lines: Vec<String>,
    pub(in crate::chart) style: TextStyle,
    pub(in crate::chart) direction: TextDirection,
    /// The whole text, if the lines hold only a part of it.
    pub(in crate::chart) cut_from: Option<String>,
}

impl Paragraph {
    /// Breaks `text` into as many lines as it needs. It must be free of control characters.
    pub(in crate::chart) fn wrapped(text: &str, style: TextStyle, width: f64) -> Self {
        let direction = TextDirection::of_paragraph(text);
        let lines = break_into_lines(text, style, width);
        Self {
            lines: lines.into_iter().map(|line| direction.mark(line)).collect(),
            style,
            direction,
            cut_from: None,
        }
    }

    /// Breaks `text` into lines, and cuts off the end for which there is no room.
    pub(in crate::chart) fn fitted(text: &str, style: TextStyle, room: Room) -> Self {
        if room.fits(text, style) {
            return Self::wrapped(text, style, room.width);
        }
        let beginning = |count: usize| text.chars().take(count).collect::<String>() + ELLIPSIS;
        let shortened = room.longest_version(style, text.chars().count(), &beginning);
        Self {
            cut_from: Some(text.to_owned()),
            ..Self::wrapped(&shortened, style, room.width)
        }
    }

    pub(in crate::chart) fn is_cut(&self) -> bool {
        self.cut_from.is_some()
    }

    /// The length of the longest line.
    pub(in crate::chart) fn width(&self) -> f64 {
        self.style.widest_of(&self.lines)
    }

    pub(in crate::chart) fn height(&self) -> f64 {
        self.lines.len() as f64 * self.style.line_height()
    }

    /// The height with a gap to the paragraph's neighbour. An empty paragraph needs no gap.
    pub(in crate::chart) fn height_with_gap(&self, gap: f64) -> f64 {
        if self.lines.is_empty() {
            0.0
        } else {
            self.height() + gap
        }
    }
}

/// Breaks at spaces, and within a word only if it is longer than a line.
fn break_into_lines(text: &str, style: TextStyle, width: f64) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let mut end = fitting_bytes(rest, style, width);
        let is_within_word = end < rest.len() && !rest[end..].starts_with(' ');
        if is_within_word && let Some(space) = rest[..end].rfind(' ') {
            let word = rest[space + 1..].split(' ').next().unwrap_or_default();
            if fitting_bytes(word, style, width) == word.len() {
                end = space;
            }
        }
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    lines
}

/// How many bytes at the start of `text` fit in `width`. The first character always counts, so that
/// every line makes progress.
fn fitting_bytes(text: &str, style: TextStyle, width: f64) -> usize {
    let mut used = 0.0;
    for (offset, character) in text.char_indices() {
        used += style.advance(character);
        if used > width && offset > 0 {
            return offset;
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_cut_only_if_its_lines_do_not_suffice() {
        let style = TextStyle::LABEL;
        let width = style.width_of("three four") + 1.0;
        let fitted = |lines| Paragraph::fitted("one two three four", style, Room { width, lines });

        assert_eq!(fitted(2).lines, ["one two", "three four"]);
        assert_eq!(fitted(2).cut_from, None);
        assert_eq!(fitted(1).lines.len(), 1);
        assert!(fitted(1).lines[0].ends_with(ELLIPSIS));
        assert_eq!(fitted(1).cut_from.unwrap(), "one two three four");
    }
}
