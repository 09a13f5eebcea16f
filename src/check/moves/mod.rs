//! Judges a log of moves by the rules and by the candidates of the bots, and shows each fault.
//!
//! 1. The `referee` follows every game. Each `situation` in which a fault could happen is a
//!    *chance*, and one in which it did is a *case*.
//! 2. The `evidence` on each kind of `fault` keeps its simplest case, what all cases share, and a
//!    sample of the other chances. A `circumstance` describes when a case happens, and a `habit`
//!    what is played. Those that are unlikely by chance make the `pattern`.
//! 3. `choices` tests whether the moves among equal candidates are uniform: by habits, by the
//!    `board_counts`, and by a search for a `false_threat`.
//! 4. `wording` puts all that into sentences for the [`Audit`].

mod audit;
mod board_counts;
mod choices;
mod circumstance;
mod evidence;
mod false_threat;
mod fault;
mod habit;
mod pattern;
mod referee;
mod situation;
mod wording;

pub(crate) use audit::{Audit, AuditDocument};
pub(crate) use fault::{Example, Fault};
pub(crate) use referee::judge;
