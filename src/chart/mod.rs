//! Charts, as the bytes of a PNG, SVG or PDF file.

mod axis;
mod canvas;
mod columns;
mod font;
mod heat_map;
mod legend;
mod level_bars;
mod pdf;
mod picture;
mod plot;
mod raster;
mod style;
mod subject;

pub(crate) use crate::chart_options::{ChartKind, ChartOptions};
pub(crate) use picture::draw;
pub(crate) use raster::is_own_png;
pub(crate) use subject::Subject;
