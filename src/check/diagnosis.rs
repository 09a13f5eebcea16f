//! What `check` tells the user about the mistakes that a program has, or may have.

use serde::Serialize;

use crate::text::capitalised;

pub(super) const INCOMPLETE_ID: &str = "incomplete";
pub(super) const TOO_REGULAR_ID: &str = "too-regular";

/// The mistakes that would explain why a file does not fit.
#[derive(Default)]
pub(crate) struct Diagnosis {
    /// The likeliest cause comes first. The list is empty if no known mistake explains the file.
    pub(crate) causes: Vec<Cause>,
    /// Whether the first cause is far likelier than any other explanation.
    pub(crate) is_clear: bool,
}

impl Diagnosis {
    /// A diagnosis with one cause that is beyond doubt.
    pub(super) fn clear(cause: Cause) -> Self {
        Self {
            causes: vec![cause],
            is_clear: true,
        }
    }

    /// A diagnosis with causes that are only possible.
    pub(super) fn unclear(causes: Vec<Cause>) -> Self {
        Self {
            causes,
            is_clear: false,
        }
    }
}

/// A mistake that would explain a file.
#[derive(Clone)]
pub(crate) struct Cause {
    /// Names the mistake for scripts, so it must never change.
    pub(crate) id: &'static str,
    /// Says what is wrong, as a part of a sentence.
    pub(crate) description: String,
    /// Says how to mend it, as a part of a sentence.
    pub(crate) remedy: String,
}

impl Cause {
    pub(super) fn new(id: &'static str, description: &str, remedy: &str) -> Self {
        Self {
            id,
            description: description.to_owned(),
            remedy: remedy.to_owned(),
        }
    }

    /// Whether it states a fact about the file, where other causes infer one about the program.
    pub(crate) fn describes_the_file(&self) -> bool {
        matches!(self.id, INCOMPLETE_ID | TOO_REGULAR_ID)
    }

    /// A sentence that says what is wrong and how to mend it.
    pub(crate) fn text(&self) -> String {
        format!("{}: {}.", capitalised(&self.description), self.remedy)
    }
}

/// A mistake that a program may have although its file fits.
#[derive(Clone, Serialize)]
pub(crate) struct NotRuledOut {
    /// Says in words what the mistake is.
    pub(crate) mistake: String,
    /// About how many games per field would show the mistake. This is not known if the mistake is
    /// not modelled for the board and the bots, or is too slight to show in a simulation.
    pub(crate) games_needed: Option<u64>,
}
