//! The file of `--engine-log`. Unlike our other files it is written in place, so that it can be
//! read while it grows.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use super::notes;
use crate::engines::EngineLog;
use crate::folder::{BackupReason, keep_as_backup};
use crate::storage::{self, FileError};

/// Whether the games go on from earlier ones, whose log then goes on too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoggedGames {
    New,
    Resumed,
}

/// Fails if the log at `path` could not be written, and changes nothing. `new_folder` is a folder
/// that the command will create before the first game.
pub(super) fn check(path: &Path, new_folder: Option<&Path>) -> Result<(), FileError> {
    if is_stream(path) {
        return Ok(());
    }
    storage::check_writable(path, new_folder)
}

/// The log at `path`. Its file is left alone until the first engine has started.
pub(super) fn at(path: PathBuf, games: LoggedGames) -> EngineLog {
    EngineLog::opened_by(move || {
        if let Some(reason) = reason_for_backup(&path, games) {
            keep_as_backup(&path, reason, &notes::print).map_err(io::Error::other)?;
        }
        OpenOptions::new().append(true).create(true).open(&path)
    })
}

fn reason_for_backup(path: &Path, games: LoggedGames) -> Option<BackupReason> {
    let has_content = path.metadata().is_ok_and(|metadata| metadata.len() > 0);
    if !has_content || is_stream(path) {
        return None;
    }
    if !File::open(path).is_ok_and(EngineLog::is_in) {
        return Some(BackupReason::Foreign);
    }
    (games == LoggedGames::New).then_some(BackupReason::Unrepeatable)
}

/// Whether `path` is a device, a pipe, or where our own output goes. Those are only added to.
fn is_stream(path: &Path) -> bool {
    let is_special = path.exists() && !path.is_file() && !path.is_dir();
    let mut outputs = ["/dev/stdout", "/dev/stderr"].into_iter().map(Path::new);
    is_special || outputs.any(|output| storage::is_same_place(path, output))
}
