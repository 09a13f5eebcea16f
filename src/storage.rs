//! Files that are replaced whole or not at all, and locks between processes.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::text::{self, printable_path};

const DRAFT_PREFIX: &str = ".ttt-stats-";
const DRAFT_SUFFIX: &str = ".tmp";
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// A file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}\n  {}", printable_path(path), remedy(cause))]
pub(crate) struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    pub(crate) fn reading(path: &Path, cause: io::Error) -> Self {
        Self { action: "read", path: path.to_owned(), cause }
    }

    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        Self { action: "write", path: path.to_owned(), cause }
    }

    pub(crate) fn is_not_found(&self) -> bool {
        self.cause.kind() == ErrorKind::NotFound
    }
}

fn remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        ErrorKind::NotFound => "Check the spelling of the path, and that its folder exists.",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "Change the permissions, or choose another place."
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "Free some space, or choose another disk.",
        ErrorKind::FileTooLarge => "Raise the file size limit (ulimit -f), or write less.",
        ErrorKind::IsADirectory => "A folder has this name. Move it, or name a file.",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "A file stands where a folder is needed. Choose another path."
        }
        ErrorKind::InvalidData => "Check that this is the file you meant.",
        _ => "Check the path, or choose another.",
    }
}

/// Reads a file of at most `limit` bytes.
pub(crate) fn read_small(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    File::open(path)
        .and_then(|file| read_within(file, limit))
        .map_err(|cause| FileError::reading(path, cause))
}

/// The same, as text.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    let text = text::decoded(read_small(path, limit)?.as_slice()).and_then(io::read_to_string);
    text.map_err(|cause| FileError::reading(path, cause))
}

pub(crate) fn read_within(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::new(
            ErrorKind::InvalidData,
            format!("it is larger than the limit of {} KiB", limit / 1024),
        ));
    }
    Ok(bytes)
}

pub(crate) fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|cause| FileError {
        action: "create the folder",
        path: path.to_owned(),
        cause,
    })
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Draft::holding(path, bytes)?.publish()
}

/// A temporary sibling of a file that is to be replaced. Dropping it leaves nothing behind.
///
/// A draft is locked while its process lives, so one that can be locked was left by a kill.
pub(crate) struct Draft {
    file: NamedTempFile,
    /// The path as the user gave it.
    path: PathBuf,
    /// The same with links followed, so that a link survives and its target is replaced.
    target: PathBuf,
}

impl Draft {
    pub(crate) fn begin(path: &Path) -> Result<Self, FileError> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let file = create_draft(&target).map_err(|cause| FileError::writing(path, cause))?;
        Ok(Self { file, path: path.to_owned(), target })
    }

    pub(crate) fn holding(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let mut draft = Self::begin(path)?;
        draft.fill(bytes)?;
        Ok(draft)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Writes the last bytes and waits for the disk, which may report being full only now.
    pub(crate) fn fill(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let written = self.file().write_all(bytes).and_then(|()| self.file().sync_all());
        written.map_err(|cause| FileError::writing(&self.path, cause))
    }

    /// Moves the file that this draft would replace to an unused `.bak` name.
    pub(crate) fn keep_original(&self) -> Result<PathBuf, FileError> {
        let named = |ending: &str| {
            let mut name = OsString::from(if self.path.is_symlink() { &self.target } else { &self.path });
            name.push(ending);
            PathBuf::from(name)
        };
        let (mut backup, mut number) = (named(".bak"), 1_u64);
        while backup.symlink_metadata().is_ok() {
            number += 1;
            backup = named(&format!(".{number}.bak"));
        }
        fs::rename(&self.target, &backup).map_err(|cause| FileError::writing(&backup, cause))?;
        Ok(backup)
    }

    /// Unlike tempfile's `persist`, `rename` works on Windows while somebody reads the target.
    pub(crate) fn publish(mut self) -> Result<(), FileError> {
        fs::rename(self.file.path(), &self.target).map_err(|cause| FileError::writing(&self.path, cause))?;
        self.file.disable_cleanup(true);
        Ok(())
    }
}

fn create_draft(target: &Path) -> io::Result<NamedTempFile> {
    let existing = fs::metadata(target).ok();
    match &existing {
        Some(metadata) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(metadata) if !metadata.is_file() => return Err(io::Error::other("it is not a regular file")),
        _ => {}
    }
    let folder = target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    remove_abandoned_drafts(folder);
    loop {
        // Opened by hand to get the permissions of an ordinary new file.
        let create = |path: &Path| OpenOptions::new().read(true).write(true).create_new(true).open(path);
        let draft =
            tempfile::Builder::new().prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX).make_in(folder, create)?;
        // Where the file system has no locks, nobody can take this draft for abandoned either.
        let _ = draft.as_file().lock();
        if let Some(metadata) = &existing {
            let _ = draft.as_file().set_permissions(metadata.permissions());
        }
        // Another process may have removed it in the moment before the lock.
        if draft.path().exists() {
            return Ok(draft);
        }
    }
}

fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Keeps other processes waiting until it is dropped.
pub(crate) struct Lock {
    _held: File,
}

impl Lock {
    /// Locks a file kept for the purpose: a lock on a data file is lost when that is replaced.
    pub(crate) fn on_file(path: &Path) -> Result<Self, FileError> {
        let opened = OpenOptions::new().write(true).create(true).truncate(false).open(path);
        let locked = opened.and_then(|file| file.lock().map(|()| Self { _held: file }));
        locked.map_err(|cause| FileError::writing(path, cause))
    }

    /// Locks a folder without putting a file into it, where the platform allows that. The wait is
    /// limited, since the holder may be our own parent, as in `flock . ttt-stats run`.
    pub(crate) fn on_folder(path: &Path, give_up: impl Fn() -> bool) -> Option<Self> {
        let (folder, start) = (File::open(path).ok()?, Instant::now());
        loop {
            match folder.try_lock() {
                Err(TryLockError::WouldBlock) if start.elapsed() < LONGEST_WAIT && !give_up() => {
                    std::thread::sleep(Duration::from_millis(2));
                }
                result => return result.ok().map(|()| Self { _held: folder }),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abandoned_drafts_are_removed_and_living_ones_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let mut living = Draft::begin(&folder.path().join("a")).unwrap();
        fs::write(folder.path().join(".ttt-stats-killed.tmp"), "half").unwrap();
        write(&folder.path().join("b"), b"b").unwrap();
        living.fill(b"a").unwrap();
        living.publish().unwrap();
        let mut names: Vec<OsString> =
            fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(names, ["a", "b"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_survives_and_its_target_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        fs::write(&target, "old").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(target).unwrap(), b"new");
    }
}
