//! The flags for engines, and the engines that `run` and `play` make from them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::apart::{self, Role};
use super::engine_log::{self, LoggedGames};
use super::output;
use super::values::{self, Seat};
use crate::diagnostic::Diagnostic;
use crate::engines::{Engine, EngineLog, USUAL_WIN};
use crate::rules::{PerPlayer, Player, Rules};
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

/// The engines of a run or a game. Their processes start with their first moves.
pub(super) struct SeatedEngines {
    pub(super) by_side: PerPlayer<Option<Engine>>,
    log: Option<NamedLog>,
}

struct NamedLog {
    path: PathBuf,
    log: Arc<EngineLog>,
}

impl EngineFlags {
    /// Makes the engines that `seats` name, gives them their log, and tells the user what they
    /// need. `out_dir` is the folder of a run, which need not exist yet.
    pub(super) fn seat_engines(
        &self,
        seats: PerPlayer<Option<&Seat>>,
        rules: Rules,
        games: LoggedGames,
        out_dir: Option<&Path>,
    ) -> Result<SeatedEngines, Diagnostic> {
        let mut by_side = seats.map(|seat| seat?.engine(self.move_time));
        if by_side.x.is_none() && by_side.o.is_none() {
            if self.engine_log.is_some() {
                output::note("no engine plays, so --engine-log writes nothing");
            }
            return Ok(SeatedEngines { by_side, log: None });
        }
        let mut log = None;
        if let Some(path) = &self.engine_log {
            apart::check(&[path], &files_of(&by_side), Role::OfAnEngine)?;
            engine_log::check(path, out_dir)?;
            let shared = Arc::new(engine_log::at(path.clone(), games));
            for side in [Player::X, Player::O] {
                if let Some(engine) = &mut by_side[side] {
                    engine.log_into(Arc::clone(&shared), side);
                }
            }
            log = Some(NamedLog {
                path: path.clone(),
                log: shared,
            });
        }
        if rules.win() != USUAL_WIN {
            let note = format!(
                "to play {} in a line, an engine must know `INFO win`",
                rules.win()
            );
            output::note(Diagnostic::new(note).remedy(
                "Public engines play five whatever they are told: give them --size 15 --win 5.",
            ));
        }
        Ok(SeatedEngines { by_side, log })
    }
}

impl SeatedEngines {
    pub(super) fn has_engine(&self) -> bool {
        self.by_side.x.is_some() || self.by_side.o.is_some()
    }

    /// Refuses any of the `outputs` that is a file of an engine.
    pub(super) fn check_apart(&self, outputs: &[PathBuf]) -> Result<(), Diagnostic> {
        apart::check(outputs, &files_of(&self.by_side), Role::OfAnEngine)
    }

    /// Warns if a write to the log has failed. The games are sound all the same.
    pub(super) fn warn_of_broken_log(&self) {
        if let Some(named) = &self.log
            && let Some(error) = named.log.write_error()
        {
            let path = printable_path(&named.path);
            output::warning(format!("the log in {path} is cut off: {error}"));
        }
    }
}

fn files_of(engines: &PerPlayer<Option<Engine>>) -> Vec<PathBuf> {
    let engines = [&engines.x, &engines.o].into_iter().flatten();
    engines.flat_map(Engine::files).collect()
}
