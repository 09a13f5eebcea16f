//! Why a file cannot be read as a summary.

use std::path::PathBuf;

use crate::formats::question::{NEWEST_VERSION, QuestionFlaw};
use crate::sim::{MAX_GAMES, Shard};
use crate::storage::FileError;
use crate::text::{excerpt, grouped, printable, printable_path};

/// A longer complaint of the JSON parser quotes much of the file, and is cut.
const MAX_COMPLAINT_BYTES: usize = 120;

#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {}", printable_path(.0), .1)]
    Content(PathBuf, SummaryError),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SummaryError {
    /// The file is sound JSON without a version, and so from another program.
    #[error("{}", not_a_summary(.0))]
    Foreign(serde_json::Error),
    /// The file is no JSON, or has a version but not the keys and values of a summary.
    #[error("{}", not_a_summary(.0))]
    Malformed(serde_json::Error),
    #[error(
        "its format version is {0}, and this ttt-stats knows versions up to {NEWEST_VERSION}\n  \
         Read it with a newer ttt-stats."
    )]
    Version(u64),
    #[error("{0}\n  The file was changed after it was written. Use the original, or run again.")]
    Inconsistent(#[from] Inconsistency),
}

/// What is wrong with a file that has the keys of a summary.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Inconsistency {
    #[error(transparent)]
    Question(#[from] QuestionFlaw),
    #[error("{} is not {expected}", excerpt(found))]
    UnknownValue {
        found: String,
        expected: &'static str,
    },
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
}

fn not_a_summary(error: &serde_json::Error) -> String {
    format!(
        "it is not a summary of games: {}\n  \
         Give the statistics.json that `ttt-stats run` or `merge` wrote.",
        short_complaint(error)
    )
}

/// What the JSON parser has to say, short and safe to print.
pub(in crate::formats) fn short_complaint(error: &serde_json::Error) -> String {
    let complaint = error.to_string();
    if complaint.len() <= MAX_COMPLAINT_BYTES {
        printable(&complaint)
    } else {
        format!("{} at line {}", excerpt(&complaint), error.line())
    }
}
