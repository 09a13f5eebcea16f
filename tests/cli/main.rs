//! The program, run as a user runs it.

mod chart;
mod check;
mod classes;
mod columns;
mod compare;
mod course;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod engines;
mod exact;
#[cfg(unix)]
mod faults;
mod menu;
mod naive;
mod play;
mod plot;
#[cfg(unix)]
mod resume;
#[cfg(unix)]
mod resume_engines;
mod rows;
mod run;
mod sandbox;
mod shards;
mod spellings;
