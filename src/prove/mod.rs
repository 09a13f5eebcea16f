//! Proves what each start field is worth under perfect play.
//!
//! A value follows from two *claims*: that the player who takes the field can force a win, and that
//! its opponent can. The player of whom a claim speaks is its *attacker*, and the other its
//! *defender*. If both claims are false, the field is a draw.
//!
//! | file | its job |
//! | --- | --- |
//! | `schedule`, `claim` | share the time and the memory among the claims, and draw the conclusions |
//! | `board`, `pruning` | the real game, and the moves that need no search |
//! | `search`, `ordering` | proof-number search of the real game, which can settle any claim |
//! | `relaxed`, `needs`, `pairing` | a simpler game, which refutes most false claims much sooner |
//! | `table`, `layout`, `set`, `work` | what both searches are built on |
//!
//! Each rule that leaves out a move says why that is sound. Where a line must have exactly its
//! length, a mark can hurt its owner. So no rule of the real game assumes that a move is better than
//! none.

mod board;
mod claim;
mod layout;
mod needs;
mod ordering;
mod pairing;
mod proof;
mod pruning;
mod relaxed;
mod schedule;
mod search;
mod set;
mod table;
mod work;
#[cfg(test)]
mod zone_tests;

#[cfg(feature = "chart")]
pub(crate) use proof::Proofs;
pub use proof::{Proof, Value};
#[cfg(feature = "cli")]
pub(crate) use schedule::solve_until;
pub use schedule::{Limits, solve};
