//! Turns the text of a drawing into placed glyphs of the built-in font.
//!
//! A line is split into runs that have one direction and one face. HarfRust shapes each run: it
//! kerns, makes ligatures, places accents and joins Arabic letters.

use std::collections::BTreeSet;

use harfrust::{
    Buffer, BufferFlags, ClusterLevel, GlyphId, ShapeError, ShapeOptions, ShapePlan, ShaperFont,
};
use unicode_bidi::{Level, ParagraphBidiInfo};

use crate::chart::drawing::{Drawing, Page, Shape, TextLine};
use crate::chart::geometry::{Area, Point};
use crate::chart::palette::Colour;
use crate::chart::text::{Anchor, TextDirection, UNITS_PER_EM, Weight};

/// The name by which a PNG and a PDF say what made them.
pub(super) const SOFTWARE: &str = "ttt-stats";

/// A drawing whose text has become glyphs.
pub(in crate::chart) struct Typeset<'a> {
    pub(super) page: Page,
    pub(super) shapes: Vec<TypesetShape<'a>>,
}

pub(super) enum TypesetShape<'a> {
    Rectangle(Area, Colour),
    Text(&'a TextLine, Vec<Glyph>),
}

pub(super) struct Glyph {
    pub(super) face: Weight,
    pub(super) id: GlyphId,
    /// The left end of the glyph's baseline.
    pub(super) origin: Point,
    /// The characters that it stands for. Where several glyphs share them, only one has them here.
    pub(super) text: String,
}

impl Glyph {
    /// Whether this is the box that stands for a character which the font lacks.
    pub(super) fn is_missing(&self) -> bool {
        self.id == GlyphId::NOTDEF
    }
}

impl<'a> Typeset<'a> {
    pub(in crate::chart) fn of(drawing: &'a Drawing) -> Result<Self, ShapeError> {
        let mut shaper = Shaper::default();
        let mut shapes = Vec::new();
        for shape in &drawing.shapes {
            shapes.push(match shape {
                Shape::Rectangle(area, colour) => TypesetShape::Rectangle(*area, *colour),
                Shape::Text(line) => TypesetShape::Text(line, place_glyphs(line, &mut shaper)?),
            });
        }
        let page = drawing.page;
        Ok(Self { page, shapes })
    }

    /// The characters that come out as boxes, sorted and each once.
    pub(in crate::chart) fn missing_characters(&self) -> Vec<char> {
        let mut missing = BTreeSet::new();
        for shape in &self.shapes {
            let TypesetShape::Text(_, glyphs) = shape else {
                continue;
            };
            for glyph in glyphs.iter().filter(|glyph| glyph.is_missing()) {
                missing.extend(glyph.text.chars());
            }
        }
        missing.into_iter().collect()
    }
}

fn place_glyphs(line: &TextLine, shaper: &mut Shaper) -> Result<Vec<Glyph>, ShapeError> {
    let scale = line.style.size / UNITS_PER_EM;
    let mut glyphs = Vec::new();
    let mut width = 0.0;
    for run in runs_from_left_to_right(&line.text, line.style.weight) {
        let shaped = shaper.shape(&run)?;
        let mut texts = cluster_texts(&run, &shaped);
        for (index, position) in shaped.glyph_positions().iter().enumerate() {
            let right = width + scale * f64::from(position.x_offset);
            let down = line.baseline_offset() - scale * f64::from(position.y_offset);
            glyphs.push(Glyph {
                face: run.face,
                id: GlyphId::new(shaped.glyph_infos()[index].glyph_id),
                origin: line.step(line.place, right, down),
                text: std::mem::take(&mut texts[index]),
            });
            width += scale * f64::from(position.x_advance);
        }
    }

    let left_of_anchor = match line.style.anchor {
        Anchor::Left => 0.0,
        Anchor::Middle => width / 2.0,
        Anchor::Right => width,
    };
    for glyph in &mut glyphs {
        glyph.origin = line.step(glyph.origin, -left_of_anchor, 0.0);
    }
    Ok(glyphs)
}

/// For each glyph of a shaped run, the characters that it stands for.
fn cluster_texts(run: &GlyphRun, shaped: &Buffer) -> Vec<String> {
    // A glyph's cluster is the offset in the text of the first character that it stands for.
    let starts: Vec<usize> = shaped
        .glyph_infos()
        .iter()
        .map(|info| info.cluster as usize)
        .collect();
    let mut texts = vec![String::new(); starts.len()];
    for (index, &start) in starts.iter().enumerate() {
        if starts[..index].contains(&start) {
            continue;
        }
        let later_starts = starts.iter().copied().filter(|&other| other > start);
        let end = later_starts.min().unwrap_or(run.text.len());
        texts[index] = run.text[start..end].to_owned();
    }
    texts
}

/// Characters that are shaped together.
struct GlyphRun {
    text: String,
    face: Weight,
    direction: TextDirection,
}

