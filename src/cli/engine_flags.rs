//! The flags for engines, and the engines that `run` and `play` make from them.

use std::fs::OpenOptions;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::output;
use super::values::{self, Seat};
use crate::engines::{Engine, EngineLog, USUAL_WIN};
use crate::rules::{PerPlayer, Player, Rules};
use crate::storage::FileError;
use crate::text::printable_path;

/// The flags that concern only engines.
#[derive(Args)]
pub(super) struct EngineFlags {
    /// The seconds that an engine is told to take for a move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = values::move_time)]
    move_time: Duration,
    /// Write all lines to and from the engines, and their standard error, into this file
    #[arg(long, value_name = "FILE")]
    pub(super) engine_log: Option<PathBuf>,
}

/// What becomes of the lines that the log's file holds already.
#[derive(Clone, Copy)]
pub(super) enum EarlierLog {
    Replaced,
    /// The games go on from earlier ones, and so does the log.
    Continued,
}

/// The engines of a run or a game. Their processes start with their first moves.
pub(super) struct SeatedEngines {
    pub(super) by_side: PerPlayer<Option<Engine>>,
    log: Option<OpenLog>,
}

struct OpenLog {
    path: PathBuf,
    log: Arc<EngineLog>,
}

impl EngineFlags {
    /// Makes the engines that `seats` name, opens their log, and tells the user what they need.
    pub(super) fn seat_engines(
        &self,
        seats: PerPlayer<Option<&Seat>>,
        rules: Rules,
        earlier_log: EarlierLog,
    ) -> Result<SeatedEngines, FileError> {
        let mut by_side = seats.map(|seat| seat?.engine(self.move_time));
        if by_side.x.is_none() && by_side.o.is_none() {
            if self.engine_log.is_some() {
                output::note("no engine plays, so --engine-log writes nothing");
            }
            return Ok(SeatedEngines { by_side, log: None });
        }
        let log = match &self.engine_log {
            Some(path) => Some(open_log(path, earlier_log)?),
            None => None,
        };
        for side in [Player::X, Player::O] {
            if let Some(engine) = &mut by_side[side]
                && let Some(open) = &log
            {
                engine.log_into(Arc::clone(&open.log), side);
            }
        }
        if rules.win() != USUAL_WIN {
            output::note(format!(
                "to play {} in a line, an engine must know `INFO win`\n  \
                 Public engines play five whatever they are told: give them --size 15 --win 5.",
                rules.win()
            ));
        }
        Ok(SeatedEngines { by_side, log })
    }
}

impl SeatedEngines {
    pub(super) fn has_engine(&self) -> bool {
        self.by_side.x.is_some() || self.by_side.o.is_some()
    }

    /// Warns if a write to the log has failed. The games are sound all the same.
    pub(super) fn warn_of_broken_log(&self) {
        if let Some(open) = &self.log
            && let Some(error) = open.log.write_error()
        {
            let path = printable_path(&open.path);
            output::warning(format!("the log in {path} is cut off: {error}"));
        }
    }
}

/// Unlike our other files, the log is written in place, so that it can be read while it grows.
fn open_log(path: &Path, earlier_log: EarlierLog) -> Result<OpenLog, FileError> {
    let mut options = OpenOptions::new();
    match earlier_log {
        EarlierLog::Replaced => options.write(true).truncate(true),
        EarlierLog::Continued => options.append(true),
    };
    let file = options.create(true).open(path);
    let file = file.map_err(|cause| FileError::writing(path, cause))?;
    Ok(OpenLog {
        path: path.to_owned(),
        log: Arc::new(EngineLog::new(file)),
    })
}
