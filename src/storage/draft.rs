//! Writes a file under a temporary name and then renames it, so that no reader sees half of it.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::FileError;
use super::place::{folder_of, follow_links, is_same_place};
use super::sweep;

pub(crate) fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|cause| FileError::new("create the folder", path, cause))
}

/// Fails if a file could not be written at `path`, and leaves nothing behind. The `new_folder` is
/// taken to exist, since it will by then.
pub(crate) fn check_writable(path: &Path, new_folder: Option<&Path>) -> Result<(), FileError> {
    let folder = folder_of(path);
    let mut new_folders = new_folder.into_iter().flat_map(Path::ancestors);
    if folder.exists() || !new_folders.any(|new| is_same_place(new, folder)) {
        Draft::begin(path)?;
    }
    Ok(())
}

/// Replaces the file at `path` whole, or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Draft::holding(path, bytes)?.publish()
}

/// Moves the file at `path` to an unused `.bak` name, and returns that name. It is `None` if
/// another process has moved the file away first.
pub(crate) fn back_up(path: &Path) -> Result<Option<PathBuf>, FileError> {
    let target = follow_links(path).map_err(|cause| FileError::writing(path, cause))?;
    let backup = reserve_backup_path(&target)?;
    let Err(cause) = fs::rename(&target, &backup) else {
        return Ok(Some(backup));
    };
    let _ = fs::remove_file(&backup);
    match cause.kind() {
        ErrorKind::NotFound => Ok(None),
        _ => Err(FileError::writing(&backup, cause)),
    }
}

/// Takes a name with an empty file, so that no other process puts its backup there.
fn reserve_backup_path(path: &Path) -> Result<PathBuf, FileError> {
    loop {
        let backup = unused_backup_path(path);
        match File::create_new(&backup) {
            Ok(_) => return Ok(backup),
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
            Err(cause) => return Err(FileError::writing(&backup, cause)),
        }
    }
}

/// The first of `NAME.bak`, `NAME.2.bak`, `NAME.3.bak` and so on that is free.
pub(crate) fn unused_backup_path(path: &Path) -> PathBuf {
    let mut backup = with_suffix(path, ".bak");
    let mut number: u64 = 1;
    while backup.symlink_metadata().is_ok() {
        number += 1;
        backup = with_suffix(path, &format!(".{number}.bak"));
    }
    backup
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    PathBuf::from(name)
}

/// A temporary sibling of a file that is to be replaced. Dropping it leaves nothing behind.
pub(crate) struct Draft {
    file: NamedTempFile,
    /// The path as the user gave it.
    path: PathBuf,
    /// Where the links at `path` lead, so that a link survives and its target is replaced.
    target: PathBuf,
}

impl Draft {
    /// An empty draft for the file at `path`. Fails if that file may not be replaced.
    pub(crate) fn begin(path: &Path) -> Result<Self, FileError> {
        let unwritable = |cause: io::Error| FileError::writing(path, cause);
        let target = follow_links(path).map_err(unwritable)?;
        let file = create_sibling(&target).map_err(unwritable)?;
        Ok(Self {
            file,
            path: path.to_owned(),
            target,
        })
    }

    /// A finished draft with these bytes.
    pub(crate) fn holding(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let draft = Self::begin(path)?;
        draft
            .file()
            .write_all(bytes)
            .map_err(|cause| FileError::writing(path, cause))?;
        draft.sync()?;
        Ok(draft)
    }

    /// The path of the file that this draft is to replace.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Fails if this empty draft is known not to have room for `bytes`, with `other_bytes` more
    /// on the same disk.
    pub(crate) fn check_room(&self, bytes: u64, other_bytes: u64) -> io::Result<()> {
        if let Ok(disk) = fs4::statvfs(folder_of(&self.target)) {
            // A file system that cannot tell reports no size at all.
            let knows_its_size = disk.total_space() > 0;
            if knows_its_size && disk.available_space() < bytes + other_bytes {
                return Err(ErrorKind::StorageFull.into());
            }
        }
        // Growing the file meets a limit on the size of files, and writes nothing.
        self.file().set_len(bytes)?;
        self.file().set_len(0)
    }

