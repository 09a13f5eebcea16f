//! Turns the SVG into a PNG, with the built-in font alone, so that every machine gets the same bytes.

use std::error::Error;
use std::io::{Read, Write};
use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, fontdb};

use super::font;

/// Pixels per unit of the SVG's size.
const SCALE: f32 = 2.0;

/// The rows of pixels that are drawn at a time. Touching fresh memory for a whole picture takes
/// longer than drawing it.
const BAND: u32 = 128;

pub(super) const SOFTWARE: &str = "ttt-stats";

/// Whether a file names us as its software, which our PNGs do right after their header.
pub(crate) fn is_own_png(mut file: impl Read) -> bool {
    let mut head = [0; 64];
    file.read_exact(&mut head).is_ok()
        && String::from_utf8_lossy(&head).contains(&format!("Software\0{SOFTWARE}"))
}

pub(super) fn parse(svg: &str) -> Result<usvg::Tree, usvg::Error> {
    let fonts = usvg::FontdbResolver::new(|| {
        let mut database = fontdb::Database::new();
        for bold in [false, true] {
            database.load_font_source(fontdb::Source::Binary(Arc::new(font::face(bold))));
        }
        database
    });
    let resolvers = usvg::Resolvers {
        font: &fonts,
        ..usvg::Resolvers::default()
    };
    usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
}

pub(super) fn to_png(svg: &str, (width, height): (u32, u32)) -> Result<Vec<u8>, Box<dyn Error>> {
    let tree = parse(svg)?;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder.add_text_chunk("Software".to_owned(), SOFTWARE.to_owned())?;
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;

    let mut band = Pixmap::new(width, BAND).ok_or("the picture has no size")?;
    for top in (0..height).step_by(BAND as usize) {
        // Opaque white, so that the premultiplied colours are the plain ones.
        band.data_mut().fill(u8::MAX);
        let view = Transform::from_scale(SCALE, SCALE).post_translate(0.0, -(top as f32));
        resvg::render(&tree, view, &mut band.as_mut());
        rows.write_all(&band.data()[..4 * width as usize * BAND.min(height - top) as usize])?;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(bytes)
}
