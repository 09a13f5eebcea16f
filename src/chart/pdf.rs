//! Turns the SVG into a PDF. Its text is laid out by the same code as that of the PNG, and our
//! charts hold nothing but text and rectangles.

use std::collections::BTreeMap;
use std::error::Error;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use resvg::usvg::{Fill, Group, Node, Paint, Text, Transform};
use skrifa::instance::{LocationRef, Size};
use skrifa::{GlyphId, MetadataProvider};
use subsetter::GlyphRemapper;

use super::{font, raster};

const POINTS_PER_UNIT: f32 = 0.75;
const UNITS_PER_EM: f32 = 2048.0;
const IDENTITY: SystemInfo<'_> = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// Regular and bold. The six letters mark a font as a subset.
const FONTS: [Name<'_>; 2] = [Name(b"TTTREG+DejaVuSans"), Name(b"TTTBLD+DejaVuSans-Bold")];

/// The glyphs of one font that are used, renumbered, with the text that each stands for.
#[derive(Default)]
struct Used {
    glyphs: GlyphRemapper,
    texts: BTreeMap<u16, String>,
}

struct Painter {
    content: Content,
    /// From the SVG's coordinates, which run downwards, to the page's.
    to_page: Transform,
    fonts: [Used; 2],
}

impl Painter {
    fn paint(&mut self, group: &Group) {
        for node in group.children() {
            match node {
                Node::Group(inner) => self.paint(inner),
                Node::Text(text) => self.write(text),
                Node::Path(path) => {
                    self.set_fill(path.fill());
                    if let Some(bounds) = path
                        .data()
                        .bounds()
                        .transform(self.to_page.pre_concat(path.abs_transform()))
                    {
                        self.content
                            .rect(bounds.x(), bounds.y(), bounds.width(), bounds.height())
                            .fill_nonzero();
                    }
                }
                _ => {}
            }
        }
    }

    fn set_fill(&mut self, fill: Option<&Fill>) {
        if let Some(Paint::Color(colour)) = fill.map(Fill::paint) {
            let [red, green, blue] =
                [colour.red, colour.green, colour.blue].map(|part| f32::from(part) / 255.0);
            self.content.set_fill_rgb(red, green, blue);
        }
    }

    fn write(&mut self, text: &Text) {
        let bold = usize::from(
            text.chunks()
                .iter()
                .flat_map(|chunk| chunk.spans())
                .any(|span| span.font().weight() > 400),
        );
        for span in text.layouted() {
            self.set_fill(span.fill.as_ref());
            self.content.begin_text().set_font(FONTS[bold], 1.0);
            for glyph in &span.positioned_glyphs {
                let number = self.fonts[bold].glyphs.remap(glyph.id.0 as u16);
                // Glyph 0 is the box that stands for any missing character.
                self.fonts[bold].texts.extend(
                    (number != 0 && !glyph.text.is_empty()).then(|| (number, glyph.text.clone())),
                );
                let place = self
                    .to_page
                    .pre_concat(text.abs_transform())
                    .pre_concat(glyph.outline_transform());
                let Transform {
                    sx,
                    ky,
                    kx,
                    sy,
                    tx,
                    ty,
                } = place.pre_scale(UNITS_PER_EM, UNITS_PER_EM);
                self.content
                    .set_text_matrix([sx, ky, kx, sy, tx, ty])
                    .show(Str(&number.to_be_bytes()));
            }
            self.content.end_text();
        }
    }
}

pub(super) fn to_pdf(svg: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let tree = raster::parse(svg)?;
    let (width, height) = (
        POINTS_PER_UNIT * tree.size().width(),
        POINTS_PER_UNIT * tree.size().height(),
    );
    let to_page = Transform::from_row(POINTS_PER_UNIT, 0.0, 0.0, -POINTS_PER_UNIT, 0.0, height);
    let mut painter = Painter {
        content: Content::new(),
        to_page,
        fonts: Default::default(),
    };
    painter.paint(tree.root());

    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    // Later versions make pdfLaTeX warn.
    pdf.set_version(1, 5);
    let [catalog, info, pages, page, content] = std::array::from_fn(|_| next.bump());
    pdf.catalog(catalog).pages(pages);
    pdf.document_info(info).producer(TextStr(raster::SOFTWARE));
    pdf.pages(pages).kids([page]).count(1);
    pdf.stream(content, &compress_to_vec_zlib(&painter.content.finish(), 6))
        .filter(Filter::FlateDecode);
    let mut fonts = Vec::new();
    for (bold, used) in painter.fonts.iter().enumerate() {
        fonts.push((FONTS[bold], embed(&mut pdf, &mut next, bold == 1, used)?));
    }
    pdf.page(page)
        .parent(pages)
        .media_box(Rect::new(0.0, 0.0, width, height))
        .contents(content)
        .resources()
        .fonts()
        .pairs(fonts);
    Ok(pdf.finish())
}

fn embed(pdf: &mut Pdf, next: &mut Ref, bold: bool, used: &Used) -> Result<Ref, Box<dyn Error>> {
    let [whole, glyphs, descriptor, file, to_text] = std::array::from_fn(|_| next.bump());
    let (name, font, per_mille) = (
        FONTS[usize::from(bold)],
        font::font(bold),
        Size::new(1000.0),
    );
    let (metrics, advances) = (
        font.metrics(per_mille, LocationRef::default()),
        font.glyph_metrics(per_mille, LocationRef::default()),
    );
    let widths = used
        .glyphs
        .remapped_gids()
        .map(|glyph| advances.advance_width(GlyphId::from(glyph)).unwrap_or(0.0));
    let bounds = metrics.bounds.unwrap_or_default();

    pdf.type0_font(whole)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(to_text);
    (pdf.cid_font(glyphs)
        .subtype(CidFontType::Type2)
        .base_font(name)
        .system_info(IDENTITY))
    .font_descriptor(descriptor)
    .cid_to_gid_map_predefined(Name(b"Identity"))
    .widths()
    .consecutive(0, widths);
    (pdf.font_descriptor(descriptor)
        .name(name)
        .flags(FontFlags::SYMBOLIC))
    .bbox(Rect::new(
        bounds.x_min,
        bounds.y_min,
        bounds.x_max,
        bounds.y_max,
    ))
    .italic_angle(0.0)
    .ascent(metrics.ascent)
    .descent(metrics.descent)
    .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
    .stem_v(if bold { 160.0 } else { 90.0 })
    .font_file2(file);
    let subset =
        subsetter::subset(font::face(bold), 0, &used.glyphs).map_err(|error| error.to_string())?;
    pdf.stream(file, &compress_to_vec_zlib(&subset, 6))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), subset.len() as i32);
    let mut texts = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    used.texts
        .iter()
        .for_each(|(&glyph, text)| texts.pair_with_multiple(glyph, text.chars()));
    pdf.cmap(to_text, &texts.finish());
    Ok(whole)
}
