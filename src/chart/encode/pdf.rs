//! Writes a drawing as a PDF of one page, with text that can be selected.

use pdf_writer::{Content, Filter, Pdf, Rect, Ref, Str, TextStr};
use plotters::style::RGBColor;

use super::pdf_font::{FontSubset, deflated};
use super::typeset::{Glyph, SOFTWARE, Typeset, TypesetShape};
use crate::chart::drawing::{Page, TextLine};
use crate::chart::geometry::Area;
use crate::chart::palette::{Colour, WHITE};
use crate::chart::text::{Orientation, Weight};

/// The page is as large as the PNG at 192 pixels to the inch. An inch has 72 points.
const POINTS_PER_PIXEL: f64 = 72.0 / 192.0;

pub(in crate::chart) fn to_pdf(typeset: &Typeset<'_>) -> Result<Vec<u8>, subsetter::Error> {
    let mut painter = Painter::new(typeset.page);
    painter.fill(typeset.page.area(), WHITE);
    for shape in &typeset.shapes {
        match shape {
            TypesetShape::Rectangle(area, colour) => painter.fill(*area, *colour),
            TypesetShape::Text(line, glyphs) => painter.write(line, glyphs),
        }
    }
    painter.into_document()
}

/// Collects the content of the page. A PDF measures in points, upwards from the bottom left.
struct Painter {
    content: Content,
    points_per_unit: f64,
    /// The whole page, in points.
    paper: Area,
    regular: FontSubset,
    bold: FontSubset,
}

impl Painter {
    fn new(page: Page) -> Self {
        let points_per_unit = POINTS_PER_PIXEL * page.pixels_per_unit;
        Self {
            content: Content::new(),
            points_per_unit,
            paper: page.area().scaled(points_per_unit),
            regular: FontSubset::new(Weight::Regular),
            bold: FontSubset::new(Weight::Bold),
        }
    }

    fn points(&self, length: f64) -> f32 {
        (length * self.points_per_unit) as f32
    }

    fn points_above_bottom(&self, y: f64) -> f32 {
        self.paper.height() as f32 - self.points(y)
    }

    fn set_colour(&mut self, RGBColor(red, green, blue): Colour) {
        let share = |channel: u8| f32::from(channel) / 255.0;
        self.content
            .set_fill_rgb(share(red), share(green), share(blue));
    }

    fn fill(&mut self, area: Area, colour: Colour) {
        let left = self.points(area.left);
        let bottom = self.points_above_bottom(area.bottom);
        let width = self.points(area.width());
        let height = self.points(area.height());
        self.set_colour(colour);
        self.content.rect(left, bottom, width, height);
        self.content.fill_nonzero();
    }

    fn write(&mut self, line: &TextLine, glyphs: &[Glyph]) {
        let size = self.points(line.style.size);
        self.set_colour(line.style.colour);
        self.content.begin_text();
        let mut current_face = None;
        for glyph in glyphs {
            let x = self.points(glyph.origin.x);
            let y = self.points_above_bottom(glyph.origin.y);
            // The matrix sizes, turns and places the glyph.
            let matrix = match line.style.orientation {
                Orientation::Horizontal => [size, 0.0, 0.0, size, x, y],
                Orientation::Vertical => [0.0, size, -size, 0.0, x, y],
            };
            let font = match glyph.face {
                Weight::Regular => &mut self.regular,
                Weight::Bold => &mut self.bold,
            };
            if current_face != Some(glyph.face) {
                self.content.set_font(font.name(), 1.0);
                current_face = Some(glyph.face);
            }
            let code = font.add(glyph);
            self.content.set_text_matrix(matrix);
            self.content.show(Str(&code.to_be_bytes()));
        }
        self.content.end_text();
    }

    fn into_document(self) -> Result<Vec<u8>, subsetter::Error> {
        let mut next_id = Ref::new(1);
        let catalog_id = next_id.bump();
        let info_id = next_id.bump();
        let pages_id = next_id.bump();
        let page_id = next_id.bump();
        let content_id = next_id.bump();

        let mut pdf = Pdf::new();
        // Later versions make pdfLaTeX warn.
        pdf.set_version(1, 5);
        pdf.catalog(catalog_id).pages(pages_id);
        pdf.document_info(info_id).producer(TextStr(SOFTWARE));
        pdf.pages(pages_id).kids([page_id]).count(1);
        pdf.stream(content_id, &deflated(&self.content.finish()))
            .filter(Filter::FlateDecode);
        let regular_id = self.regular.embed(&mut pdf, &mut next_id)?;
        let bold_id = self.bold.embed(&mut pdf, &mut next_id)?;

        let width = self.paper.width() as f32;
        let height = self.paper.height() as f32;
        pdf.page(page_id)
            .parent(pages_id)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(content_id)
            .resources()
            .fonts()
            .pair(self.regular.name(), regular_id)
            .pair(self.bold.name(), bold_id);
        Ok(pdf.finish())
    }
}
