//! Locks between processes. Some file systems have none, and there the work goes on without.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[cfg(feature = "cli")]
use super::error::FileError;
use crate::cancellation::Cancellation;

const MAX_WAIT: Duration = Duration::from_secs(20);
const RETRY_AFTER: Duration = Duration::from_millis(2);
const MAX_NOTE_BYTES: u64 = 1024;

/// Keeps other processes waiting until it is dropped.
pub(crate) struct Lock {
    _held: File,
}

impl Lock {
    /// Locks a file that is kept for the purpose, because a lock on a data file is lost when that
    /// file is replaced. Returns None where the file system has no locks.
    #[cfg(feature = "cli")]
    pub(crate) fn on_file(path: &Path) -> Result<Option<Self>, FileError> {
        let file = open_or_create(path).map_err(|cause| FileError::writing(path, cause))?;
        match file.lock() {
            Ok(()) => Ok(Some(Self { _held: file })),
            Err(_) => Ok(None),
        }
    }

    /// Locks a folder without putting a file into it, where the platform allows that. The wait is
    /// limited, since the holder may be our own parent, as in `flock . ttt-stats run`.
    pub(crate) fn on_folder(path: &Path, cancellation: &Cancellation<'_>) -> Option<Self> {
        let folder = File::open(path).ok()?;
        let deadline = Instant::now() + MAX_WAIT;
        loop {
            match folder.try_lock() {
                Ok(()) => return Some(Self { _held: folder }),
                Err(TryLockError::Error(_)) => return None,
                Err(TryLockError::WouldBlock) => {}
            }
            if Instant::now() >= deadline || cancellation.is_requested() {
                return None;
            }
            std::thread::sleep(RETRY_AFTER);
        }
    }
}

/// A lock that nobody waits for, on a file that exists only while the lock is held.
///
/// A kill leaves the file but frees the lock, so the file alone keeps nobody out. It may hold a
/// note, which tells the next holder what the killed one has left undone.
pub(crate) struct LockFile {
    path: PathBuf,
    /// None if the file could not be created.
    file: Option<File>,
}

/// Another process holds the lock.
#[derive(Debug)]
pub(crate) struct AlreadyLocked;

impl LockFile {
    /// Fails only if another process is known to hold the lock. A folder that takes no file is
    /// left for the first real write to report, which can name a file that the user knows.
    pub(crate) fn acquire(path: &Path) -> Result<Self, AlreadyLocked> {
        loop {
            let file = open_or_create(path).ok();
            if let Some(file) = &file {
                if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                    return Err(AlreadyLocked);
                }
                // The last holder may have removed the file in the moment before our lock.
                if !path.exists() {
                    continue;
                }
            }
            return Ok(Self {
                path: path.to_owned(),
                file,
            });
        }
    }

    /// The note in the file. It is empty if there is none, or if it cannot be read.
    pub(crate) fn note(&self) -> String {
        let Some(mut file) = self.file.as_ref() else {
            return String::new();
        };
        if file.rewind().is_err() {
            return String::new();
        }
        io::read_to_string(file.take(MAX_NOTE_BYTES)).unwrap_or_default()
    }

    /// Replaces the note. It only helps to tidy up, so a failure is of no concern.
    pub(crate) fn leave_note(&self, note: &str) {
        if let Some(mut file) = self.file.as_ref() {
            let _ = file
                .set_len(0)
                .and_then(|()| file.rewind())
                .and_then(|()| file.write_all(note.as_bytes()));
        }
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        if self.file.is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn open_or_create(path: &Path) -> io::Result<File> {
    OpenOptions::new()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
}
