//! Text that runs from right to left, such as Hebrew and Arabic.
//!
//! Each line is drawn by itself, and is taken to run from left to right. So a line carries its
//! direction in invisible Unicode marks, which our own typesetter and any viewer of an SVG obey.

use unicode_bidi::{BidiClass, bidi_class};

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_EMBEDDING: char = '\u{202b}';
const END_OF_EMBEDDING: char = '\u{202c}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::chart) enum TextDirection {
    LeftToRight,
    RightToLeft,
}

impl TextDirection {
    /// The direction of a paragraph, which is that of its first letter.
    pub(super) fn of_paragraph(text: &str) -> Self {
        let first = text.chars().find_map(Self::of_letter);
        first.unwrap_or(Self::LeftToRight)
    }

    /// Digits, spaces and punctuation have no direction of their own.
    fn of_letter(character: char) -> Option<Self> {
        match bidi_class(character) {
            BidiClass::L => Some(Self::LeftToRight),
            BidiClass::R | BidiClass::AL => Some(Self::RightToLeft),
            _ => None,
        }
    }

    /// Whether `character` is one of the marks that [`Self::mark`] adds.
    pub(in crate::chart) fn is_mark(character: char) -> bool {
        [
            LEFT_TO_RIGHT_MARK,
            RIGHT_TO_LEFT_EMBEDDING,
            END_OF_EMBEDDING,
        ]
        .contains(&character)
    }

    /// Adds the marks that a line needs in a paragraph of this direction.
    pub(super) fn mark(self, line: &str) -> String {
        match self {
            Self::RightToLeft => format!("{RIGHT_TO_LEFT_EMBEDDING}{line}{END_OF_EMBEDDING}"),
            Self::LeftToRight => keep_words_whole(line),
        }
    }
}

/// Marks words such as `3x3` where they follow a right-to-left word. Digits join the word before
/// them, so the first `3` would else be drawn at that word's far end.
fn keep_words_whole(line: &str) -> String {
    let mut marked = String::new();
    let mut previous = TextDirection::LeftToRight;
    for word in line.split_inclusive(' ') {
        let letters: Vec<TextDirection> =
            word.chars().filter_map(TextDirection::of_letter).collect();
        if previous == TextDirection::RightToLeft
            && letters.first() == Some(&TextDirection::LeftToRight)
        {
            marked.push(LEFT_TO_RIGHT_MARK);
        }
        marked += word;
        if let Some(&last) = letters.last() {
            previous = last;
        }
    }
    marked
}
