//! Charts, as the bytes of a PNG, SVG or PDF file.
//!
//! A chart is made in three steps:
//! 1. A [`Subject`] holds the answers to show. `picture` chooses the kind of plot, and `page` and
//!    `frame` lay out the texts around it.
//! 2. Plotters draws `columns`, `rows` or a `heat_map`, each as series in a `plot`. Our `backend`
//!    records the shapes as a `drawing`.
//! 3. `encode` writes the drawing in the format that was asked for.

mod axis;
mod backend;
mod bars;
mod board;
mod canvas;
mod captions;
mod columns;
mod drawing;
mod encode;
mod frame;
mod games;
mod geometry;
mod heat_cells;
mod heat_map;
mod legend;
mod legend_entries;
mod line_map;
mod page;
mod palette;
mod picture;
mod plot;
mod rows;
mod ruler;
mod small_board;
mod subject;
mod text;
mod value_cells;

pub(crate) use encode::is_own_png;
pub(crate) use subject::Subject;
