//! Reads a table whose records are games, as `run --moves` or any other program writes it.
//!
//! A game is its fields as played, perhaps with X's result and with further columns beside them. The
//! head decides the `choice` of a `layout`, and the first games decide the `numbering`. A faulty program
//! may play anything, so every number is handed on for a referee to judge. But first the `forms` of those
//! games, and a trial by the rules, must leave no `doubts` that the log has been understood.
//!
//! The log of course.c, the `harness`, needs none of that. It also has the `calls` of a student's functions.

mod calls;
mod choice;
mod doubts;
mod fast_path;
#[cfg(test)]
mod fast_path_tests;
mod forms;
mod game;
mod harness;
mod layout;
mod margins;
mod numbered_header;
mod numbering;
mod read;
mod results;
mod spelling;

pub(crate) use calls::{Call, Function, Mishap};
pub(crate) use game::{LoggedGame, StatedResult, field_numbered};
pub(crate) use harness::spelled;
pub(crate) use read::MoveLog;
pub(crate) use results::{LogResults, has_counts_of, read_results};
