//! An SVG chart, read back as a rasteriser lays it out.

use std::sync::Arc;

use resvg::usvg::{self, Color, Group, Node, Paint, Rect, fontdb};

/// Red, green and blue.
pub type Rgb = [u8; 3];

const EXACT_RATE: Rgb = [0x0b, 0x25, 0x45];
const WHITE: Rgb = [255; 3];

/// From the middle of a swatch in a legend to the start of its text.
const SWATCH_TO_TEXT: f32 = 13.0;

/// Bars are thicker than this, and the lines of an interval are not.
const WIDER_THAN_A_CAP: f32 = 14.0;

/// A text, with the box around its glyphs.
pub struct Text {
    pub content: String,
    /// The characters in the order in which they appear.
    pub left_to_right: String,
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
        let spans = text.layouted().iter();
        let placed = spans.flat_map(|span| &span.positioned_glyphs);
        self.texts.push(Text {
            left_to_right: placed.map(|glyph| glyph.text.as_str()).collect(),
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
            .filter(|shape| shape.colour != WHITE && shape.colour != EXACT_RATE)
            .map(|shape| shape.bounds.height() / height_of_one_percent)
            .collect()
    }

    /// The rates that the lines across upright bars mark, from left to right. The axis must reach 40%.
    pub fn exact_rates(&self) -> Vec<f32> {
        const WIDER_THAN_A_SWATCH: f32 = 30.0;
        let height_of_one_percent = (self.y_of("0%") - self.y_of("40%")) / 40.0;
        self.shapes
            .iter()
            .filter(|shape| {
                shape.colour == EXACT_RATE && shape.bounds.width() > WIDER_THAN_A_SWATCH
            })
            .map(|shape| (self.y_of("0%") - middle_y(&shape.bounds)) / height_of_one_percent)
            .collect()
    }

    /// The colours of the cells of a 5x5 heat map, which are its only large squares.
    pub fn cell_colours(&self) -> Vec<Rgb> {
        self.shapes
            .iter()
            .filter(|shape| is_square(shape))
            .filter(|shape| shape.bounds.width() > 60.0)
            .map(|shape| shape.colour)
            .collect()
    }

    /// The cells of the first board that has this many fields, in the order of the fields.
    pub fn board_cells(&self, field_count: usize) -> &[Shape] {
        const SMALLEST_CELL: f32 = 20.0;
        let is_cell = |shape: &Shape| is_square(shape) && shape.bounds.width() > SMALLEST_CELL;
        let mut runs = self.shapes.windows(field_count);
        runs.find(|run| run.iter().all(is_cell)).unwrap()
    }

    /// The texts whose middle lies in `shape`.
    pub fn texts_within(&self, shape: &Shape) -> Vec<&str> {
        self.texts
            .iter()
            .filter(|text| contains_point(shape, middle_x(&text.bounds), middle_y(&text.bounds)))
            .map(|text| text.content.as_str())
            .collect()
    }

    /// The colour of the small square before a text of a legend.
    pub fn swatch_of(&self, text: &Text) -> Option<Rgb> {
        let x = text.bounds.left() - SWATCH_TO_TEXT;
        let mut squares = self.shapes[1..].iter().filter(|shape| is_square(shape));
        let swatch = squares.find(|shape| contains_point(shape, x, middle_y(&text.bounds)))?;
        Some(swatch.colour)
    }

    /// The sign before a text of a legend.
    pub fn sign_before(&self, text: &Text) -> Option<&str> {
        let x = text.bounds.left() - SWATCH_TO_TEXT;
        let is_before = |sign: &&Text| {
            (middle_x(&sign.bounds) - x).abs() < 5.0
                && (middle_y(&sign.bounds) - middle_y(&text.bounds)).abs() < 5.0
        };
        Some(&self.texts.iter().find(is_before)?.content)
    }

    /// The colour of the upright bar above a field's label. A rate of 0 has no bar.
    pub fn column_colour(&self, field: &str) -> Option<Rgb> {
        let zero = self.y_of_zero();
        let mut texts = self.texts.iter();
        let label = texts.find(|text| text.content == field && text.bounds.top() > zero);
        let x = middle_x(&label.unwrap().bounds);
        let is_bar = |shape: &&Shape| {
            (middle_x(&shape.bounds) - x).abs() < 3.0
                && (shape.bounds.bottom() - zero).abs() < 1.0
                && shape.bounds.width() > WIDER_THAN_A_CAP
                && shape.bounds.width() < self.page().width() / 2.0
        };
        Some(self.shapes.iter().find(is_bar)?.colour)
    }

    /// How far down the lowest label of an upright axis of rates is.
    fn y_of_zero(&self) -> f32 {
        let is_zero = |text: &&Text| ["0%", "0.0%", "0.00%"].contains(&text.content.as_str());
        middle_y(&self.texts.iter().find(is_zero).unwrap().bounds)
    }

    /// The colour of the dot to the right of a class' name.
    pub fn row_colour(&self, class: &str) -> Option<Rgb> {
        const DOT_SIDE: f32 = 9.0;
        let is_name = |text: &&Text| text.content.trim_start_matches(['◆', '○', ' ']) == class;
        let name = self.texts.iter().find(is_name).unwrap().bounds;
        let is_dot = |shape: &&Shape| {
            shape.bounds.left() > name.right()
                && (middle_y(&shape.bounds) - middle_y(&name)).abs() < 3.0
                && is_square(shape)
                && (shape.bounds.width() - DOT_SIDE).abs() < 0.3
        };
        Some(self.shapes.iter().find(is_dot)?.colour)
    }
}

fn is_square(shape: &Shape) -> bool {
    (shape.bounds.width() - shape.bounds.height()).abs() < 0.1
}

fn contains_point(shape: &Shape, x: f32, y: f32) -> bool {
    let bounds = shape.bounds;
    (bounds.left()..bounds.right()).contains(&x) && (bounds.top()..bounds.bottom()).contains(&y)
}

pub fn middle_x(rect: &Rect) -> f32 {
    rect.x() + rect.width() / 2.0
}

pub fn middle_y(rect: &Rect) -> f32 {
    rect.y() + rect.height() / 2.0
}

/// The picture that resvg makes of an SVG, in the size of the PNG.
#[cfg(target_os = "linux")]
pub fn rasterise(svg: &str) -> resvg::tiny_skia::Pixmap {
    let tree = parse(svg);
    let size = tree.size().to_int_size();
    let mut picture = resvg::tiny_skia::Pixmap::new(2 * size.width(), 2 * size.height()).unwrap();
    let doubled = usvg::Transform::from_scale(2.0, 2.0);
    resvg::render(&tree, doubled, &mut picture.as_mut());
    picture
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
