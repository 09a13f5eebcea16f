//! What can be wrong with a file that is meant as one of our documents.

use crate::diagnostic::Diagnostic;
#[cfg(feature = "cli")]
use crate::rules::Openings;
use crate::rules::{Board, QuestionError, RulesError};
use crate::sim::{MAX_GAMES, Shard};
use crate::text::{excerpt, grouped, printable};

/// A longer complaint of the JSON parser quotes much of the file, and is cut.
const MAX_COMPLAINT_BYTES: usize = 120;

#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error("it is cut off or damaged: {}", short_complaint(.0))]
    Json(#[from] serde_json::Error),
    #[error("its format version is {found}, and this ttt-stats knows versions up to {newest}")]
    Version { found: u64, newest: u64 },
    #[error("its `version` is no number")]
    NoVersion,
    #[error("{} is not {expected}", excerpt(found))]
    UnknownValue {
        found: String,
        expected: &'static str,
    },

    #[error("`size`, `rows` and `columns` do not name one board")]
    Board,
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("`from` is impossible: {0}")]
    From(QuestionError),
    #[error("`player` is not the one to move after `from`")]
    Player,
    #[error("`fields` does not hold each field of the {0} board once")]
    NotEachField(Board),
    #[error("`fields` is impossible: {0}")]
    Fields(QuestionError),

    #[error("the tolerance is not from 0 to 100")]
    Tolerance,
    #[error("there are no games")]
    NoGames,
    #[error(
        "field {field} has more games than the limit of {}",
        grouped(MAX_GAMES)
    )]
    TooManyGames { field: usize },
    #[error("the wins, draws and losses of field {field} contradict its {games} games")]
    Counts { field: usize, games: u64 },
    #[error("`different_games` contradicts the games of field {field}")]
    DifferentGames { field: usize },
    #[error("there is no shard {0}")]
    NoSuchShard(Shard),
    #[error("the shard lacks its settings, its games or its draws")]
    IncompleteShard,
    #[error("the counts are not those of shard {shard} of {games} games")]
    ShardCounts { shard: Shard, games: u64 },

    /// Exact odds, proofs or a comparison contradict themselves in this way.
    #[cfg(feature = "cli")]
    #[error("{0}")]
    Contradiction(String),
}

impl From<Damage> for Diagnostic {
    fn from(damage: Damage) -> Self {
        let remedy = match damage {
            Damage::Version { .. } => "Read it with a newer ttt-stats.",
            Damage::Json(_) => "Give the file as ttt-stats wrote it, or write it again.",
            _ => "The file was changed after it was written. Use the original, or run again.",
        };
        Self::new(damage).remedy(remedy)
    }
}

/// Refuses a version that is not from 1 to `newest`.
pub(super) fn check_version(found: u64, newest: u64) -> Result<(), Damage> {
    if (1..=newest).contains(&found) {
        Ok(())
    } else {
        Err(Damage::Version { found, newest })
    }
}

/// Refuses `entries`, one for each start field, that `contradict` each other on mirror fields. One
/// field speaks for its whole class in the verdict and the chart, which would then belie the table.
#[cfg(feature = "cli")]
pub(super) fn check_mirrors_agree<T>(
    openings: &Openings,
    entries: &[T],
    what: &str,
    contradict: impl Fn(&T, &T) -> bool,
) -> Result<(), Damage> {
    let per_field = || openings.fields().iter().zip(entries);
    for (field, entry) in per_field() {
        let images = openings.mirror_images(field);
        for (image, other) in per_field() {
            if images.contains(image) && contradict(entry, other) {
                return Err(Damage::Contradiction(format!(
                    "fields {field} and {image} mirror each other, but differ in their {what}"
                )));
            }
        }
    }
    Ok(())
}

/// Parses the text of a key. `expected` says in the error what it should be.
pub(super) fn parsed<T>(
    text: &str,
    expected: &'static str,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Result<T, Damage> {
    parse(text).ok_or_else(|| Damage::UnknownValue {
        found: text.to_owned(),
        expected,
    })
}

/// The one of `choices` whose name is `text`.
pub(super) fn by_name<T: Copy>(
    text: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
    expected: &'static str,
) -> Result<T, Damage> {
    parsed(text, expected, |text| {
        choices.iter().copied().find(|&choice| name(choice) == text)
    })
}

/// What the JSON parser has to say, short and safe to print.
fn short_complaint(error: &serde_json::Error) -> String {
    let complaint = error.to_string();
    if complaint.len() <= MAX_COMPLAINT_BYTES {
        printable(&complaint)
    } else {
        format!("{} at line {}", excerpt(&complaint), error.line())
    }
}
