//! Which opening field wins most in tic-tac-toe and its relatives up to 15x15?
//!
//! - An [`Experiment`] lets two bots play from every opening and gives the [`Results`]. A
//!   [`Folder`] runs it and writes the files of `ttt-stats run`.
//! - A [`Question`] asks the same of any position, or of some fields only.
//! - [`exact_odds`] computes what it would converge to, on boards of up to 16 fields.
//! - [`Bot`] is all that a bot of your own needs for both.
//! - [`solve`] proves what each start field is worth under perfect play, and [`solve_best`] who wins.
//! - [`Game`] is one game on any board, to play move by move, save and load.
//!
//! ```
//! use ttt_stats::{Experiment, Hard, Rules, exact_odds};
//!
//! let centre = 4;
//! let exact = exact_odds(Rules::default(), &Hard, &Hard)?[centre];
//! assert!((exact.win - 0.3).abs() < 1e-12);
//!
//! let results = Experiment::new(Rules::default(), &Hard, &Hard).games(10_000).seed(42).run()?;
//! assert!((2_800..3_200).contains(&results.tallies()[centre].wins));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The feature `chart` adds charts, and `cli` the program. Both are on by default.

// A dependency that only tests use belongs among the dev-dependencies.
#![cfg_attr(all(feature = "cli", not(test)), deny(unused_crate_dependencies))]

#[cfg(feature = "cli")]
mod accounts;
mod analysis;
#[cfg(feature = "chart")]
mod answer;
mod bots;
mod cancellation;
#[cfg(feature = "chart")]
mod chart;
mod chart_options;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
mod engines;
mod experiment;
mod folder;
mod formats;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod odds;
mod order;
mod prove;
#[cfg(feature = "chart")]
mod render;
mod rules;
mod sim;
mod storage;
mod text;

pub use analysis::{Class, Estimate, Metric, Stop};
pub use bots::{Bot, BotError, Easy, Expert, Hard, Master, Perfect};
#[cfg(feature = "chart")]
pub use chart_options::{ChartError, ChartKind, ChartOptions, ImageFormat};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use experiment::{Experiment, Results, RunError, RunProgress, simulate};
pub use folder::{Folder, FolderError, ResumeError, WriteError};
pub use game::{Game, LoadError, MoveError, Progress, SaveError, StatusCode};
pub use odds::{ExactError, Odds, exact_odds, exact_odds_of};
pub use prove::{Limits, Proof, Solution, Value, solve, solve_best};
pub use rules::{
    Field, FieldSet, Fields, Outcome, Player, Position, Question, QuestionError, Rules, RulesError,
};
pub use sim::Tally;
