//! The chart, as the bytes of a PNG or SVG file.

mod bars;
mod canvas;
mod font;
mod heat_map;
mod picture;
mod raster;
mod style;

pub(crate) use picture::{ChartError, ImageFormat, draw};
pub(crate) use raster::is_own_png;