    /// Waits for the disk, which may report only now that it is full.
    pub(crate) fn sync(&self) -> Result<(), FileError> {
        self.file()
            .sync_all()
            .map_err(|cause| FileError::writing(&self.path, cause))
    }

    /// Puts the draft in the place of its file.
    pub(crate) fn publish(mut self) -> Result<(), FileError> {
        // Unlike tempfile's `persist`, `rename` works on Windows while somebody reads the target.
        fs::rename(self.file.path(), &self.target)
            .map_err(|cause| FileError::writing(&self.path, cause))?;
        // Until the rename, only the lock keeps another process from sweeping the draft away. From
        // here on it would keep readers out on Windows.
        let _ = self.file().unlock();
        self.file.disable_cleanup(true);
        self.sync_folder();
        Ok(())
    }

    /// Publishes the draft unless a file has its name, and else gives it back. This needs no lock,
    /// so it also holds between the machines of a cluster.
    pub(crate) fn publish_if_free(self) -> Result<Option<Self>, FileError> {
        match fs::hard_link(self.file.path(), &self.target) {
            Ok(()) => self.sync_folder(),
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => return Ok(Some(self)),
            // Some file systems, such as FAT, have no hard links.
            Err(_) => self.publish()?,
        }
        Ok(None)
    }

    /// Makes the new name outlast a power cut. Not every system can do it.
    fn sync_folder(&self) {
        if let Ok(folder) = File::open(folder_of(&self.target)) {
            let _ = folder.sync_all();
        }
    }
}

/// Creates a locked temporary file beside `target`, with the permissions that `target` has.
fn create_sibling(target: &Path) -> io::Result<NamedTempFile> {
    let existing = fs::metadata(target).ok();
    if let Some(metadata) = &existing {
        check_replaceable(target, metadata)?;
    }
    loop {
        let draft = tempfile::Builder::new()
            .prefix(&sweep::draft_prefix())
            .suffix(sweep::DRAFT_SUFFIX)
            .make_in(folder_of(target), create_ordinary_file)?;
        // Where the file system has no locks, nobody removes abandoned drafts either.
        let _ = draft.as_file().lock();
        if let Some(metadata) = &existing {
            let _ = draft.as_file().set_permissions(metadata.permissions());
        }
        // Another process may have taken it for abandoned in the moment before the lock.
        if draft.path().exists() {
            sweep::remove_abandoned_drafts(draft.path());
            return Ok(draft);
        }
    }
}

/// A file that tempfile opens by itself can be read by its owner alone.
fn create_ordinary_file(path: &Path) -> io::Result<File> {
    OpenOptions::new()
        .read(true)
        .write(true)
        .create_new(true)
        .open(path)
}

/// A rename would replace a read-only file or a device without complaint, so they are refused here.
fn check_replaceable(path: &Path, metadata: &Metadata) -> io::Result<()> {
    if metadata.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.permissions().readonly() || is_writing_denied(path) {
        return Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    Ok(())
}

fn is_writing_denied(path: &Path) -> bool {
    let opened = OpenOptions::new().write(true).open(path);
    opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abandoned_drafts_are_removed_and_living_ones_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let living = Draft::holding(&folder.path().join("a"), b"a").unwrap();
        let abandoned = sweep::draft_prefix() + "killed.tmp";
        let of_another_machine = ".ttt-stats-0123456789abcdef-living.tmp";
        for name in [&abandoned, of_another_machine] {
            fs::write(folder.path().join(name), "half").unwrap();
        }

        write(&folder.path().join("b"), b"b").unwrap();
        living.publish().unwrap();

        let mut names: Vec<OsString> = fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect();
        names.sort();
        assert_eq!(names, [of_another_machine, "a", "b"]);
    }

    #[test]
    fn a_draft_does_not_take_a_name_that_was_taken_in_the_meantime() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("moves");
        let first = Draft::holding(&path, b"first").unwrap();
        let second = Draft::holding(&path, b"second").unwrap();
        assert!(first.publish_if_free().unwrap().is_none());
        assert!(second.publish_if_free().unwrap().is_some());
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_survives_and_its_target_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        let target = folder.path().join("target");
        std::os::unix::fs::symlink("target", &link).unwrap();
        for content in ["where the link dangled", "over the target"] {
            write(&link, content.as_bytes()).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(&target).unwrap(), content);
        }
    }
}
