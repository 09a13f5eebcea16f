//! The few words that a teacher hands back to a student.

use crate::check::moves::Audit;
use crate::check::{Entry, EntryOutcome, Fit, Judgement, Sought};
use crate::text::{counted, first_line, listed};

/// Tells a student what came of the submission, and what to do.
pub(super) fn feedback(entry: &Entry, sought: Sought) -> String {
    match &entry.outcome {
        EntryOutcome::Judged(judgement) => match judgement {
            Judgement::Rows { fit, .. } => feedback_on_rows(fit),
            Judgement::Moves(audit) => feedback_on_log(audit),
            Judgement::OtherBoard { cause, .. } => cause.text(),
        },
        EntryOutcome::Unreadable(message) => format!(
            "Your submission could not be checked ({}); please hand in {}.",
            first_line(message),
            wanted_file(sought)
        ),
        EntryOutcome::Missing(message) => format!(
            "No file of games was found in your submission: {}; please hand in {}.",
            first_line(message),
            wanted_file(sought)
        ),
    }
}

fn wanted_file(sought: Sought) -> &'static str {
    match sought {
        Sought::Rows => {
            "one statistics.txt with a line per game: the start field, then 1 if X won, else 0"
        }
        Sought::Moves => "one moves.txt with a line per game: the fields as they were played",
    }
}

fn feedback_on_log(audit: &Audit) -> String {
    match audit.faults.first() {
        Some(fault) => match &fault.exhibit {
            Some(exhibit) => format!("{} {}", fault.text, exhibit.text),
            None => fault.text.clone(),
        },
        None if audit.tried.is_empty() => {
            format!("No fault was found in {}.", counted(audit.games(), "game"))
        }
        None => {
            let names = audit.tried.iter().map(|function| function.name());
            format!("Your {} are right.", listed(names))
        }
    }
}

fn feedback_on_rows(fit: &Fit) -> String {
    const DOES_NOT_FIT: &str = "Your results do not fit a correct program";
    if fit.fits() {
        return "Your results fit a correct program, though counts cannot rule out every mistake."
            .to_owned();
    }
    let way = fit.way_to_test();
    let Some(cause) = fit.diagnosis.causes.first() else {
        return format!("{DOES_NOT_FIT}, and the counts do not tell why; {way}.");
    };
    let finding = format!("{}: {}", cause.description, cause.remedy);
    if cause.describes_the_file() {
        format!("{DOES_NOT_FIT}, because {finding}.")
    } else {
        format!("{DOES_NOT_FIT}, and look as if {finding}. If that is not it, {way}.")
    }
}
