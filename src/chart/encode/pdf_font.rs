//! Embeds in a PDF those glyphs of a face that a chart uses.

use harfrust::GlyphId;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::typeset::Glyph;
use crate::chart::text::{UNITS_PER_EM, Weight};

/// A PDF gives the measures of a font in thousandths of an em.
const PDF_UNITS_PER_EM: f32 = 1000.0;

/// Says that the codes in the text are our own numbers, and not those of any character set.
const IDENTITY: SystemInfo<'_> = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// Compresses a stream for the filter `FlateDecode`.
pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    const USUAL_LEVEL: u8 = 6;
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, USUAL_LEVEL)
}

/// The glyphs of one face that are used, numbered anew.
pub(super) struct FontSubset {
    face: Weight,
    glyphs: GlyphRemapper,
    /// What each code in the text of the PDF stands for, in the order of the codes.
    codes: Vec<CharacterCode>,
}

/// A glyph with the text that a reader searches and copies in its place. One glyph can stand for
/// several texts, as a bracket does for its mirror image, and then has a code for each.
#[derive(PartialEq)]
struct CharacterCode {
    glyph: GlyphId,
    number_in_subset: u16,
    text: String,
}

impl FontSubset {
    pub(super) fn new(face: Weight) -> Self {
        // The first code is reserved for the box of a missing character.
        let missing = CharacterCode {
            glyph: GlyphId::NOTDEF,
            number_in_subset: 0,
            text: String::new(),
        };
        Self {
            face,
            glyphs: GlyphRemapper::new(),
            codes: vec![missing],
        }
    }

    /// The name of the font. Six capitals and a plus sign in front mark it as a subset.
    pub(super) fn name(&self) -> Name<'static> {
        match self.face {
            Weight::Regular => Name(b"TTTREG+DejaVuSans"),
            Weight::Bold => Name(b"TTTBLD+DejaVuSans-Bold"),
        }
    }

    /// Adds a glyph of this face, and returns its code in the subset.
    pub(super) fn add(&mut self, glyph: &Glyph) -> u16 {
        if glyph.is_missing() {
            return 0;
        }
        let code = CharacterCode {
            glyph: glyph.id,
            number_in_subset: self.glyphs.remap(glyph.id.to_u32() as u16),
            text: glyph.text.clone(),
        };
        let known = self.codes.iter().position(|known| *known == code);
        let index = known.unwrap_or_else(|| {
            self.codes.push(code);
            self.codes.len() - 1
        });
        index as u16
    }

    /// Writes the font with all its parts, and returns the object by which a page refers to it.
    pub(super) fn embed(&self, pdf: &mut Pdf, next_id: &mut Ref) -> Result<Ref, subsetter::Error> {
        let font_id = next_id.bump();
        let glyphs_id = next_id.bump();
        let descriptor_id = next_id.bump();
        let file_id = next_id.bump();
        let texts_id = next_id.bump();
        let numbers_id = next_id.bump();

        pdf.type0_font(font_id)
            .base_font(self.name())
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs_id)
            .to_unicode(texts_id);
        pdf.cid_font(glyphs_id)
            .subtype(CidFontType::Type2)
            .base_font(self.name())
            .system_info(IDENTITY)
            .font_descriptor(descriptor_id)
            .cid_to_gid_map_stream(numbers_id)
            .widths()
            .consecutive(0, self.widths());
        self.write_descriptor(pdf, descriptor_id, file_id);

        let numbers = self.codes.iter().map(|code| code.number_in_subset);
        let numbers: Vec<u8> = numbers.flat_map(u16::to_be_bytes).collect();
        pdf.stream(numbers_id, &numbers);

        let file = subsetter::subset(self.face.font_file(), 0, &self.glyphs)?;
        pdf.stream(file_id, &deflated(&file))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), file.len() as i32);

        let mut texts = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (index, code) in (0_u16..).zip(&self.codes) {
            if !code.text.is_empty() {
                texts.pair_with_multiple(index, code.text.chars());
            }
        }
        pdf.cmap(texts_id, &texts.finish());
        Ok(font_id)
    }

    /// The width of each glyph, in the order of the codes.
    fn widths(&self) -> Vec<f32> {
        let metrics = self.face.font().glyph_metrics();
        let scale = PDF_UNITS_PER_EM / UNITS_PER_EM as f32;
        self.codes
            .iter()
            .map(|code| scale * metrics.h_advance(code.glyph))
            .collect()
    }

    fn write_descriptor(&self, pdf: &mut Pdf, id: Ref, file_id: Ref) {
        let metrics = self.face.font().metrics().scaled_f32(PDF_UNITS_PER_EM);
        let bounds = metrics.bounds();
        let line = metrics.h_line();
        let ascent = line.map_or(bounds.y_max, |line| line.ascender);
        let descent = line.map_or(bounds.y_min, |line| line.descender);
        // A PDF must state the thickness of vertical strokes, which the font does not record.
        let stem_thickness = match self.face {
            Weight::Regular => 90.0,
            Weight::Bold => 160.0,
        };
        pdf.font_descriptor(id)
            .name(self.name())
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                bounds.x_min,
                bounds.y_min,
                bounds.x_max,
                bounds.y_max,
            ))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(metrics.cap_height().unwrap_or(ascent))
            .stem_v(stem_thickness)
            .font_file2(file_id);
    }
}