fn runs_from_left_to_right(text: &str, weight: Weight) -> Vec<GlyphRun> {
    let bidi = ParagraphBidiInfo::new(text, Some(Level::ltr()));
    let (levels, ranges) = bidi.visual_runs(0..text.len());
    let mut runs = Vec::new();
    for range in ranges {
        if levels[range.start].is_ltr() {
            runs.extend(split_by_face(
                &text[range],
                weight,
                TextDirection::LeftToRight,
            ));
        } else {
            let parts = split_by_face(&text[range], weight, TextDirection::RightToLeft);
            runs.extend(parts.into_iter().rev());
        }
    }
    runs
}

fn split_by_face(text: &str, weight: Weight, direction: TextDirection) -> Vec<GlyphRun> {
    let mut runs: Vec<GlyphRun> = Vec::new();
    // The marks of direction have done their work, and must not end up in the text of a PDF.
    for character in text
        .chars()
        .filter(|&character| !TextDirection::is_mark(character))
    {
        let face = weight.face_for(character);
        match runs.last_mut() {
            Some(run) if run.face == face => run.text.push(character),
            _ => runs.push(GlyphRun {
                text: character.to_string(),
                face,
                direction,
            }),
        }
    }
    runs
}

/// Shapes runs, and keeps its plans, because making one takes longer than shaping a label.
#[derive(Default)]
struct Shaper {
    plans: Vec<(Weight, ShapePlan)>,
}

impl Shaper {
    fn shape(&mut self, run: &GlyphRun) -> Result<Buffer, ShapeError> {
        let direction = match run.direction {
            TextDirection::LeftToRight => harfrust::Direction::LeftToRight,
            TextDirection::RightToLeft => harfrust::Direction::RightToLeft,
        };
        let mut buffer = Buffer::new();
        buffer.push_str(&run.text);
        buffer.set_direction(direction);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        // An accent that has a glyph of its own also keeps its own text.
        buffer.set_cluster_level(ClusterLevel::MonotoneCharacters);
        buffer.guess_segment_properties();

        let font = run.face.font();
        let script = buffer.script();
        let known = self.plans.iter().position(|(face, plan)| {
            *face == run.face && plan.direction() == direction && plan.script() == script
        });
        let index = match known {
            Some(index) => index,
            None => {
                let plan = ShapePlan::new(font, direction, script, None, &[]);
                self.plans.push((run.face, plan));
                self.plans.len() - 1
            }
        };
        let (_, plan) = &self.plans[index];
        let options = ShapeOptions::new().plan(Some(plan));
        harfrust::shape(&ShaperFont::new(font), &mut buffer, options)?;
        Ok(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::text::{Paragraph, TextStyle};

    fn glyphs_of(text: &str, style: TextStyle) -> Vec<Glyph> {
        let line = TextLine {
            text: Paragraph::wrapped(text, style, 1000.0).lines.concat(),
            place: Point::ORIGIN,
            style,
        };
        place_glyphs(&line, &mut Shaper::default()).unwrap()
    }

    /// The characters of `text` as they appear from left to right. In `text` and in the result, A to
    /// D stand for Hebrew letters, so that an editor does not reorder them in this file.
    fn as_shown(text: &str) -> String {
        let translate = |original: &str, from: &str, to: &str| -> String {
            let mut translated = original.to_owned();
            for (old, new) in from.chars().zip(to.chars()) {
                translated = translated.replace(old, &new.to_string());
            }
            translated
        };
        let hebrew = "\u{5d0}\u{5d1}\u{5d2}\u{5d3}";
        let glyphs = glyphs_of(&translate(text, "ABCD", hebrew), TextStyle::LABEL);
        let shown: String = glyphs.into_iter().map(|glyph| glyph.text).collect();
        translate(&shown, hebrew, "ABCD")
    }

    #[test]
    fn a_word_of_digits_and_letters_stays_whole_beside_right_to_left_words() {
        // The first letter sets the direction of a paragraph, so both orders look the same.
        assert_eq!(as_shown("AB CD 3x3"), "3x3 DC BA");
        assert_eq!(as_shown("3x3 AB CD"), "3x3 DC BA");
        assert_eq!(as_shown("from AB CD 3x3"), "from DC BA 3x3");
        assert_eq!(as_shown("AB 10x10 CD?"), "?DC 10x10 BA");
    }

    #[test]
    fn arabic_letters_are_joined() {
        let beh = "\u{628}";
        let alone = glyphs_of(beh, TextStyle::LABEL)[0].id;
        let word = glyphs_of(&beh.repeat(3), TextStyle::LABEL);
        assert_eq!(word.len(), 3);
        assert!(word.iter().all(|glyph| glyph.id != alone));
    }

    #[test]
    fn only_the_character_that_the_bold_face_lacks_is_regular() {
        let glyphs = glyphs_of("a𝖷b", TextStyle::LABEL.bold());
        let faces: Vec<Weight> = glyphs.iter().map(|glyph| glyph.face).collect();
        assert_eq!(faces, [Weight::Bold, Weight::Regular, Weight::Bold]);
        assert!(!glyphs.iter().any(Glyph::is_missing));
    }
}
