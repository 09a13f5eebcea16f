//! Charts, as the bytes of a PNG, SVG or PDF file.
//!
//! A chart is made in three steps:
//! 1. A [`Subject`] says what it is about. `picture` chooses the kind of plot, and `page` and
//!    `frame` lay out the texts around it. Proven values have a plot of their own, in `proofs`.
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
mod geometry;
mod heat_cells;
mod heat_map;
mod legend;
mod legend_entries;
mod page;
mod palette;
mod picture;
mod plot;
#[cfg(feature = "cli")]
mod proofs;
mod rows;
mod ruler;
mod small_board;
mod subject;
mod text;

pub(crate) use encode::is_own_png;
pub(crate) use page::Drawable;
pub(crate) use subject::Subject;
