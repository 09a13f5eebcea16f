//! Which opening field wins most in tic-tac-toe and its N x N relatives?
//!
//! - [`Game`] is one game on any board up to 10x10, to play move by move, save and load.
//! - [`simulate`] plays two bots against each other from every opening.
//! - [`exact_odds`] computes what that simulation would converge to, up to 4x4.
//! - [`Bot`] is all that a bot of your own needs for both.
//!
//! ```
//! use ttt_stats::{Hard, Rules, exact_odds, simulate};
//!
//! let centre = 4;
//! let exact = exact_odds(Rules::default(), &Hard, &Hard)?[centre];
//! assert!((exact.win - 0.3).abs() < 1e-12);
//!
//! let sampled = simulate(Rules::default(), &Hard, &Hard, 10_000, 42)?[centre];
//! assert!((2_800..3_200).contains(&sampled.wins));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accounts;
mod bot;
mod chart;
mod cli;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod records;
mod report;
mod rules;
mod sim;
mod solve;
mod stats;
mod storage;
mod stream;
mod text;

pub use bot::{Bot, BotError, Easy, Hard};
#[doc(hidden)]
pub use cli::run_command_line;
pub use game::{Game, LoadError, MoveError, Progress, SaveError, StatusCode};
pub use rules::{Field, FieldSet, Player, Position, Rules, RulesError};
pub use sim::simulate;
pub use solve::{ExactError, Odds, exact_odds};
pub use stats::Tally;
