//! Rows and logs state no settings. Those of our own are in the summary that lies beside them.

use std::path::{Path, PathBuf};

use crate::experiment::Results;
use crate::formats::document;
use crate::rules::{Board, TypedField};
use crate::text::printable_path;

/// A run that a file may be of. It is, if it has the same counts.
pub(super) struct RunBeside {
    summary: PathBuf,
    pub(super) results: Results,
}

impl RunBeside {
    /// The runs of these `summaries`, but for those of another `board` or other moves `from` than
    /// the user has stated.
    pub(super) fn among(
        summaries: Vec<PathBuf>,
        board: Option<Board>,
        from: &[TypedField],
    ) -> Vec<Self> {
        summaries
            .into_iter()
            .filter_map(Self::open)
            .filter(|run| {
                let openings = run.results.setup.openings();
                board.is_none_or(|board| board == openings.board()) && openings.agree_with(from)
            })
            .collect()
    }

    fn open(summary: PathBuf) -> Option<Self> {
        // Opening a pipe would wait for ever.
        if !summary.is_file() {
            return None;
        }
        let results = document::run_in(&summary)?;
        Some(Self { summary, results })
    }

    /// Tells the user where the settings of the file `name` come from.
    pub(super) fn note(&self, name: &Path) -> String {
        format!(
            "{} has the counts of {}, so that gives its question and bots where no flag does",
            printable_path(name),
            printable_path(&self.summary)
        )
    }
}
