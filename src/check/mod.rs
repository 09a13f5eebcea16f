//! Could a file have come from a correct program, and if not, what went wrong?

mod examiner;
mod fit;
mod mistakes;
mod model;
mod programs;

pub(crate) use examiner::Examiner;
pub(crate) use fit::Fit;
pub(crate) use model::FALSE_ALARMS;
