//! What every chart has: a page with its captions, and the way from there to the bytes of a file.

use std::error::Error;

use super::canvas::{Canvas, DrawingResult};
use super::captions::{self, Captions};
use super::drawing::{Drawing, Page};
use super::encode::{self, Typeset};
use super::geometry::Area;
use super::text::TextStyle;
use crate::chart_options::{ChartError, ChartFlaw, ChartOptions, ImageFormat};
use crate::rules::Board;

/// The size of a page in its own units. The fewer it has, the larger its text looks.
struct PageSize {
    width: f64,
    height: f64,
}

/// If this page is printed 8 cm wide, its labels are 6.3 points high.
const BARE_PAGE: PageSize = PageSize {
    width: 500.0,
    height: 330.0,
};
const SMALLEST_PAGE: PageSize = PageSize {
    width: 720.0,
    height: 500.0,
};
const USUAL_PAGE: PageSize = PageSize {
    width: 1000.0,
    height: 660.0,
};
const USUAL_PIXELS_PER_UNIT: f64 = 2.0;

const BARE_MARGIN: f64 = 6.0;
/// The margin of any other page, as a share of its shorter side.
const MARGIN_SHARE: f64 = 0.04;

/// A chart as the bytes of a file, and what the user should be warned about.
pub(crate) struct Picture {
    pub(crate) bytes: Vec<u8>,
    /// The characters that the font lacks, and that came out as boxes.
    pub(crate) missing: Vec<char>,
    /// The whole texts of which only a part had room.
    pub(crate) cut: Vec<String>,
}

/// A fresh page with its `captions`, and the area that they leave for the plot.
pub(super) fn begin(captions: &Captions, options: &ChartOptions) -> DrawingResult<(Canvas, Area)> {
    let page = page_for(options);
    let area = page.area();
    if options.bare {
        return Ok((
            Canvas::new(page, TextStyle::LABEL),
            area.shrunk(BARE_MARGIN),
        ));
    }
    let mut canvas = Canvas::new(page, TextStyle::LABEL.sized(12.0));
    let shorter_side = area.width().min(area.height()).min(USUAL_PAGE.height);
    let within_margin = area.shrunk(MARGIN_SHARE * shorter_side);
    let rest = captions::draw(&mut canvas, within_margin, captions, options)?;
    Ok((canvas, rest))
}

/// The `options` for a chart that holds nothing but the map of `board`. A bare page of the usual
/// shape would leave a square map its height and half of its width, so the page grows higher.
pub(super) fn fitted_to_map(options: &ChartOptions, board: Board) -> ChartOptions {
    /// About what the scale and the ruler take beside a map, and the title and legend below it.
    const ROOM_AROUND_MAP: f64 = 95.0;
    const MOST_GROWTH: f64 = 1.5;
    if !options.bare || options.size.is_some() {
        return options.clone();
    }
    let cell_side = (BARE_PAGE.width - ROOM_AROUND_MAP) / board.columns() as f64;
    let needed = cell_side * board.rows() as f64 + ROOM_AROUND_MAP;
    let growth = (needed / BARE_PAGE.height).clamp(1.0, MOST_GROWTH);
    let (width, height) = options.pixels();
    options
        .clone()
        .size(width, (f64::from(height) * growth).round() as u32)
}

/// Turns a page that has been drawn into the bytes of a file.
pub(super) fn finish(
    drawn: DrawingResult<Canvas>,
    format: ImageFormat,
) -> Result<Picture, ChartError> {
    let fault = |error: &dyn Error| ChartError(ChartFlaw::Fault(error.to_string()));
    let canvas = drawn.map_err(|error| fault(&error))?;
    encode(&canvas.finish(), format).map_err(|error| fault(&*error))
}

fn encode(drawing: &Drawing, format: ImageFormat) -> Result<Picture, Box<dyn Error>> {
    let mut picture = Picture {
        bytes: Vec::new(),
        missing: Vec::new(),
        cut: drawing.cut_texts.clone(),
    };
    if format == ImageFormat::Svg {
        // No character is missing from an SVG, since its viewer has other fonts too.
        picture.bytes = encode::to_svg(drawing).into_bytes();
        return Ok(picture);
    }
    let typeset = Typeset::of(drawing)?;
    picture.missing = typeset.missing_characters();
    picture.bytes = if format == ImageFormat::Pdf {
        encode::to_pdf(&typeset)?
    } else {
        encode::to_png(&typeset)?
    };
    Ok(picture)
}

fn page_for(options: &ChartOptions) -> Page {
    let (width_in_pixels, height_in_pixels) = options.pixels();
    let pixels_per_unit_to_hold = |size: PageSize| {
        let by_width = f64::from(width_in_pixels) / size.width;
        let by_height = f64::from(height_in_pixels) / size.height;
        by_width.min(by_height)
    };
    let pixels_per_unit = if options.bare {
        pixels_per_unit_to_hold(BARE_PAGE)
    } else {
        // With fewer pixels than usual the page shrinks first, and the text only after that.
        let with_text_kept = pixels_per_unit_to_hold(SMALLEST_PAGE).min(USUAL_PIXELS_PER_UNIT);
        pixels_per_unit_to_hold(USUAL_PAGE).max(with_text_kept)
    };
    Page {
        width_in_pixels,
        height_in_pixels,
        pixels_per_unit,
    }
}
