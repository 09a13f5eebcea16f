//! The program, run as a user runs it.

mod chart;
mod check;
mod classes;
mod columns;
mod compare;
mod course;
#[cfg(unix)]
mod docs;
mod drawing;
#[cfg(unix)]
mod engines;
mod exact;
#[cfg(unix)]
mod faults;
#[allow(dead_code)]
mod inputs;
mod menu;
mod naive;
mod play;
mod plot;
#[cfg(unix)]
mod resume;
mod rows;
mod run;
#[allow(dead_code)]
mod sandbox;
mod shards;
mod spellings;
