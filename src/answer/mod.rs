//! The one kind of answer to a question, whichever command has found it.
//!
//! Games, exact odds and proofs are [`Evidence`]. An `Answer` says what that tells of each field,
//! and a `Comparison` sets several side by side. The sentence, the table and the chart take these.

#[cfg(feature = "cli")]
mod comparison;
mod evidence;
mod knowledge;

#[cfg(feature = "cli")]
pub(crate) use comparison::Comparison;
pub(crate) use evidence::Evidence;
#[cfg(feature = "cli")]
pub(crate) use evidence::{ExactOdds, Fractions};
pub(crate) use knowledge::Answer;
