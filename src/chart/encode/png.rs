//! Paints a drawing into pixels and writes them as a PNG.
//!
//! Only arithmetic that IEEE 754 defines exactly is used, so every machine gets the same bytes.

use std::io::{Read, Write};
use std::ops::Range;

use plotters::style::RGBColor;
use rustc_hash::FxHashMap;

use super::glyph_mask::GlyphMask;
use super::glyph_outline::GlyphOutline;
use super::typeset::{SOFTWARE, Typeset, TypesetShape};
use crate::chart::geometry::Area;
use crate::chart::palette::Colour;

/// The rows that are painted at a time. Touching fresh memory for a whole picture would take longer
/// than painting it.
const ROWS_PER_BAND: usize = 64;

/// The size of the chunks in which the compressed pixels are stored.
const CHUNK_BYTES: usize = 64 * 1024;

/// Red, green and blue.
type Pixel = [u8; 3];

/// Whether a file names us as its software, which our PNGs do right after their header.
pub(crate) fn is_own_png(mut file: impl Read) -> bool {
    let mut head = [0; 64];
    file.read_exact(&mut head).is_ok()
        && String::from_utf8_lossy(&head).contains(&format!("Software\0{SOFTWARE}"))
}

pub(in crate::chart) fn to_png(typeset: &Typeset<'_>) -> Result<Vec<u8>, png::EncodingError> {
    let page = typeset.page;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, page.width_in_pixels, page.height_in_pixels);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder.add_text_chunk("Software".to_owned(), SOFTWARE.to_owned())?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES)?;

    let patches = patches_of(typeset);
    let height = page.height_in_pixels as usize;
    let mut band = Band::new(page.width_in_pixels as usize);
    for top in (0..height).step_by(ROWS_PER_BAND) {
        band.clear_for(top..height.min(top + ROWS_PER_BAND));
        for patch in &patches {
            match patch {
                PixelPatch::Rectangle(area, colour) => band.paint_rectangle(*area, *colour),
                PixelPatch::Glyph(mask, colour) => band.paint_glyph(mask, *colour),
            }
        }
        stream.write_all(band.pixels.as_flattened())?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(bytes)
}

/// Something to paint in one colour, measured in pixels.
enum PixelPatch {
    Rectangle(Area, Colour),
    Glyph(GlyphMask, Colour),
}

/// Converts the shapes to pixels once, in painting order, so that every band can use them. A glyph
/// without an outline, such as a space, gives no patch.
fn patches_of(typeset: &Typeset<'_>) -> Vec<PixelPatch> {
    let scale = typeset.page.pixels_per_unit;
    let mut patches = Vec::new();
    // Reading an outline takes longer than painting it, and most glyphs come many times.
    let mut outlines = FxHashMap::default();
    for shape in &typeset.shapes {
        match shape {
            TypesetShape::Rectangle(area, colour) => {
                patches.push(PixelPatch::Rectangle(area.scaled(scale), *colour));
            }
            TypesetShape::Text(line, glyphs) => {
                for glyph in glyphs {
                    let known = outlines.entry((glyph.face, glyph.id));
                    if let Some(outline) = known.or_insert_with(|| GlyphOutline::of(glyph)) {
                        let mask = GlyphMask::of(glyph, outline, line, scale);
                        patches.push(PixelPatch::Glyph(mask, line.style.colour));
                    }
                }
            }
        }
    }
    patches
}

/// Some neighbouring rows of the picture.
struct Band {
    width: usize,
    rows: Range<usize>,
    pixels: Vec<Pixel>,
}

impl Band {
    fn new(width: usize) -> Self {
        Self {
            width,
            rows: 0..0,
            pixels: Vec::new(),
        }
    }

    /// Makes the band white, and lets it stand for these rows.
    fn clear_for(&mut self, rows: Range<usize>) {
        self.pixels.resize(self.width * rows.len(), [0; 3]);
        self.pixels.as_flattened_mut().fill(u8::MAX);
        self.rows = rows;
    }

    fn row(&mut self, y: usize) -> &mut [Pixel] {
        let start = (y - self.rows.start) * self.width;
        &mut self.pixels[start..start + self.width]
    }

    fn paint_rectangle(&mut self, area: Area, colour: Colour) {
        let columns = touched_pixels(area.left..area.right, 0..self.width);
        if columns.is_empty() {
            return;
        }
        let first = columns.start;
        let last = columns.end - 1;
        for y in touched_pixels(area.top..area.bottom, self.rows.clone()) {
            let row_share = covered_share(area.top..area.bottom, y);
            let opacity_at = |x| to_opacity(row_share * covered_share(area.left..area.right, x));
            let row = self.row(y);
            blend(&mut row[first], colour, opacity_at(first));
            if last > first {
                // Only the first and the last column can be covered in part.
                blend_all(&mut row[first + 1..last], colour, to_opacity(row_share));
                blend(&mut row[last], colour, opacity_at(last));
            }
        }
    }

    fn paint_glyph(&mut self, mask: &GlyphMask, colour: Colour) {
        let left = mask.left as f64;
        let top = mask.top as f64;
        let columns = touched_pixels(left..left + mask.width as f64, 0..self.width);
        for y in touched_pixels(top..top + mask.height() as f64, self.rows.clone()) {
            let row_in_mask = (y as i64 - mask.top) as usize;
            let coverage = &mask.coverage[row_in_mask * mask.width..];
            let row = self.row(y);
            for x in columns.clone() {
                let column_in_mask = (x as i64 - mask.left) as usize;
                blend(&mut row[x], colour, coverage[column_in_mask]);
            }
        }
    }
}

/// The rows or columns among `available` that `span` covers at least in part.
fn touched_pixels(span: Range<f64>, available: Range<usize>) -> Range<usize> {
    // A cast turns a negative number into 0.
    let start = span.start as usize;
    let end = span.end.ceil() as usize;
    start.max(available.start)..end.min(available.end)
}

/// How much of a row or column lies within `span`.
fn covered_share(span: Range<f64>, pixel: usize) -> f64 {
    let start = pixel as f64;
    span.end.min(start + 1.0) - span.start.max(start)
}

fn to_opacity(share: f64) -> u8 {
    (share * 255.0 + 0.5) as u8
}

fn blend_all(pixels: &mut [Pixel], colour: Colour, opacity: u8) {
    if opacity == u8::MAX {
        let RGBColor(red, green, blue) = colour;
        pixels.fill([red, green, blue]);
        return;
    }
    for pixel in pixels {
        blend(pixel, colour, opacity);
    }
}

/// Lays `colour` over a pixel. An opacity of 255 hides what was there.
fn blend(pixel: &mut Pixel, RGBColor(red, green, blue): Colour, opacity: u8) {
    let opacity = u32::from(opacity);
    for (channel, paint) in pixel.iter_mut().zip([red, green, blue]) {
        let mixed = u32::from(paint) * opacity + u32::from(*channel) * (255 - opacity);
        *channel = ((mixed + 127) / 255) as u8;
    }
}
