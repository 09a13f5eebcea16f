//! Writes a drawing as an SVG, in which text stays text.

use plotters::style::RGBColor;

use crate::chart::drawing::{Drawing, Shape, TextLine};
use crate::chart::geometry::{Area, Point};
use crate::chart::palette::{Colour, WHITE};
use crate::chart::text::{Anchor, Orientation, Weight};

/// The text was measured in the first. The others are for viewers that lack it.
const FONT_FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";

/// The PNG is made for a sharp screen, which has two pixels to each pixel of a web page.
const PNG_PIXELS_PER_SVG_PIXEL: f64 = 2.0;

pub(in crate::chart) fn to_svg(drawing: &Drawing) -> String {
    let width = f64::from(drawing.page.width_in_pixels) / PNG_PIXELS_PER_SVG_PIXEL;
    let height = f64::from(drawing.page.height_in_pixels) / PNG_PIXELS_PER_SVG_PIXEL;
    let page = drawing.page.area();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {:.3} {:.3}\" font-family=\"{FONT_FAMILIES}\">\n",
        page.width(),
        page.height(),
    );
    svg += &rectangle(page, WHITE);
    for shape in &drawing.shapes {
        svg += &match shape {
            Shape::Rectangle(area, colour) => rectangle(*area, *colour),
            Shape::Text(line) => text(line),
        };
    }
    svg + "</svg>\n"
}

fn rectangle(area: Area, colour: Colour) -> String {
    format!(
        "<rect x=\"{:.2}\" y=\"{:.2}\" width=\"{:.2}\" height=\"{:.2}\" fill=\"{}\"/>\n",
        area.left,
        area.top,
        area.width(),
        area.height(),
        hex(colour),
    )
}

fn text(line: &TextLine) -> String {
    let style = line.style;
    let Point { x, y } = line.place;
    let baseline = y + line.baseline_offset();
    let anchor = match style.anchor {
        Anchor::Left => "start",
        Anchor::Middle => "middle",
        Anchor::Right => "end",
    };
    let mut attributes = format!(
        r#"x="{x:.2}" y="{baseline:.2}" font-size="{}" fill="{}" text-anchor="{anchor}""#,
        style.size,
        hex(style.colour),
    );
    if style.weight == Weight::Bold {
        attributes += r#" font-weight="bold""#;
    }
    if style.orientation == Orientation::Vertical {
        attributes += &format!(r#" transform="rotate(-90 {x:.2} {y:.2})""#);
    }
    format!("<text {attributes}>{}</text>\n", escaped(&line.text))
}

fn hex(RGBColor(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
