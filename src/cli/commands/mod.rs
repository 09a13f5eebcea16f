//! The commands. Each checks its arguments, calls the library, and prints the result.

mod assumptions;
mod check;
mod check_rows;
mod exact;
mod harness;
mod input;
mod interactive;
mod manual;
mod merge;
mod moves;
mod plot;
mod replay;
mod run;
mod run_beside;
mod solve;

pub(super) use check::check;
pub(super) use exact::exact;
pub(super) use harness::harness;
pub(super) use interactive::{menu, play};
pub(super) use manual::{completions, man};
pub(super) use merge::merge;
pub(super) use plot::plot;
pub(super) use replay::replay;
pub(super) use run::run;
pub(super) use solve::solve;
