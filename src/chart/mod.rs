//! The chart, as the bytes of a PNG or SVG file.

mod bars;
mod canvas;
mod font;
mod heat_map;
mod raster;
mod style;
#[cfg(test)]
mod tests;

use std::path::Path;

use plotters::prelude::{IntoDrawingArea, SVGBackend, WHITE};

use self::canvas::{Canvas, Drawn};
pub(crate) use self::raster::is_own_png;
use self::style::{HEIGHT, MARGIN, Text, WIDTH};
use crate::report::Standing;
use crate::stats::Metric;

/// Larger boards have too many fields for a bar each.
const MOST_BARS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageFormat {
    Png,
    Svg,
}

impl ImageFormat {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the chart could not be drawn: {0}\n  This is a fault in ttt-stats; --no-chart gives the numbers without it."
)]
pub(crate) struct ChartError(Box<dyn std::error::Error>);

/// `source` is the printable name of the file that the numbers come from.
pub(crate) fn draw(
    standing: &Standing,
    source: Option<&str>,
    format: ImageFormat,
) -> Result<Vec<u8>, ChartError> {
    let mut svg = String::new();
    draw_svg(standing, source, &mut svg).map_err(|error| ChartError(error.into()))?;
    match format {
        ImageFormat::Svg => Ok(svg.into_bytes()),
        ImageFormat::Png => raster::to_png(&svg).map_err(ChartError),
    }
}

fn draw_svg(standing: &Standing, source: Option<&str>, svg: &mut String) -> Drawn {
    let canvas = Canvas(SVGBackend::with_string(svg, (WIDTH as u32, HEIGHT as u32)).into_drawing_area());
    canvas.0.fill(&WHITE)?;
    let heading = match standing.metric {
        Metric::Wins => "Which start field wins most?",
        Metric::Score => "Which start field scores best?",
        Metric::Unbeaten => "Which start field loses least?",
    };
    let full_width = WIDTH - 2 * MARGIN;
    canvas.text(heading, (MARGIN, 40), Text::HEADING)?;
    canvas.paragraph(&standing.verdict(), (MARGIN, 74), full_width, Text::SUBTITLE)?;
    if standing.board.field_count() <= MOST_BARS {
        bars::draw(&canvas, standing)?;
    } else {
        heat_map::draw(&canvas, standing)?;
    }
    let footnote =
        source.map_or_else(|| standing.caption.clone(), |name| format!("{}; from {name}", standing.caption));
    canvas.text(&font::shortened(&footnote, Text::NOTE, full_width), (MARGIN, HEIGHT - 24), Text::NOTE)?;
    canvas.0.present()
}
