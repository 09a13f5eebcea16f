//! Proves what each start field is worth under perfect play.
//!
//! A value follows from two *claims*: that the player who takes the field can force a win, and that
//! its opponent can. The player of whom a claim speaks is its *attacker*, and the other its
//! *defender*. If both claims are false, the field is a draw.
//!
//! | file | its job |
//! | --- | --- |
//! | `solve`, `schedule` | share the time and the memory among the jobs |
//! | `job`, `claim`, `line` | what a job can be, and what it finds |
//! | `findings`, `proof` | the conclusions, for each field and for the position |
//! | `search`, `searched`, `node`, `numbers`, `move_lists` | proof-number search of the real game, which can settle any claim |
//! | `pruning`, `threat_run`, `zones`, `mirrors` | the moves that need no search |
//! | `relaxed`, `needs`, `pairing` | a simpler game, which refutes most false claims much sooner |
//! | `ordering`, `tuning`, `danger` | guesses, which only steer the searches |
//! | `table`, `layout`, `work` | what both searches are built on |
//!
//! Each rule that leaves out a move says why that is sound. Where a line must have exactly its
//! length, a mark can hurt its owner. So no rule of the real game assumes that a move is better than
//! none.

mod claim;
mod danger;
mod findings;
mod job;
mod layout;
mod line;
mod mirrors;
mod move_lists;
mod needs;
mod node;
mod numbers;
mod ordering;
mod pairing;
mod proof;
mod pruning;
mod relaxed;
#[cfg(test)]
mod relaxed_zone_tests;
mod schedule;
mod search;
mod searched;
mod solve;
mod table;
mod threat_run;
mod tuning;
#[cfg(test)]
mod win_zone_tests;
mod work;
mod zones;

#[cfg(feature = "cli")]
pub(crate) use line::Refuted;
#[cfg(feature = "cli")]
pub(crate) use proof::ProofGoal;
#[cfg(feature = "chart")]
pub(crate) use proof::Proofs;
pub use proof::{Proof, Solution, Value};
#[cfg(feature = "cli")]
pub(crate) use solve::solve_on;
pub use solve::{Limits, solve, solve_best};
