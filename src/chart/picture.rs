//! The whole picture: heading, verdict, plot and footnote.

use std::path::Path;

use plotters::prelude::{IntoDrawingArea, SVGBackend, WHITE};

use super::canvas::{Canvas, Drawn};
use super::style::{HEIGHT, MARGIN, Text, WIDTH};
use super::{bars, font, heat_map, raster};
use crate::analysis::{Analysis, Metric};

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
#[error("the chart could not be drawn: {0}")]
pub(crate) struct ChartError(String);

pub(crate) fn draw(analysis: &Analysis, footnote: &str, format: ImageFormat) -> Result<Vec<u8>, ChartError> {
    let mut svg = String::new();
    draw_svg(analysis, footnote, &mut svg).map_err(|error| ChartError(error.to_string()))?;
    match format {
        ImageFormat::Svg => Ok(svg.into_bytes()),
        ImageFormat::Png => raster::to_png(&svg).map_err(|error| ChartError(error.to_string())),
    }
}

fn draw_svg(analysis: &Analysis, footnote: &str, svg: &mut String) -> Drawn {
    let canvas = Canvas(SVGBackend::with_string(svg, (WIDTH as u32, HEIGHT as u32)).into_drawing_area());
    canvas.0.fill(&WHITE)?;
    let heading = match analysis.metric {
        Metric::Wins => "Which start field wins most?",
        Metric::Score => "Which start field scores best?",
        Metric::Unbeaten => "Which start field loses least?",
    };
    let full_width = WIDTH - 2 * MARGIN;
    canvas.text(heading, (MARGIN, 40), Text::HEADING)?;
    canvas.paragraph(&analysis.verdict(), (MARGIN, 74), full_width, Text::SUBTITLE)?;
    if analysis.board.field_count() <= MOST_BARS {
        bars::draw(&canvas, analysis)?;
    } else {
        heat_map::draw(&canvas, analysis)?;
    }
    canvas.text(&font::shortened(footnote, Text::NOTE, full_width), (MARGIN, HEIGHT - 24), Text::NOTE)?;
    canvas.0.present()
}
