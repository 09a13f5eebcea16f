//! `Folder`: where a run writes, and which files.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::note::Note;
use super::paths::Paths;
#[cfg(feature = "chart")]
use crate::chart_options::{ChartFile, ChartOptions};
use crate::experiment::Outputs;

/// A folder for statistics.txt, statistics.json and, with the feature `chart`, statistics.png, as
/// `ttt-stats run` writes them.
///
/// An earlier file is replaced only if it is of ttt-stats and can be made again, or is of the run
/// that is resumed. Any other is kept as a `.bak` file, such as one of another bot of your own. So
/// is a summary of the master bot's games, or of more than ten times the games.
#[derive(Clone)]
#[must_use]
pub struct Folder {
    pub(super) paths: Paths,
    pub(crate) outputs: Outputs,
    /// Passes a note on to the user.
    pub(crate) notify: Arc<dyn Fn(Note) + Send + Sync>,
    /// Gives the time by which progress is saved. Tests bring their own, so they need not wait.
    pub(super) clock: Arc<dyn Fn() -> Instant + Send + Sync>,
}

impl Folder {
    /// The folder is created when it is needed.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            paths: Paths {
                folder: path.as_ref().to_owned(),
            },
            outputs: Outputs::default(),
            notify: Arc::new(|_| {}),
            clock: Arc::new(Instant::now),
        }
    }

    /// Whether to write statistics.txt, which takes 4 or 5 bytes a game.
    pub fn rows(mut self, rows: bool) -> Self {
        self.outputs.has_rows = rows;
        self
    }

    /// Draws the chart by these options, into a .png, .svg or .pdf file in place of statistics.png.
    #[cfg(feature = "chart")]
    pub fn chart(mut self, path: impl AsRef<Path>, options: ChartOptions) -> Self {
        self.outputs.has_chart = true;
        self.outputs.chart = ChartFile::new(Some(path.as_ref().to_owned()), options);
        self
    }

    /// Draws no chart, as `ttt-stats run --no-chart`.
    pub fn without_chart(mut self) -> Self {
        self.outputs.has_chart = false;
        self
    }
}

impl fmt::Debug for Folder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Folder")
            .field("path", &self.paths.folder)
            .field("outputs", &self.outputs)
            .finish_non_exhaustive()
    }
}
