//! A file that is finished under another name, and then renamed.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::FileError;
use super::sweep;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|cause| FileError::new("create the folder", path, cause))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Draft::holding(path, bytes)?.publish()
}

/// Moves the file at `path` to an unused `.bak` name, and returns that.
pub(crate) fn back_up(path: &Path) -> Result<PathBuf, FileError> {
    let target = followed(path).map_err(|cause| FileError::writing(path, cause))?;
    let named = |ending: &str| {
        let mut name = OsString::from(&target);
        name.push(ending);
        PathBuf::from(name)
    };
    let (mut backup, mut number) = (named(".bak"), 1_u64);
    while backup.symlink_metadata().is_ok() {
        number += 1;
        backup = named(&format!(".{number}.bak"));
    }
    fs::rename(&target, &backup).map_err(|cause| FileError::writing(&backup, cause))?;
    Ok(backup)
}

/// A temporary sibling of a file that is to be replaced. Dropping it leaves nothing behind.
pub(crate) struct Draft {
    file: NamedTempFile,
    /// The path as the user gave it.
    path: PathBuf,
    /// The same with links followed, so that a link survives and its target is replaced.
    target: PathBuf,
}

impl Draft {
    pub(crate) fn begin(path: &Path) -> Result<Self, FileError> {
        let begun = followed(path).and_then(|target| {
            Ok(Self {
                file: create(&target)?,
                path: path.to_owned(),
                target,
            })
        });
        begun.map_err(|cause| FileError::writing(path, cause))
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

    /// Fails if the disk, or the limit on a file's size, is known not to allow `bytes` in this
    /// file and more `beside` it.
    pub(crate) fn check_room(&self, bytes: u64, beside: u64) -> io::Result<()> {
        // A file system that cannot tell reports no size at all.
        match fs4::statvfs(folder_of(&self.target)) {
            Ok(disk) if disk.total_space() > 0 && disk.available_space() < bytes + beside => {
                Err(ErrorKind::StorageFull.into())
            }
            _ => self
                .file()
                .set_len(bytes)
                .and_then(|()| self.file().set_len(0)),
        }
    }

    /// Writes the last bytes and waits for the disk, which may report being full only now.
    pub(crate) fn fill(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let written = self
            .file()
            .write_all(bytes)
            .and_then(|()| self.file().sync_all());
        written.map_err(|cause| FileError::writing(&self.path, cause))
    }

    /// Unlike tempfile's `persist`, `rename` works on Windows while somebody reads the target.
    pub(crate) fn publish(mut self) -> Result<(), FileError> {
        // On Windows the lock would keep readers out of the published file.
        #[cfg(windows)]
        let _ = self.file().unlock();
        fs::rename(self.file.path(), &self.target)
            .map_err(|cause| FileError::writing(&self.path, cause))?;
        self.file.disable_cleanup(true);
        // Makes the rename outlast a power cut. Not every system can, and the file is in place.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Where the links at `path` lead, whether or not a file is there yet.
fn followed(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            return Ok(path);
        };
        path = path.parent().unwrap_or(&path).join(next);
    }
    Err(io::Error::other("its links lead in a circle"))
}

fn folder_of(file: &Path) -> &Path {
    file.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn is_denied(file: &Path) -> bool {
    OpenOptions::new()
        .write(true)
        .open(file)
        .is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}

fn create(target: &Path) -> io::Result<NamedTempFile> {
    let existing = fs::metadata(target).ok();
    match &existing {
        Some(metadata) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(metadata) if !metadata.is_file() => {
            return Err(io::Error::other("it is not a regular file"));
        }
        // A rename would not mind.
        Some(metadata) if metadata.permissions().readonly() || is_denied(target) => {
            return Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "it is read-only",
            ));
        }
        _ => {}
    }
    loop {
        // Opened by hand to get the permissions of an ordinary new file.
        let open = |path: &Path| {
            OpenOptions::new()
                .read(true)
                .write(true)
                .create_new(true)
                .open(path)
        };
        let draft = tempfile::Builder::new()
            .prefix(&sweep::prefix())
            .suffix(sweep::SUFFIX)
            .make_in(folder_of(target), open)?;
        // Where the file system has no locks, nobody sweeps either.
        let _ = draft.as_file().lock();
        if let Some(metadata) = &existing {
            let _ = draft.as_file().set_permissions(metadata.permissions());
        }
        // Another process may have removed it in the moment before the lock.
        if draft.path().exists() {
            sweep::beside(draft.path());
            return Ok(draft);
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
        let of_another_machine = ".ttt-stats-0123456789abcdef-living.tmp";
        for name in [&(sweep::prefix() + "killed.tmp"), of_another_machine] {
            fs::write(folder.path().join(name), "half").unwrap();
        }
        write(&folder.path().join("b"), b"b").unwrap();
        living.fill(b"a").unwrap();
        living.publish().unwrap();
        let mut names: Vec<OsString> = fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect();
        names.sort();
        assert_eq!(names, [of_another_machine, "a", "b"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_survives_and_its_target_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        std::os::unix::fs::symlink("target", &link).unwrap();
        for content in ["where the link dangled", "over the target"] {
            write(&link, content.as_bytes()).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(&target).unwrap(), content);
        }
    }
}
