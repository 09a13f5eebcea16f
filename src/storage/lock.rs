//! Locks between processes.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use super::error::FileError;
use crate::cancellation::Cancellation;

const MAX_WAIT: Duration = Duration::from_secs(20);

/// Keeps other processes waiting until it is dropped.
pub(crate) struct Lock {
    _held: File,
}

impl Lock {
    /// Locks a file kept for the purpose: a lock on a data file is lost when that is replaced.
    /// None where the file system has no locks.
    pub(crate) fn on_file(path: &Path) -> Result<Option<Self>, FileError> {
        let opened = OpenOptions::new()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path);
        let file = opened.map_err(|cause| FileError::writing(path, cause))?;
        Ok(file.lock().ok().map(|()| Self { _held: file }))
    }

    /// Locks a folder without putting a file into it, where the platform allows that. The wait is
    /// limited, since the holder may be our own parent, as in `flock . ttt-stats run`.
    pub(crate) fn on_folder(path: &Path, cancellation: &Cancellation<'_>) -> Option<Self> {
        let (folder, start) = (File::open(path).ok()?, Instant::now());
        loop {
            match folder.try_lock() {
                Err(TryLockError::WouldBlock)
                    if start.elapsed() < MAX_WAIT && !cancellation.is_requested() =>
                {
                    std::thread::sleep(Duration::from_millis(2));
                }
                result => return result.ok().map(|()| Self { _held: folder }),
            }
        }
    }
}
