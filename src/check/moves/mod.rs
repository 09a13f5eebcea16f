//! Judges a log of moves by the rules and by the candidates of the bots, and shows each fault.
//!
//! 1. The `referee` follows every game, and all its `repeats` at once.
//!    `functions` goes through the calls that course.c has logged.
//!    Each `situation` in which a fault could happen is a *chance*, and one in which it did is a *case*.
//! 2. The `evidence` on each kind of `fault` keeps its simplest case, and samples of the cases and of
//!    the other chances. A `circumstance` describes when a case happens, and a `response` what is done,
//!    such as following a `habit`. Those that are unlikely by chance make the `pattern`.
//! 3. `choices` tests whether the moves among equal candidates are uniform: by habits, by the
//!    `board_counts`, and by a search for a `false_threat`.
//! 4. `wording` puts all that into sentences. The `mishaps` of a function, such as a crash, and the
//!    `numbers` of a generator need no pattern, and word their own faults.
//! 5. `judge` puts the [`Audit`] together.

mod audit;
mod board_counts;
mod choices;
mod circumstance;
mod evidence;
mod false_threat;
mod fault;
mod functions;
mod habit;
mod judge;
mod mishaps;
mod numbers;
mod pattern;
mod referee;
mod repeats;
mod response;
mod situation;
mod wording;

pub(crate) use audit::{Audit, AuditDocument, Grade};
pub(crate) use fault::Fault;
pub(crate) use judge::judge;
