//! Could a file have come from a correct program, and if not, what went wrong?

mod batch;
mod behaviour;
mod examiner;
mod fit;
mod habits;
mod house_rules;
mod mistakes;
mod model;
mod suspects;
mod symptoms;
mod test;

pub(crate) use batch::{Batch, files_in, is_submission};
pub(crate) use examiner::{Checker, Expectation};
pub(crate) use fit::{Cause, Fit};
