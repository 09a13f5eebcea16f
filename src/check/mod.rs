//! Decides whether a file of results can have come from a correct program, and if not, what went
//! wrong.
//!
//! 1. A [`Checker`] works out the odds of the correct program, which are the `baseline`.
//! 2. `goodness_of_fit` tests the counts of the file against those odds.
//! 3. `mistakes` lists the known mistakes with their odds. `hypotheses` compares the file with
//!    these, to explain a file that does not fit, or to tell which mistakes a file that fits is too
//!    short to show.
//! 4. `symptoms` finds the mistakes that need no odds, such as missing games.
//!
//! The answer for such a file is a [`Fit`]. A log needs none of this, and is judged in `moves`.
//! `submissions` finds the files of a folder or a course, and a [`Batch`] holds a [`Judgement`] of
//! either kind for each.

mod baseline;
mod batch;
mod checker;
mod diagnosis;
mod distribution;
mod faulty_rules;
mod fit;
mod goodness_of_fit;
mod hypotheses;
mod judgement;
mod likelihood;
mod mistakes;
pub(crate) mod moves;
mod rates;
mod sought;
mod submissions;
mod symptoms;

pub(crate) use batch::{Batch, Entry, EntryOutcome, Status, Unit};
pub(crate) use checker::{Checker, Expectation};
pub(crate) use diagnosis::{Cause, Diagnosis};
pub(crate) use fit::Fit;
pub(crate) use judgement::{Examined, Judgement};
pub(crate) use mistakes::is_the_course;
pub(crate) use sought::Sought;
pub(crate) use submissions::{Choice, FolderListing, Handouts, Rereadable, Submission, choose};
