//! The one sentence that a teacher hands back to a student.

use crate::check::{Entry, EntryOutcome, Fit, INCOMPLETE_ID, Judgement, Sought, TOO_REGULAR_ID};
use crate::text::first_line;

/// Tells a student what came of the submission, and what to do.
pub(super) fn feedback(entry: &Entry, sought: Sought) -> String {
    match &entry.outcome {
        EntryOutcome::Judged(judgement) => match judgement {
            Judgement::Rows { fit, .. } => feedback_on_rows(fit),
            Judgement::Moves(audit) => audit.feedback(),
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

fn feedback_on_rows(fit: &Fit) -> String {
    const DOES_NOT_FIT: &str = "Your results do not fit a correct program";
    if fit.fits() {
        return "Your results fit a correct program, though counts cannot rule out every mistake."
            .to_owned();
    }
    let Some(cause) = fit.diagnosis.causes.first() else {
        return format!(
            "{DOES_NOT_FIT}, and the counts do not tell why; \
             `ttt-stats check --moves` on a log of your games shows the faulty board."
        );
    };
    let link = match cause.id {
        // These two describe the file, where the others guess at the program.
        INCOMPLETE_ID | TOO_REGULAR_ID => "because",
        _ if fit.diagnosis.is_clear => "and the best guess is that",
        _ => "and one guess is that",
    };
    format!(
        "{DOES_NOT_FIT}, {link} {}: {}.",
        cause.description, cause.remedy
    )
}
