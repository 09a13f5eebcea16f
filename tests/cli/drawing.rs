//! An SVG chart, read back as a rasteriser lays it out.

use std::sync::Arc;

use resvg::usvg::{self, Color, Group, Node, Paint, Rect, fontdb};

/// Red, green and blue.
pub type Rgb = [u8; 3];

const WHITE: Rgb = [255; 3];

/// A text, with the box around its glyphs.
pub struct Text {
    pub content: String,
    pub bounds: Rect,
}

/// A shape that is filled with one colour.
pub struct Shape {
    pub bounds: Rect,
    pub colour: Rgb,
}

/// The texts and the shapes of a chart, each in the order in which they are drawn.
#[derive(Default)]
pub struct Drawing {
    pub texts: Vec<Text>,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    pub fn of(svg: &str) -> Self {
        let mut drawing = Self::default();
        drawing.add_group(parse(svg).root());
        drawing
    }

    fn add_group(&mut self, group: &Group) {
        for node in group.children() {
            match node {
                Node::Group(inner) => self.add_group(inner),
                Node::Text(text) => self.add_text(text),
                Node::Path(path) => self.add_path(path),
                _ => {}
            }
        }
    }

    fn add_text(&mut self, text: &usvg::Text) {
        let glyphs = text.flattened().bounding_box().unwrap();
        self.texts.push(Text {
            content: text.chunks().iter().map(|chunk| chunk.text()).collect(),
            bounds: glyphs.transform(text.abs_transform()).unwrap(),
        });
    }

    fn add_path(&mut self, path: &usvg::Path) {
        let Paint::Color(Color { red, green, blue }) = *path.fill().unwrap().paint() else {
            return;
        };
        let outline = path.data().bounds();
        self.shapes.push(Shape {
            bounds: outline.transform(path.abs_transform()).unwrap(),
            colour: [red, green, blue],
        });
    }

    /// The whole chart, whose background is drawn first.
    pub fn page(&self) -> Rect {
        self.shapes[0].bounds
    }

    /// How far down the middle of the first text with this content is.
    pub fn y_of(&self, content: &str) -> f32 {
        let text = self.texts.iter().find(|text| text.content == content);
        middle_y(&text.expect(content).bounds)
    }

    pub fn count_texts_with(&self, sign: char) -> usize {
        self.texts
            .iter()
            .filter(|text| text.content.contains(sign))
            .count()
    }

    /// The heights of the parts of a field's bar, from the bottom up, in percent as the axis shows
    /// them. The axis must reach 40%.
    pub fn bar_heights(&self, field: usize) -> Vec<f32> {
        // These widths leave out the lines of an interval and of the grid.
        const BAR_WIDTHS: std::ops::Range<f32> = 30.0..200.0;
        const MAX_OFFSET_FROM_LABEL: f32 = 3.0;

        let number = field.to_string();
        let label = self.texts.iter().rfind(|text| text.content == number);
        let label_x = middle_x(&label.unwrap().bounds);
        let height_of_one_percent = (self.y_of("0%") - self.y_of("40%")) / 40.0;

        self.shapes
            .iter()
            .filter(|shape| (middle_x(&shape.bounds) - label_x).abs() < MAX_OFFSET_FROM_LABEL)
            .filter(|shape| BAR_WIDTHS.contains(&shape.bounds.width()))
            .filter(|shape| shape.colour != WHITE)
            .map(|shape| shape.bounds.height() / height_of_one_percent)
            .collect()
    }

    /// The colours of the cells of a 5x5 heat map, which are its only large squares.
    pub fn cell_colours(&self) -> Vec<Rgb> {
        self.shapes
            .iter()
            .filter(|shape| (shape.bounds.width() - shape.bounds.height()).abs() < 0.1)
            .filter(|shape| shape.bounds.width() > 60.0)
            .map(|shape| shape.colour)
            .collect()
    }
}

fn middle_x(rect: &Rect) -> f32 {
    rect.x() + rect.width() / 2.0
}

pub fn middle_y(rect: &Rect) -> f32 {
    rect.y() + rect.height() / 2.0
}

/// Lays the SVG out with the font that the program embeds.
fn parse(svg: &str) -> usvg::Tree {
    let fonts = usvg::FontdbResolver::new(|| {
        let mut database = fontdb::Database::new();
        for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
            database.load_font_source(fontdb::Source::Binary(Arc::new(face)));
        }
        database
    });
    let resolvers = usvg::Resolvers {
        font: &fonts,
        ..Default::default()
    };
    usvg::Tree::from_str(svg, &Default::default(), &resolvers).unwrap()
}
