//! The built-in font, DejaVu Sans. No system font is read, so every machine draws the same bytes.

use std::sync::LazyLock;

use harfrust::Font;

/// The size of the em square, in the units in which the font gives its glyphs.
pub(in crate::chart) const UNITS_PER_EM: f64 = 2048.0;

static REGULAR: LazyLock<Font> = LazyLock::new(|| parse(Weight::Regular));
static BOLD: LazyLock<Font> = LazyLock::new(|| parse(Weight::Bold));

/// The widths of ASCII in each face. Layout measures each text many times, and the font is slow to ask.
static ASCII_ADVANCES: LazyLock<[[f64; 128]; 2]> = LazyLock::new(|| {
    [Weight::Regular, Weight::Bold]
        .map(|weight| std::array::from_fn(|code| weight.advance_in_font(char::from(code as u8))))
});

fn parse(weight: Weight) -> Font {
    Font::new(weight.font_file(), 0).expect("the built-in font is valid")
}

/// One of the two faces of the font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::chart) enum Weight {
    Regular,
    Bold,
}

impl Weight {
    pub(in crate::chart) fn font_file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
        }
    }

    pub(in crate::chart) fn font(self) -> &'static Font {
        match self {
            Self::Regular => &REGULAR,
            Self::Bold => &BOLD,
        }
    }

    /// The face in which a character of this weight is drawn. Each face has some characters that
    /// the other lacks, and stands in for it there.
    pub(in crate::chart) fn face_for(self, character: char) -> Self {
        let other = match self {
            Self::Regular => Self::Bold,
            Self::Bold => Self::Regular,
        };
        if !self.has(character) && other.has(character) {
            other
        } else {
            self
        }
    }

    fn has(self, character: char) -> bool {
        matches!(character, ' '..='~') || self.font().charmap().map_unicode(character).is_some()
    }

    /// The width of a character, in ems.
    pub(super) fn advance(self, character: char) -> f64 {
        let known = ASCII_ADVANCES[self as usize].get(character as usize);
        known
            .copied()
            .unwrap_or_else(|| self.advance_in_font(character))
    }

    fn advance_in_font(self, character: char) -> f64 {
        let font = self.face_for(character).font();
        match font.charmap().map_unicode(character) {
            Some(glyph) => f64::from(font.glyph_metrics().h_advance(glyph)) / UNITS_PER_EM,
            // The viewer of an SVG takes the character from another font, where it may be this wide.
            None => 1.0,
        }
    }
}
