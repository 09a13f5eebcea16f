//! All the settings of a run into a folder: its games, and the files that it is to write.

use std::path::PathBuf;

use super::goal::Stage;
use crate::chart_options::ChartFile;

/// What a run into a folder is to do. A progress file stores it.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) stage: Stage,
    pub(crate) outputs: Outputs,
    /// The checksum of the finished run that this one takes further. That run's summary needs no
    /// backup, because its games are among the new ones.
    pub(crate) continues: Option<u64>,
}

impl Plan {
    pub(crate) fn writes_rows(&self) -> bool {
        self.outputs.has_rows && self.stage.goal.shard.is_none()
    }

    pub(crate) fn draws_chart(&self) -> bool {
        self.outputs.has_chart && self.stage.goal.shard.is_none()
    }

    /// Whether a game is of no use without its moves. A bot's game can be played again for the
    /// moves file, but an engine may play another.
    pub(crate) fn needs_spooled_moves(&self) -> bool {
        self.outputs.moves.is_some() && self.stage.results.setup.has_engine()
    }
}

/// The files that a run writes besides its summary. A shard writes neither rows nor a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outputs {
    pub(crate) has_rows: bool,
    pub(crate) has_chart: bool,
    pub(crate) chart: ChartFile,
    /// The file for the moves of every game.
    pub(crate) moves: Option<PathBuf>,
}

impl Default for Outputs {
    fn default() -> Self {
        Self {
            has_rows: true,
            has_chart: cfg!(feature = "chart"),
            chart: ChartFile::default(),
            moves: None,
        }
    }
}
